#include "io/read/3mf_model.hpp"

#include <charconv>

#include <texwrap/limits.hpp>

#include "core/lists.hpp"
#include "io/common/3mf_words.hpp"
#include "io/read/origin.hpp"
#include "io/read/words.hpp"
#include "io/read/xml.hpp"

namespace texwrap::three_mf {
namespace {

using read::quoted_text;
using read::XmlElement;

/// What an extension that is not read holds, or nothing if it is unknown.
std::string_view topic_of(std::string_view space) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> topics{{
        {"/beamlattice/", "beam lattices"},
        {"/slice/", "slices"},
        {"/volumetric/", "volumetric data"},
        {"/implicit/", "implicit shapes"},
        {"/displacement/", "displacement"},
        {"/booleanoperations/", "boolean operations"},
        {"/securecontent/", "encrypted content"},
    }};
    for (const auto& [piece, topic] : topics) {
        if (space.substr(0, 128).find(piece) != std::string_view::npos) return topic;
    }
    return {};
}

void check_required_extensions(const XmlElement& model) {
    for (const std::string_view prefix : model.words("requiredextensions")) {
        const std::string_view space = model.space_of(prefix);
        if (contains(std::array{core_space, material_space, production_space, triangle_set_space}, space))
            continue;
        const std::string_view topic = topic_of(space);
        model.fail(fmt::format(
            "it requires the 3MF extension {}, which texwrap does not read; export it as a plain mesh",
            topic.empty() ? quoted_text(space.empty() ? prefix : space) : fmt::format("for {}", topic)));
    }
}

double metres_of(const XmlElement& model, std::string_view name) {
    const auto unit = std::ranges::find(units, lower_case(read::trimmed(name)), &Unit::name);
    if (unit == units.end()) model.fail(fmt::format("{} is no unit of 3MF", quoted_text(name)));
    return unit->metres;
}

Rgba color_of(const XmlElement& element, std::string_view attribute) {
    const std::string_view text = read::trimmed(element.text(attribute));
    const char* const end = text.data() + text.size();
    std::uint32_t bits = 0;
    if ((text.size() != 7 && text.size() != 9) || text[0] != '#' ||
        std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
        element.fail(fmt::format("expected a colour such as #FF8000, found {}", quoted_text(text)));
    }
    if (text.size() == 7) bits = bits << 8 | 0xFF;
    return {bits >> 24, bits >> 16, bits >> 8, bits};
}

Reference reference_of(const XmlElement& element) {
    Reference reference{element.index("objectid"),
                        std::string(element.find(production_space, "path").value_or(""))};
    if (element.words("transform").empty()) return reference;
    const std::vector<double> numbers = element.reals("transform");
    if (numbers.size() != 12) element.fail(fmt::format("a transform has {} numbers, not 12", numbers.size()));
    for (int at = 0; at < 12; ++at) reference.transform[at / 3][at % 3] = numbers[at];
    return reference;
}

Texture texture_of(const XmlElement& element) {
    Texture texture{std::string(element.text("path"))};
    const auto edge_of = [&](std::string_view attribute, bool& ends) {
        const std::string_view style = element.find(attribute).value_or("");
        ends = style == "none";
        return ends ? Edge::clamp : static_cast<Edge>(index_in(tile_styles, style).value_or(0));
    };
    Sampling& sampling = texture.sampling;
    sampling.edge_u = edge_of("tilestyleu", texture.ends.x);
    sampling.edge_v = edge_of("tilestylev", texture.ends.y);
    const std::string_view filter = element.find("filter").value_or("");
    if (filter == "linear") sampling.min_filter = MinFilter::linear;
    if (filter == "nearest") {
        sampling.mag_filter = MagFilter::nearest;
        sampling.min_filter = MinFilter::nearest;
    }
    return texture;
}

class ModelReader {
public:
    ModelReader(Package& package, Model& model) : package_(package), model_(model) {}

