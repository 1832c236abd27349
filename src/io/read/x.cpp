// DirectX .x: the tree of objects, with its frames, materials and references.

#include <map>
#include <optional>
#include <set>

#include <fmt/core.h>

#include <texwrap/limits.hpp>

#include "core/lists.hpp"
#include "core/text.hpp"
#include "io/read/companions.hpp"
#include "io/read/mesh_formats.hpp"
#include "io/read/x_mesh.hpp"

namespace texwrap::read {
namespace {

using Kind = XTokens::Kind;

/// The start of an object. A reference has a name and no type.
struct Heading {
    /// In lower case.
    std::string type;
    std::string name;
};

class XReader {
public:
    explicit XReader(Source& source) : source_(source), tokens_(source), companions_(source) {}

    Mesh run() {
        graph_.nodes.resize(1);
        for (Kind kind = tokens_.peek(); kind != Kind::end; kind = tokens_.peek()) {
            if (kind != Kind::word && kind != Kind::open) tokens_.expected("the start of an object");
            read_in_frame(heading(), root, 0);
        }
        resolve_references();
        whole_.handedness = Handedness::left;
        place_instances(std::move(graph_), root, whole_, source_);
        return std::move(whole_);
    }

private:
    static constexpr std::uint32_t root = 0;

    struct Reference {
        std::uint32_t frame;
        std::string name;
        /// What had that name when the reference was read, if anything did.
        std::optional<std::uint32_t> node;
    };

    /// Names may hold spaces, which the format forbids and exporters write.
    std::string take_words() {
        std::string words;
        while (tokens_.peek() == Kind::word) (words += words.empty() ? "" : " ") += tokens_.take();
        return words;
    }

    /// Takes all up to the opening brace, or the whole of a reference.
    Heading heading() {
        Heading heading;
        const bool is_reference = tokens_.peek() == Kind::open;
        heading.type = lower_case(tokens_.take());
        if (!is_reference && heading.type.empty()) tokens_.expected("the type of an object");
        heading.name = take_words();
        if (tokens_.peek() != (is_reference ? Kind::close : Kind::open)) {
            tokens_.expected(is_reference ? "a closing brace" : "an opening brace");
        }
        tokens_.take();
        return heading;
    }

    /// Visits the objects up to the closing brace, and takes that too.
    template <class Visit>
    void each_child(const Visit& visit) {
        for (Kind kind = tokens_.peek(); kind != Kind::close; kind = tokens_.peek()) {
            if (kind != Kind::word && kind != Kind::open) tokens_.expected("an object or a closing brace");
            visit(heading());
        }
        tokens_.take();
    }

    /// Passes over what is left of an object.
    void skip(const Heading& object) {
        if (object.type.starts_with("animation")) add_once(whole_.left_out, "animation");
        if (object.type == "skinweights") add_once(whole_.left_out, "skins");
        if (object.type == "patchmesh" || object.type == "patchmesh9") {
            add_once(whole_.left_out, "curved patches");
        }
        for (std::size_t depth = object.type.empty() ? 0 : 1; depth > 0; tokens_.take()) {
            const Kind kind = tokens_.peek();
            if (kind == Kind::open) ++depth;
            if (kind == Kind::close) --depth;
        }
    }

    void read_in_frame(const Heading& object, std::uint32_t frame, int depth) {
        if (object.type.empty()) {
            references_.push_back({frame, object.name, find_node(object.name)});
        } else if (object.type == "frame") {
            if (depth >= limits::nesting) {
                tokens_.fail(fmt::format("frames nest past the limit of {} levels", limits::nesting));
            }
            const std::uint32_t node = frames_[object.name] = add_node(frame);
            graph_.nodes[node].name = object.name;
            each_child([&](const Heading& child) { read_in_frame(child, node, depth + 1); });
        } else if (object.type == "mesh") {
            const std::uint32_t node = meshes_[object.name] = add_node(frame);
            graph_.nodes[node].geometries.push_back(graph_.geometries.size());
            graph_.geometries.push_back(read_mesh(object.name));
        } else if (object.type == "material") {
            read_material(object.name);
        } else if (object.type == "frametransformmatrix") {
            read_transform(object, frame);
        } else {
            other_names_.insert(object.name);
            skip(object);
        }
    }

