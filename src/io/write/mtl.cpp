#include <algorithm>

#include <fmt/format.h>

#include "io/write/names.hpp"
#include "io/write/plan.hpp"
#include "io/write/stream.hpp"

namespace texwrap::writing {
namespace {

std::string color_line(std::string_view key, glm::vec3 color) {
    return fmt::format("{} {} {} {}\n", key, color.r, color.g, color.b);
}

std::string map_line(std::string_view key, const Map& map, const Bitmap& bitmap) {
    std::string line(key);
    if (map.sampling.edge_u == Edge::clamp && map.sampling.edge_v == Edge::clamp) line += " -clamp on";
    if (const UvTransform& move = map.transform; move != UvTransform(1)) {
        // OBJ's v runs upward.
        line +=
            fmt::format(" -s {} {} 1 -o {} {} 0", move[0].x, move[1].y, move[2].x, 1 - move[1].y - move[2].y);
    }
    if (map.strength != 1) line += fmt::format(" -bm {}", map.strength);
    return fmt::format("{} {}\n", line, bitmap.file_name);
}

std::string map_lines(const Plan& plan, const PlannedMaterial& planned) {
    const Material& material = planned.material;
    std::string text;
    const auto add = [&](std::string_view key, const Map& map, int bitmap) {
        if (bitmap >= 0) text += map_line(key, map, plan.bitmaps[bitmap]);
    };
    const auto add_slot = [&](std::string_view key, Slot slot) {
        add(key, material.maps[slot], planned.maps[slot]);
    };
    add("map_Kd", {.sampling = material.sampling}, planned.bitmap);
    add("map_d", {.sampling = material.sampling}, planned.opacity);
    add_slot("map_Pr", Slot::roughness);
    add_slot("map_Pm", Slot::metallic);
    add_slot("map_Ke", Slot::emissive);
    add_slot("map_Ks", Slot::specular);
    add_slot("norm", Slot::normal);
    // Blender looks for a normal map only here.
    add_slot("map_Bump", planned.maps[Slot::bump] >= 0 ? Slot::bump : Slot::normal);
    return text;
}

std::string material_lines(const Plan& plan, const PlannedMaterial& planned) {
    const Material& material = planned.material;
    const Material usual;
    std::string text = color_line("Ka", glm::vec3(0)) + color_line("Kd", material.color) +
                       color_line("Ks", material.specular);
    if (material.emissive != usual.emissive) text += color_line("Ke", material.emissive);
    text += fmt::format("Ns {}\nd {}\n", material.shininess, material.color.a);
    if (material.metallic != usual.metallic || material.roughness != usual.roughness) {
        text += fmt::format("Pm {}\nPr {}\n", material.metallic, material.roughness);
    }
    text += planned.unlit ? "illum 0\n" : material.specular == usual.specular ? "illum 1\n" : "illum 2\n";
    return text + map_lines(plan, planned);
}

}  // namespace

std::vector<std::string> write_mtl(const Plan& plan, Stream& mtl) {
    mtl.text("# texwrap\n");
    UniqueNames unique;
    std::vector<std::string> names;
    for (const PlannedMaterial& planned : plan.materials) {
        std::string name = one_line_name(planned.material.name, "material");
        // Many readers take only the first word.
        std::ranges::replace(name, ' ', '_');
        mtl.text(fmt::format("\nnewmtl {}\n{}", names.emplace_back(unique.take(name)),
                             material_lines(plan, planned)));
    }
    return names;
}

}  // namespace texwrap::writing
