#include "app/reports.hpp"

#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "editor/cures.hpp"
#include "scene/parameters.hpp"
#include "scene/units.hpp"

namespace texwrap {
namespace {

using Json = nlohmann::ordered_json;

/// The float's own digits, without those that widening it would add.
Json number(double value) {
    return std::isfinite(value) ? Json::parse(number_text(value)) : Json();
}

/// One of the mesh's positions, in the file's coordinates.
Json point(glm::vec3 position, const Mesh& mesh) {
    Json array = Json::array();
    for (int i = 0; i < 3; ++i) {
        array.push_back(mesh.origin[i] == 0
                            ? number(position[i])
                            : Json::parse(fmt::format("{:.13g}", mesh.origin[i] + position[i])));
    }
    return array;
}

Json spread(const Spread& values) {
    return {{"low", number(values.low)}, {"median", number(values.median)}, {"high", number(values.high)}};
}

/// JSON itself escapes only the lowest controls.
std::string dump(const Json& json, int indent) {
    std::istringstream lines(json.dump(indent));
    std::string text;
    for (std::string line; std::getline(lines, line);) text += (text.empty() ? "" : "\n") + printable(line);
    return text;
}

std::string printed(const Json& report, bool json) {
    if (json) return dump(report, 2) + "\n";
    std::string text;
    for (const auto& [key, value] : report.items()) {
        text +=
            fmt::format("{:<14}{}\n", key, value.is_string() ? value.get<std::string>() : dump(value, -1));
    }
    return text;
}

/// The values that fitting can set, as a scene file names them.
Json wrap_values(const Scene& scene, std::size_t wrap) {
    Json values;
    for (const Parameter& parameter : parameters()) {
        if (!parameter.fitted) continue;
        const Setting setting = parameter.get(scene, wrap);
        Json& value = values[std::string(parameter.key)];
        if (const auto* list = std::get_if<Numbers>(&setting)) {
            value = list->size() == 1 ? number(list->front())
                                      : Json::parse("[" + numbers_text(parameter, *list) + "]");
        }
        if (const auto* text = std::get_if<std::string>(&setting)) value = *text;
        if (const auto* flag = std::get_if<bool>(&setting)) value = *flag;
    }
    return values;
}

}  // namespace

std::string report_findings(const Scene& scene, const Findings& findings, bool json) {
    Json report{{"type", choice_of(scene, scene.current_index(), "type")}, {"triangles", findings.triangles}};
    if (!json) {
        std::string text = printed(report, false);
        const std::vector<Verdict> verdicts = verdicts_on(findings, scene);
        for (std::size_t i = 0; i < verdicts.size(); ++i) {
            const Verdict& verdict = verdicts[i];
            text += verdict.cure ? fmt::format("{:<14}{:<16}{}: {}\n", fault_names[i], verdict.figure,
                                               verdict.cure->label, verdict.cure->help)
                                 : fmt::format("{:<14}{}\n", fault_names[i], verdict.figure);
        }
        return text;
    }
    report.update({{"smeared", findings.smeared},
                   {"mirrored", findings.mirrored},
                   {"streaked", findings.streaked},
                   {"open_seams", findings.open_seams},
                   {"stretch", spread(findings.stretch)},
                   {"density", spread(findings.density)},
                   {"max_error_texels", number(findings.max_error_texels)}});
    for (std::size_t wrap = 0; wrap < scene.wraps.size(); ++wrap) {
        report["wraps"].push_back(wrap_values(scene, wrap));
    }
    return printed(report, true);
}

std::string report_mesh(const Scene& scene, bool json) {
    const Mesh& mesh = *scene.mesh.data;
    const Bounds& bounds = scene.mesh.bounds;
    std::set<std::string> parts;
    for (const Part& part : mesh.parts) parts.insert(readable(part.name));
    Names materials;
    std::set<std::string> textures;
    Json maps = Json::array();
    for (const Material& material : mesh.materials) {
        materials.push_back(readable(material.name));
        const auto list = [&](std::string_view role, const ImagePtr& image) {
            if (!image) return;
            textures.insert(readable(image->name));
            maps.push_back({{"material", materials.back()}, {"role", role}, {"name", readable(image->name)}});
        };
        list("color", material.texture);
        for (const Slot slot : all_slots) list(name_of(slot), material.maps[slot].image);
    }
    return printed({{"kind", "mesh"},
                    {"triangles", mesh.triangles.size()},
                    {"vertices", mesh.positions.size()},
                    {"min", point(bounds.min, mesh)},
                    {"max", point(bounds.max, mesh)},
                    {"unit", unit_name(unit_of(scene))},
                    {"handedness", mesh.handedness == Handedness::left ? "left" : "right"},
                    {"up_axis", mesh.up_axis == UpAxis::z ? "z" : "y"},
                    {"coordinates", !mesh.uvs.empty()},
                    {"colors", !mesh.colors.empty()},
                    {"parts", parts},
                    {"materials", materials},
                    {"textures", textures},
                    {"maps", maps}},
                   json);
}

std::string report_bitmap(const Image& image, bool json) {
    constexpr std::array formats{"none", "bmp",  "pnm", "png", "jpeg", "tga",
                                 "webp", "tiff", "gif", "psd", "hdr"};
    static_assert(formats.size() == static_cast<std::size_t>(ImageFormat::hdr) + 1);
    return printed({{"kind", "image"},
                    {"width", image.width},
                    {"height", image.height},
                    {"stored_rows", image.stored_rows == RowOrder::top_down ? "top-down" : "bottom-up"},
                    {"format", formats[static_cast<int>(image.format)]},
                    {"transparency", has_transparency(image)}},
                   json);
}

}  // namespace texwrap