    /// The file's rows are our columns. A matrix outside any frame only serves references to it.
    void read_transform(const Heading& object, std::uint32_t frame) {
        glm::dmat4 matrix{1};
        for (int column = 0; column < 3; ++column) matrix[column] = {glm::vec3(read_vector<4>(tokens_)), 0};
        XTokens at_shift = tokens_;
        matrix[3] = {glm::vec3(read_vector<4>(tokens_)), 1};
        if (glm::length(matrix[3]) >= far_coordinate) matrix[3] = {read_vector<3, double>(at_shift), 1};
        each_child([&](const Heading& child) { skip(child); });
        if (frame != root) graph_.nodes[frame].transform = matrix;
        if (!object.name.empty()) matrices_[object.name] = matrix;
    }

    std::uint32_t add_node(std::uint32_t parent) {
        graph_.nodes[parent].children.push_back(graph_.nodes.size());
        graph_.nodes.emplace_back();
        return graph_.nodes.size() - 1;
    }

    /// A frame often shares its name with its mesh, and a reference then means the mesh.
    std::optional<std::uint32_t> find_node(const std::string& name) const {
        const auto& named = meshes_.contains(name) ? meshes_ : frames_;
        if (name.empty() || !named.contains(name)) return std::nullopt;
        return named.at(name);
    }

    /// What stands at the top of the file and is referred to counts only where a frame places it.
    void resolve_references() {
        std::vector<bool> placed(graph_.nodes.size());
        for (const auto& [frame, name, earlier] : references_) {
            if (frame == root) continue;
            if (const auto node = earlier && *earlier != frame ? earlier : find_node(name)) {
                if (*node == frame) source_.fail("the frame {} holds itself", quoted_text(name));
                graph_.nodes[frame].children.push_back(*node);
                placed[*node] = true;
            } else if (const auto matrix = matrices_.find(name); matrix != matrices_.end()) {
                graph_.nodes[frame].transform = matrix->second;
            } else if (!other_names_.contains(name) && !materials_.contains(name)) {
                source_.fail("a frame refers to {}, which the file does not hold", quoted_text(name));
            }
        }
        std::erase_if(graph_.nodes[root].children, [&](std::uint32_t node) { return placed[node]; });
    }

    Geometry read_mesh(const std::string& name) {
        XMesh mesh(tokens_);
        std::vector<int> materials;
        each_child([&](const Heading& object) {
            if (object.type != "meshmateriallist") {
                mesh.read_vertex_values(object.type);
                return skip(object);
            }
            mesh.read_face_materials();
            each_child([&](const Heading& child) {
                if (child.type == "material") return materials.push_back(read_material(child.name));
                if (child.type.empty()) materials.push_back(referred_material(child.name));
                skip(child);
            });
        });
        return mesh.build(name, materials, source_);
    }

    /// A material that is not yet defined gets a place, which its definition fills.
    int referred_material(const std::string& name) {
        const auto [entry, is_new] = materials_.try_emplace(name, whole_.materials.size());
        if (is_new) {
            whole_.materials.push_back({.name = name});
            awaited_.insert(name);
        }
        return entry->second;
    }

    int read_material(const std::string& name) {
        Material material{.name = name};
        material.color = read_vector<4>(tokens_);
        // Direct3D ignores alpha unless blending is on, so many exporters leave it zero.
        if (material.color.a == 0) material.color.a = 1;
        material.shininess = tokens_.real();
        material.specular = read_vector<3>(tokens_);
        material.emissive = read_vector<3>(tokens_);
        each_child([&](const Heading& object) {
            if (object.type.ends_with("filename") && tokens_.peek() == Kind::string) {
                const std::string_view file = tokens_.take();
                if (object.type == "texturefilename" && !material.texture) {
                    material.texture = companions_.texture(file);
                }
                if (object.type == "normalmapfilename") {
                    material.maps[Slot::normal].image = companions_.texture(file, {}, Profile::ignore);
                }
            }
            skip(object);
        });
        if (awaited_.erase(name) == 0) {
            materials_[name] = static_cast<int>(whole_.materials.size());
            whole_.materials.emplace_back();
        }
        whole_.materials[materials_[name]] = std::move(material);
        return materials_[name];
    }

    Source& source_;
    XTokens tokens_;
    Companions companions_;
    NodeGraph graph_;
    Mesh whole_;
    std::vector<Reference> references_;
    std::map<std::string, std::uint32_t> meshes_;
    std::map<std::string, std::uint32_t> frames_;
    std::map<std::string, glm::dmat4> matrices_;
    std::map<std::string, int> materials_;
    std::set<std::string> awaited_;
    std::set<std::string> other_names_;
};

}  // namespace

Mesh read_x(Source& source) {
    return XReader(source).run();
}

}  // namespace texwrap::read
