#include "io/write/3mf_properties.hpp"

#include <bit>
#include <map>
#include <unordered_map>

#include <fmt/compile.h>

#include "image/color_space.hpp"
#include "image/look.hpp"
#include "io/common/3mf_words.hpp"
#include "io/write/xml_text.hpp"

namespace texwrap::writing {
namespace {

std::string color_text(Rgba color) {
    const std::string text = fmt::format(FMT_COMPILE("#{:02X}{:02X}{:02X}"), color.r, color.g, color.b);
    return color.a == 255 ? text : text + fmt::format("{:02X}", color.a);
}

std::string sampling_attributes(const Sampling& sampling) {
    const auto style = [](Edge edge) { return three_mf::tile_styles.at(static_cast<std::size_t>(edge)); };
    const char* const filter = sampling.mag_filter == MagFilter::nearest  ? "nearest"
                               : sampling.min_filter == MinFilter::linear ? "linear"
                                                                          : "auto";
    return fmt::format(R"(tilestyleu="{}" tilestylev="{}" filter="{}")", style(sampling.edge_u),
                       style(sampling.edge_v), filter);
}

/// Gives each corner of the run the entry entry_of(its vertex).
template <class EntryOf>
void set_entries(std::vector<Triangle>& entries, const Mesh& mesh, const Part& run, const EntryOf& entry_of) {
    entries.resize(mesh.triangles.size());
    for (std::size_t at = run.first_triangle; at < run.first_triangle + run.triangle_count; ++at) {
        for (int corner = 0; corner < 3; ++corner) entries[at][corner] = entry_of(mesh.triangles[at][corner]);
    }
}

}  // namespace

Properties::Properties(const Plan& plan) : plan_(plan) {
    if (!plan.has_materials && plan.mesh.colors.empty()) return;
    choose_groups();
    if (!textures_.empty()) list_coordinates();
    if (colors_id_ != 0) list_colors();
}

void Properties::choose_groups() {
    std::vector<bool> is_tinted(plan_.materials.size());
    for (const Part& run : plan_.parts) {
        if (!is_tinted[run.material]) is_tinted[run.material] = has_vertex_colors(plan_.mesh, run);
    }
    const auto shared_id = [&](std::uint32_t& id) { return id != 0 ? id : id = ++last_id_; };
    std::map<std::pair<int, std::string>, std::uint32_t> texture_groups;
    std::uint32_t bases = 0;
    for (std::size_t at = 0; at < plan_.materials.size(); ++at) {
        const PlannedMaterial& planned = plan_.materials[at];
        base_entries_.push_back(bases);
        if (planned.bitmap >= 0) {
            const std::string attributes = sampling_attributes(planned.material.sampling);
            std::uint32_t& group = texture_groups[{planned.bitmap, attributes}];
            if (group == 0) textures_.push_back({++last_id_, planned.bitmap, attributes});
            groups_.push_back(shared_id(group));
        } else {
            groups_.push_back(shared_id(is_tinted[at] ? colors_id_ : bases_id_));
            if (!is_tinted[at]) ++bases;
        }
    }
}

void Properties::list_coordinates() {
    std::map<std::uint32_t, std::vector<const Part*>> runs_of_group;
    for (const Part& run : plan_.parts) runs_of_group[group_of(run)].push_back(&run);
    // Holds for the texture at hand only where that lists the vertex there.
    std::vector<std::uint32_t> entry_of(plan_.mesh.positions.size());
    for (Texture& texture : textures_) {
        std::vector<std::uint32_t>& listed = texture.vertices;
        for (const Part* run : runs_of_group[texture.id + 1]) {
            set_entries(entries_, plan_.mesh, *run, [&](std::uint32_t vertex) {
                std::uint32_t& entry = entry_of[vertex];
                if (entry >= listed.size() || listed[entry] != vertex) {
                    entry = listed.size();
                    listed.push_back(vertex);
                }
                return entry;
            });
        }
    }
}

void Properties::list_colors() {
    const ByteCodec& codec = ByteCodec::of(Encoding::color);
    std::unordered_map<std::uint32_t, std::uint32_t> entry_of;
    for (const Part& run : plan_.parts) {
        if (group_of(run) != colors_id_) continue;
        const glm::vec4 factor = to_linear(plan_.materials[run.material].material.color);
        set_entries(entries_, plan_.mesh, run, [&](std::uint32_t vertex) {
            const Rgba color = codec.pixel({glm::vec3(factor * codec.value(plan_.mesh.colors[vertex])), 1});
            const auto [entry, is_new] =
                entry_of.try_emplace(std::bit_cast<std::uint32_t>(color), colors_.size());
            if (is_new) colors_.push_back(color);
            return entry->second;
        });
    }
}

std::size_t Properties::item_count() const {
    std::size_t count = colors_.size();
    for (const Texture& texture : textures_) count += texture.vertices.size();
    return count;
}

void Properties::write(PackedText& out, const std::vector<std::string>& bitmap_paths) const {
    if (bases_id_ != 0) {
        out.text(fmt::format("<basematerials id=\"{}\">\n", bases_id_));
        for (std::size_t at = 0; at < groups_.size(); ++at) {
            if (groups_[at] != bases_id_) continue;
            const Material& material = plan_.materials[at].material;
            out.text(fmt::format("<base name=\"{}\" displaycolor=\"{}\"/>\n",
                                 material.name.empty() ? "material" : xml_text(material.name),
                                 color_text(to_pixel(material.color))));
        }
        out.text("</basematerials>\n");
    }
    if (colors_id_ != 0) {
        out.text(fmt::format("<m:colorgroup id=\"{}\">\n", colors_id_));
        out.items(colors_.size(), [&](Chunk& chunk, std::size_t at) {
            chunk.text("<m:color color=\"");
            chunk.text(color_text(colors_[at]));
            chunk.text("\"/>\n");
        });
        out.text("</m:colorgroup>\n");
    }
    for (const Texture& texture : textures_) {
        out.text(fmt::format(
            "<m:texture2d id=\"{0}\" path=\"{1}\" contenttype=\"image/{2}\" {3}/>\n"
            "<m:texture2dgroup id=\"{4}\" texid=\"{0}\">\n",
            texture.id, bitmap_paths[texture.bitmap],
            plan_.bitmaps[texture.bitmap].is_jpeg() ? "jpeg" : "png", texture.attributes, texture.id + 1));
        out.items(texture.vertices.size(), [&](Chunk& chunk, std::size_t at) {
            const glm::vec2 uv = plan_.upward_uv(texture.vertices[at]);
            chunk.text("<m:tex2coord u=\"");
            chunk.number(uv.x);
            chunk.text("\" v=\"");
            chunk.number(uv.y);
            chunk.text("\"/>\n");
        });
        out.text("</m:texture2dgroup>\n");
    }
}

}  // namespace texwrap::writing
