#include <cmath>

#include <fmt/format.h>

#include "core/text.hpp"
#include "io/common/3mf_words.hpp"
#include "io/write/3mf_properties.hpp"
#include "io/write/far_points.hpp"
#include "io/write/names.hpp"
#include "io/write/xml_text.hpp"
#include "io/write/zip_writer.hpp"

namespace texwrap::writing {
namespace {

using namespace three_mf;

constexpr std::string_view declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// The mesh's own if 3MF has it, and else millimetres.
Unit unit_for(const Mesh& mesh) {
    const auto is_same = [&](const Unit& unit) { return std::abs(mesh.unit / unit.metres - 1) < 1e-6; };
    const auto unit = std::ranges::find_if(units, is_same);
    return unit != units.end() ? *unit : millimetre;
}

/// Takes the written positions to the file's unit, with z up, at the mesh's origin.
glm::dmat4x3 placement_of(const Plan& plan) {
    const Mesh& mesh = plan.mesh;
    glm::dmat3 axes(1);
    if (mesh.up_axis == UpAxis::y) {
        axes = {1, 0, 0, 0, 0, 1, 0, -1, 0};
    } else if (plan.mirrored) {
        // Mirroring has turned the top toward -z.
        axes = {-1, 0, 0, 0, 1, 0, 0, 0, -1};
    }
    const double scale = mesh.unit / unit_for(mesh).metres;
    if (scale > 0 && std::abs(scale - 1) >= 1e-6) axes *= scale;
    return {axes[0], axes[1], axes[2], axes * origin_of(plan)};
}

std::string transform_attribute(const glm::dmat4x3& transform) {
    if (transform == glm::dmat4x3(1)) return {};
    std::array<double, 12> numbers{};
    // Adding zero leaves no "-0".
    for (int at = 0; at < 12; ++at) numbers.at(at) = transform[at / 3][at % 3] + 0.0;
    return fmt::format(" transform=\"{}\"", fmt::join(numbers, " "));
}

bool has_several_names(const Solid& solid) {
    return solid.runs.front().name != solid.runs.back().name;
}

void put_attribute(Chunk& chunk, std::string_view start, std::uint32_t value) {
    chunk.text(start);
    chunk.integer(value);
    chunk.text("\"");
}

class ModelWriter {
public:
    explicit ModelWriter(const Plan& plan)
        : plan_(plan),
          properties_(plan),
          out_(plan.progress,
               properties_.item_count() + plan.mesh.positions.size() + plan.mesh.triangles.size()),
          number_of_point_(plan.mesh.positions.size()) {}

    Deflated run(const std::vector<std::string>& bitmap_paths) {
        write_start();
        properties_.write(out_, bitmap_paths);
        std::uint32_t id = properties_.last_id();
        for (const Solid& solid : plan_.solids.all()) write_object(solid, ++id);
        if (plan_.solids.all().size() > 1) write_assembly(++id);
        out_.text(fmt::format("</resources>\n<build>\n<item objectid=\"{}\"{}/>\n</build>\n</model>\n", id,
                              transform_attribute(placement_of(plan_))));
        return out_.finish();
    }

private:
    void write_start() {
        out_.text(declaration);
        out_.text(fmt::format(R"(<model unit="{}" xml:lang="en-US" xmlns="{}")", unit_for(plan_.mesh).name,
                              core_space));
        if (properties_.uses_extension()) out_.text(fmt::format(" xmlns:m=\"{}\"", material_space));
        if (std::ranges::any_of(plan_.solids.all(), has_several_names)) {
            out_.text(fmt::format(" xmlns:t=\"{}\"", triangle_set_space));
        }
        out_.text(">\n<metadata name=\"Application\">texwrap</metadata>\n");
        if (!plan_.mesh.copyright.empty()) {
            out_.text(
                fmt::format("<metadata name=\"Copyright\">{}</metadata>\n", xml_text(plan_.mesh.copyright)));
        }
        out_.text("<resources>\n");
    }

    void write_object(const Solid& solid, std::uint32_t id) {
        const Part& first = solid.runs.front();
        out_.text(fmt::format(R"(<object id="{}" type="model")", id));
        if (!first.name.empty() && !has_several_names(solid)) {
            out_.text(fmt::format(" name=\"{}\"", xml_text(first.name)));
        }
        if (!properties_.is_empty()) {
            out_.text(fmt::format(R"( pid="{}" pindex="{}")", properties_.group_of(first),
                                  properties_.entries_of(first, first.first_triangle).x));
        }
        out_.text(">\n<mesh>\n<vertices>\n");
        const std::vector<std::uint32_t> run_sizes = write_vertices(solid);
        out_.text("</vertices>\n<triangles>\n");
        for (const Part& run : solid.runs) write_triangles(run, plan_.mirrored != solid.is_inside_out);
        out_.text("</triangles>\n");
        if (has_several_names(solid)) write_triangle_sets(solid, run_sizes);
        out_.text("</mesh>\n</object>\n");
    }