    void take(const XmlElement& element) {
        if (element.depth == 0) return start_model(element);
        if (element.depth <= resource_depth) {
            object_ = nullptr;
            group_ = nullptr;
        }
        if (element.space != own_space_ && element.space != material_space &&
            element.space != triangle_set_space) {
            leave_out(topic_of(element.space));
            return element.skip_content();
        }
        if (object_ != nullptr) return add_to_object(element);
        if (group_ != nullptr) return add_to_group(element);
        if (element.depth == resource_depth) return start_resource_or_item(element);
        if (element.name == "metadata" && read::same_word(element.find("name").value_or(""), "copyright")) {
            element.read_text([this](std::string_view text) { model_.copyright = read::trimmed(text); });
        }
    }

private:
    static constexpr int resource_depth = 2;

    void leave_out(std::string_view topic) {
        if (!topic.empty()) add_once(package_.left_out, topic);
    }

    void start_model(const XmlElement& element) {
        if (element.name != "model")
            element.fail(fmt::format("expected a model, found {}", quoted_text(element.name)));
        own_space_ = element.space;
        check_required_extensions(element);
        if (const auto unit = element.find("unit")) model_.unit = metres_of(element, *unit);
    }

    template <class Resource>
    Resource& add(std::map<std::uint32_t, Resource>& resources, const XmlElement& element) {
        const auto [entry, is_new] = resources.try_emplace(element.index("id"));
        if (!is_new) element.fail(fmt::format("two resources have the id {}", entry->first));
        return entry->second;
    }

    void start_resource_or_item(const XmlElement& element) {
        // In the order of Group::Kind.
        constexpr std::array<std::string_view, 5> group_names{
            "basematerials", "compositematerials", "colorgroup", "texture2dgroup", "multiproperties"};
        package_.count_listed();
        if (element.name == "object") {
            object_ = &add(model_.objects, element);
            object_->name = short_name(element.find("name").value_or(""));
            object_->property = {element.index_or("pid", no_index), Triangle(element.index_or("pindex", 0))};
        } else if (element.name == "item") {
            model_.build.push_back(reference_of(element));
        } else if (element.name == "texture2d") {
            add(model_.textures, element) = texture_of(element);
        } else if (const auto kind = index_in(group_names, element.name)) {
            start_group(element, static_cast<Group::Kind>(*kind));
        } else if (element.name.ends_with("displayproperties")) {
            leave_out("metallic, glossy and translucent finishes");
        }
    }

    void start_group(const XmlElement& element, Group::Kind kind) {
        constexpr std::size_t most_layers = 32;
        group_ = &add(model_.groups, element);
        group_->kind = kind;
        if (kind == Group::Kind::coordinates) group_->source = element.index("texid");
        if (kind == Group::Kind::composites) {
            group_->source = element.index("matid");
            group_->members = element.indices("matindices");
        }
        if (kind == Group::Kind::layers) {
            group_->members = element.indices("pids");
            if (group_->members.empty() || group_->members.size() > most_layers) {
                element.fail(fmt::format("multi-properties must have 1 to {} layers", most_layers));
            }
            group_->multiplies = {false};
            for (const std::string_view method : element.words("blendmethods")) {
                group_->multiplies.push_back(method == "multiply");
            }
            group_->multiplies.resize(group_->members.size());
        }
    }

    void add_to_group(const XmlElement& element) {
        const auto is = [&](Group::Kind kind, std::string_view name) {
            return group_->kind == kind && element.name == name;
        };
        if (is(Group::Kind::coordinates, "tex2coord")) {
            group_->uvs.emplace_back(element.real<float>("u"), 1 - element.real<double>("v"));
        } else if (is(Group::Kind::colors, "color")) {
            group_->colors.push_back(color_of(element, "color"));
        } else if (is(Group::Kind::layers, "multi")) {
            group_->layer_entries.push_back(element.indices("pindices"));
        } else if (is(Group::Kind::composites, "composite")) {
            package_.count_listed();
            group_->shares.push_back(element.reals("values"));
        } else if (is(Group::Kind::base_materials, "base")) {
            package_.count_listed();
            group_->names.push_back(short_name(element.find("name").value_or("")));
            group_->colors.push_back(element.find("displaycolor") ? color_of(element, "displaycolor")
                                                                  : read::to_rgba(default_color));
        }
    }

