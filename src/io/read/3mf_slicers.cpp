#include <algorithm>

#include "core/lists.hpp"
#include "io/read/3mf_model.hpp"
#include "io/read/xml.hpp"

namespace texwrap::three_mf {
namespace {

using read::XmlElement;

/// A piece of an object: in PrusaSlicer a range of its triangles, and in Bambu Studio one of its components.
struct Volume {
    std::string name;
    std::uint32_t component = no_index;
    std::uint32_t first_triangle = 0;
    std::uint32_t last_triangle = 0;
    bool is_modifier = false;
};

struct ProjectObject {
    std::uint32_t id = 0;
    std::string name;
    std::vector<Volume> volumes;
};

Volume volume_of(const XmlElement& element) {
    if (element.name == "volume") {
        return {.first_triangle = element.index("firstid"), .last_triangle = element.index("lastid")};
    }
    return {.component = element.index("id"),
            .is_modifier = element.find("subtype").value_or("normal_part") != "normal_part"};
}

void add_setting(Volume& volume, std::string_view key, std::string_view value) {
    if (key == "name") volume.name = short_name(value);
    if ((key == "volume_type" && value != "ModelPart") || (key == "modifier" && value == "1")) {
        volume.is_modifier = true;
    }
}

std::vector<ProjectObject> read_project(Package& package, std::string_view path) {
    std::vector<ProjectObject> objects;
    read::read_xml(package.archive, path, [&](const XmlElement& element) {
        const std::string_view key = element.name == "metadata" ? element.find("key").value_or("") : "";
        const std::string_view value = element.find("value").value_or("");
        if (element.depth == 1 && element.name == "object") {
            package.count_listed();
            objects.push_back({element.index("id")});
        } else if (element.depth == 2 && (element.name == "volume" || element.name == "part")) {
            package.count_listed();
            objects.back().volumes.push_back(volume_of(element));
        } else if (element.depth == 3) {
            add_setting(objects.back().volumes.back(), key, value);
            element.skip_content();
        } else if (element.depth > 0) {
            if (element.depth == 2 && key == "name") objects.back().name = short_name(value);
            element.skip_content();
        }
    });
    return objects;
}

void apply(const ProjectObject& project, Object& object, Package& package) {
    if (!project.name.empty()) object.name = project.name;
    // The only solid volume goes by its object's name, which is the one that the slicer shows.
    const bool has_several = std::ranges::count(project.volumes, false, &Volume::is_modifier) > 1;
    std::vector<Reference> kept;
    for (std::size_t at = 0; at < std::max(project.volumes.size(), object.components.size()); ++at) {
        const Volume volume = at < project.volumes.size() ? project.volumes[at] : Volume{.component = 0};
        const std::string name = has_several ? volume.name : "";
        if (volume.is_modifier) add_once(package.left_out, modifiers_left_out);
        if (volume.component == no_index) {
            const auto index = static_cast<std::uint32_t>(object.range_names.size());
            object.ranges.push_back(
                {volume.first_triangle, volume.last_triangle, volume.is_modifier ? no_index : index});
            object.range_names.push_back(name);
        }
        if (at >= object.components.size()) continue;
        Reference& component = object.components[at];
        const bool is_described = component.object == volume.component;
        if (is_described) component.name = name;
        if (!is_described || !volume.is_modifier) kept.push_back(std::move(component));
    }
    object.components = std::move(kept);
}

}  // namespace

void apply_slicer_project(Package& package, Model& root) {
    for (const std::string_view path :
         {"/Metadata/model_settings.config", "/Metadata/Slic3r_PE_model.config"}) {
        if (!package.archive.has(path)) continue;
        add_once(package.left_out, "a slicer's settings");
        std::map<std::uint32_t, ProjectObject> by_id;
        for (ProjectObject& project : read_project(package, path)) by_id[project.id] = std::move(project);
        for (const auto& [id, project] : by_id) {
            const auto object = root.objects.find(id);
            if (object != root.objects.end()) apply(project, object->second, package);
        }
        return;
    }
}

}  // namespace texwrap::three_mf