    /// Numbers them in the mesh's order. Returns how many triangles each run will have.
    std::vector<std::uint32_t> write_vertices(const Solid& solid) {
        std::vector<std::uint32_t> points;
        std::vector<std::uint32_t> run_sizes;
        const auto add = [&](std::uint32_t point) {
            std::uint32_t& number = number_of_point_[point];
            if (number < points.size() && points[number] == point) return;
            number = points.size();
            points.push_back(point);
        };
        for (const Part& run : solid.runs) {
            std::uint32_t& size = run_sizes.emplace_back();
            for (std::size_t at = run.first_triangle; at < run.first_triangle + run.triangle_count; ++at) {
                if (plan_.solids.is_collapsed(at)) continue;
                const Triangle corners = plan_.solids.points_of(at);
                for (const std::uint32_t point : {corners.x, corners.y, corners.z}) add(point);
                ++size;
            }
        }
        std::ranges::stable_sort(points);
        for (std::uint32_t number = 0; number < points.size(); ++number)
            number_of_point_[points[number]] = number;
        out_.items(points.size(), [&](Chunk& chunk, std::size_t number) {
            const glm::vec3 position = plan_.position(points[number]);
            chunk.text("<vertex x=\"");
            chunk.number(position.x);
            chunk.text("\" y=\"");
            chunk.number(position.y);
            chunk.text("\" z=\"");
            chunk.number(position.z);
            chunk.text("\"/>\n");
        });
        return run_sizes;
    }

    void write_triangles(const Part& run, bool is_reversed) {
        const int second = is_reversed ? 2 : 1;
        const int third = 3 - second;
        out_.items(run.triangle_count, [&](Chunk& chunk, std::size_t offset) {
            const std::size_t at = run.first_triangle + offset;
            if (plan_.solids.is_collapsed(at)) return;
            const Triangle points = plan_.solids.points_of(at);
            put_attribute(chunk, "<triangle v1=\"", number_of_point_[points.x]);
            put_attribute(chunk, " v2=\"", number_of_point_[points[second]]);
            put_attribute(chunk, " v3=\"", number_of_point_[points[third]]);
            if (!properties_.is_empty()) {
                const Triangle entries = properties_.entries_of(run, at);
                put_attribute(chunk, " pid=\"", properties_.group_of(run));
                put_attribute(chunk, " p1=\"", entries.x);
                // Some readers take no texture or colour from p1 alone.
                if (!properties_.has_base_material(run)) {
                    put_attribute(chunk, " p2=\"", entries[second]);
                    put_attribute(chunk, " p3=\"", entries[third]);
                }
            }
            chunk.text("/>\n");
        });
    }

    void write_triangle_sets(const Solid& solid, const std::vector<std::uint32_t>& run_sizes) {
        out_.text("<t:trianglesets>\n");
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        for (std::size_t at = 0; at < solid.runs.size(); ++at) {
            const std::string& name = solid.runs[at].name;
            end += run_sizes[at];
            if (at + 1 < solid.runs.size() && solid.runs[at + 1].name == name) continue;
            if (!name.empty()) {
                out_.text(
                    fmt::format("<t:triangleset name=\"{0}\" identifier=\"part{1}\">"
                                "<t:refrange startindex=\"{1}\" endindex=\"{2}\"/></t:triangleset>\n",
                                xml_text(name), first, end - 1));
            }
            first = end;
        }
        out_.text("</t:trianglesets>\n");
    }

    /// As components of one object, the solids keep their places when a slicer arranges its plate.
    void write_assembly(std::uint32_t id) {
        out_.text(fmt::format("<object id=\"{}\" type=\"model\">\n<components>\n", id));
        for (std::uint32_t solid = properties_.last_id() + 1; solid < id; ++solid) {
            out_.text(fmt::format("<component objectid=\"{}\"/>\n", solid));
        }
        out_.text("</components>\n</object>\n");
    }

    const Plan& plan_;
    Properties properties_;
    PackedText out_;
    /// Holds for the points of the solid at hand.
    std::vector<std::uint32_t> number_of_point_;
};

std::string content_types() {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> types{{
        {"rels", "application/vnd.openxmlformats-package.relationships+xml"},
        {"model", "application/vnd.ms-package.3dmanufacturing-3dmodel+xml"},
        {"png", "image/png"},
        {"jpg", "image/jpeg"},
    }};
    std::string text(declaration);
    text += "<Types xmlns=\"http://schemas.openxmlformats.org/package/2006/content-types\">\n";
    for (const auto& [extension, type] : types) {
        text += fmt::format("<Default Extension=\"{}\" ContentType=\"{}\"/>\n", extension, type);
    }
    return text + "</Types>\n";
}

std::string relations(std::string_view type, const std::vector<std::string>& targets) {
    std::string text(declaration);
    text += "<Relationships xmlns=\"http://schemas.openxmlformats.org/package/2006/relationships\">\n";
    for (std::size_t at = 0; at < targets.size(); ++at) {
        text +=
            fmt::format("<Relationship Target=\"{}\" Id=\"rel{}\" Type=\"{}\"/>\n", targets[at], at, type);
    }
    return text + "</Relationships>\n";
}

}  // namespace

void write_3mf(const Plan& plan, Stream& out, Stream* /*unused*/) {
    std::vector<ZipEntry> entries{
        ZipEntry::of_text("/[Content_Types].xml", content_types()),
        ZipEntry::of_text(relations_path, relations(model_relation, {std::string(usual_model_path)}))};
    UniqueNames names;
    std::vector<std::string> bitmap_paths;
    for (const Bitmap& bitmap : plan.bitmaps) {
        report(plan.progress, 0);
        const std::string stem = plain_name(to_utf8(from_utf8(bitmap.image->name).stem()), "texture", "-");
        bitmap_paths.push_back("/3D/Textures/" + names.take(stem, bitmap.is_jpeg() ? ".jpg" : ".png"));
        entries.push_back(ZipEntry::stored(bitmap_paths.back(), as_chars(bitmap.encode())));
    }
    if (!bitmap_paths.empty()) {
        entries.push_back(
            ZipEntry::of_text("/3D/_rels/3dmodel.model.rels", relations(texture_relation, bitmap_paths)));
    }
    entries.push_back({std::string(usual_model_path), ModelWriter(plan).run(bitmap_paths)});
    write_zip(entries, out);
}

}  // namespace texwrap::writing
