#include <map>

#include <glm/ext/matrix_transform.hpp>

#include "core/lists.hpp"
#include "io/common/3mf_words.hpp"
#include "io/read/3mf_object.hpp"
#include "io/read/mesh_formats.hpp"
#include "io/read/nodes.hpp"
#include "io/read/xml.hpp"

namespace texwrap::three_mf {
namespace {

using read::quoted_text;

std::string root_model_path(read::ZipArchive& archive) {
    std::string path;
    if (archive.has(relations_path)) {
        read::read_xml(archive, relations_path, [&](const read::XmlElement& element) {
            if (path.empty() && element.find("Type") == model_relation) path = element.text("Target");
        });
    }
    if (!path.empty()) return path;
    if (!archive.has(usual_model_path)) archive.source().fail("it is a ZIP archive with no 3MF model in it");
    return std::string(usual_model_path);
}

/// Makes a node of each object that the build reaches, and reads model parts as they are named.
class Assembler {
public:
    explicit Assembler(read::Source& source)
        : source_(source), package_{read::ZipArchive(source)}, looks_(package_, whole_.materials) {}

    Mesh run() {
        Model& root = model_at(root_model_path(package_.archive));
        apply_slicer_project(package_, root);
        if (root.build.empty()) {
            source_.fail(package_.archive.has("/Metadata/plate_1.gcode")
                             ? "it holds a sliced print and no mesh; save the project from the slicer instead"
                             : "its build lists no object, so it has no faces to wrap");
        }
        whole_.unit = root.unit.value_or(millimetre.metres);
        whole_.up_axis = UpAxis::z;
        whole_.copyright = root.copyright;
        for (Reference& item : root.build) {
            if (root.build.size() > 1) item.name = fmt::format("object {}", item.object);
        }
        graph_.nodes.emplace_back();
        add_children(0, root, root.build);
        while (!waiting_.empty()) {
            const Waiting next = waiting_.back();
            waiting_.pop_back();
            fill(next);
        }
        read::place_instances(std::move(graph_), 0, whole_, source_);
        whole_.left_out = std::move(package_.left_out);
        return std::move(whole_);
    }

private:
    /// An object whose node is still empty.
    struct Waiting {
        std::uint32_t node = 0;
        const Model* model = nullptr;
        Object* object = nullptr;
    };

    Model& model_at(std::string_view path) {
        const auto [entry, is_new] = models_.try_emplace(read::ZipArchive::key_of(path));
        if (is_new) entry->second = read_model(package_, path);
        return entry->second;
    }

    double unit_of(const Model& model) const { return model.unit.value_or(whole_.unit); }

    std::uint32_t node_of(Model& model, std::uint32_t id) {
        const auto found = model.objects.find(id);
        if (found == model.objects.end()) {
            source_.fail("the object {} is placed, but {} lacks it", id, quoted_text(model.path));
        }
        Object& object = found->second;
        const auto [entry, is_new] = nodes_.try_emplace(&object, graph_.nodes.size());
        if (is_new) {
            graph_.nodes.push_back({object.name});
            waiting_.push_back({entry->second, &model, &object});
        }
        return entry->second;
    }

    void add_children(std::uint32_t parent, const Model& holder, const std::vector<Reference>& references) {
        for (const Reference& reference : references) {
            Model& model = model_at(reference.path.empty() ? holder.path : reference.path);
            const std::uint32_t child = node_of(model, reference.object);
            graph_.nodes[parent].children.push_back(graph_.nodes.size());
            graph_.nodes.push_back(
                {.name = reference.name,
                 .transform = glm::scale(reference.transform, glm::dvec3(unit_of(model) / unit_of(holder))),
                 .children = {child}});
        }
    }

    void fill(const Waiting& waiting) {
        Object& object = *waiting.object;
        if (object.is_modifier) return add_once(package_.left_out, modifiers_left_out);
        add_children(waiting.node, *waiting.model, object.components);
        if (object.triangles.empty()) return;
        graph_.nodes[waiting.node].geometries.push_back(graph_.geometries.size());
        graph_.geometries.push_back(
            {read::build_mesh(faces_of(object, *waiting.model, looks_, source_), source_)});
    }

    read::Source& source_;
    Package package_;
    Mesh whole_;
    Looks looks_;
    std::map<std::string, Model> models_;
    read::NodeGraph graph_;
    std::map<const Object*, std::uint32_t> nodes_;
    std::vector<Waiting> waiting_;
};

}  // namespace
}  // namespace texwrap::three_mf

namespace texwrap::read {

Mesh read_3mf(Source& source) {
    return three_mf::Assembler(source).run();
}

}  // namespace texwrap::read