    void add_to_object(const XmlElement& element) {
        if (element.name == "triangle") {
            add_triangle(element);
        } else if (element.name == "vertex") {
            add_vertex(element);
        } else if (element.name == "component") {
            package_.count_listed();
            object_->components.push_back(reference_of(element));
        } else if (element.name == "metadata") {
            read_cura_setting(element);
        } else if (element.space == triangle_set_space) {
            add_to_triangle_sets(element);
        }
    }

    void add_vertex(const XmlElement& element) {
        const glm::vec3 position{element.real<float>("x"), element.real<float>("y"),
                                 element.real<float>("z")};
        if (!read::is_near_zero(position)) {
            const glm::dvec3 exact{element.real<double>("x"), element.real<double>("y"),
                                   element.real<double>("z")};
            object_->remainders.resize(object_->positions.size(), glm::vec3(0));
            object_->remainders.emplace_back(exact - glm::dvec3(position));
        }
        object_->positions.push_back(position);
    }

    void add_triangle(const XmlElement& element) {
        const Triangle corners{element.index("v1"), element.index("v2"), element.index("v3")};
        const std::uint32_t highest = std::max({corners.x, corners.y, corners.z});
        if (highest >= object_->positions.size()) {
            element.fail(fmt::format("a triangle uses the vertex index {}, but its object has {} vertices",
                                     highest, object_->positions.size()));
        }
        const bool has_more_attributes = element.attributes[6] != nullptr;
        if (has_more_attributes) add_property(element);
        object_->triangles.push_back(corners);
    }

    void add_property(const XmlElement& triangle) {
        const std::uint32_t first = triangle.index_or("p1", no_index);
        if (first == no_index) {
            if (triangle.find("paint_color") || triangle.find("slic3rpe:mmu_segmentation")) {
                leave_out("a slicer's painted colours");
            }
            return;
        }
        object_->properties.resize(object_->triangles.size(), object_->property);
        object_->properties.push_back(
            {triangle.index_or("pid", object_->property.group),
             {first, triangle.index_or("p2", first), triangle.index_or("p3", first)}});
    }

    void add_to_triangle_sets(const XmlElement& element) {
        package_.count_listed();
        std::vector<std::string>& names = object_->range_names;
        if (element.name == "triangleset") names.push_back(short_name(element.find("name").value_or("")));
        if (names.empty() || !element.name.starts_with("ref")) return;
        const bool is_one = element.name == "ref";
        object_->ranges.push_back({element.index(is_one ? "index" : "startindex"),
                                   element.index(is_one ? "index" : "endindex"),
                                   static_cast<std::uint32_t>(names.size() - 1)});
    }

    void read_cura_setting(const XmlElement& metadata) {
        constexpr std::array<std::string_view, 3> modifiers{"cura:anti_overhang_mesh", "cura:cutting_mesh",
                                                            "cura:infill_mesh"};
        if (!contains(modifiers, metadata.find("name").value_or(""))) return;
        metadata.read_text([object = object_](std::string_view value) {
            if (read::same_word(read::trimmed(value), "true")) object->is_modifier = true;
        });
    }

    Package& package_;
    Model& model_;
    /// That of the outermost element, so that drafts of the core specification are read too.
    std::string own_space_;
    /// The resource that is open.
    Object* object_ = nullptr;
    Group* group_ = nullptr;
};

}  // namespace

void Package::count_listed() {
    archive.source().check_limit(++listed, limits::placements, "objects, components and materials");
}

Model read_model(Package& package, std::string_view path) {
    Model model{std::string(path)};
    ModelReader reader(package, model);
    read::read_xml(package.archive, path, [&](const XmlElement& element) { reader.take(element); });
    return model;
}

}  // namespace texwrap::three_mf
