#include <texwrap/save.hpp>

#include <array>
#include <new>
#include <optional>

#include <fmt/format.h>

#include "core/lists.hpp"
#include "core/text.hpp"
#include "io/write/file_set.hpp"
#include "io/write/plan.hpp"
#include "io/write/side_files.hpp"
#include "io/write/stream.hpp"

namespace texwrap {
namespace {

using namespace writing;

constexpr std::array gltf_slots{Slot::normal, Slot::roughness, Slot::metallic, Slot::occlusion,
                                Slot::emissive};
constexpr std::array obj_slots{Slot::normal,   Slot::roughness, Slot::metallic,
                               Slot::emissive, Slot::specular,  Slot::bump};

constexpr Format gltf_format(std::string_view extension, std::string_view companion_extension) {
    return {.extension = extension,
            .label = "glTF",
            .write = write_gltf,
            .companion_extension = companion_extension,
            .embeds_bitmaps = companion_extension.empty(),
            .has_filters = true,
            .has_unlit = true,
            .edges = Format::Edges::always,
            .clamps_labels = true,
            .slots = gltf_slots,
            .has_gltf_materials = true,
            .has_copyright = true};
}

constexpr std::array export_formats{
    gltf_format(".glb", ""),
    gltf_format(".gltf", ".bin"),
    Format{.extension = ".obj",
           .label = "OBJ",
           .write = write_obj,
           .companion_extension = ".mtl",
           .companion_is_for_materials = true,
           .has_vertex_alpha = false,
           .has_unlit = true,
           .edges = Format::Edges::both_clamped,
           .slots = obj_slots,
           .has_opacity_map = true},
    Format{.extension = ".x", .label = "DirectX .x", .write = write_x, .handedness = Handedness::left},
    Format{.extension = ".ply", .label = "PLY", .write = write_ply, .has_parts_and_materials = false},
    Format{.extension = ".3mf",
           .label = "3MF",
           .write = write_3mf,
           .embeds_bitmaps = true,
           .has_vertex_alpha = false,
           .has_filters = true,
           .edges = Format::Edges::always,
           .clamps_labels = true,
           .has_copyright = true,
           .is_for_printing = true},
};
constexpr auto extensions = extensions_of(export_formats);

const Format& format_of(const std::filesystem::path& path) {
    if (const auto index = index_in(extensions, lower_extension(path))) return export_formats[*index];
    throw Error(fmt::format("the name must end in one of {}", fmt::join(extensions, ", ")));
}

Plan plan_for(const Mesh& mesh, const std::filesystem::path& path, const SaveOptions& options) try {
    Plan plan(mesh, format_of(path));
    const Format& format = plan.format;
    plan.progress = options.progress;
    if (format.is_for_printing) plan.solids = Solids::of(mesh, plan.parts);
    SideFiles names(path, options);
    if (!format.companion_extension.empty() && (plan.has_materials || !format.companion_is_for_materials)) {
        plan.companion_name = names.take("", format.companion_extension);
    }
    for (Bitmap& bitmap : plan.bitmaps) {
        const std::string topic = to_utf8(from_utf8(bitmap.image->name).stem());
        if (format.embeds_bitmaps) continue;
        bitmap.file_name = names.take(topic.empty() ? "texture" : topic, bitmap.is_jpeg() ? ".jpg" : ".png");
    }
    return plan;
} catch (const Error& error) {
    throw Error(fmt::format("{}: cannot be written: {}", to_utf8(path), error.what()));
}

}  // namespace

Notices save_mesh(const Mesh& mesh, const std::filesystem::path& path, const SaveOptions& options) try {
    const Plan plan = plan_for(mesh, path, options);
    FileSet files(options);
    Stream out(files.add(path), options.progress);
    std::optional<Stream> companion;
    if (!plan.companion_name.empty()) {
        companion.emplace(files.add(path.parent_path() / plan.companion_name), options.progress);
    }
    for (const Bitmap& each : plan.bitmaps) {
        if (each.file_name.empty()) continue;
        report(options.progress, 0);
        os::StagedFile& file = files.add(path.parent_path() / each.file_name);
        file.write(as_chars(each.encode()));
        file.close();
    }
    plan.format.write(plan, out, companion ? &*companion : nullptr);
    out.flush();
    if (companion) companion->flush();
    Notices notices = losses_of(plan);
    files.commit();
    return notices;
} catch (const std::bad_alloc&) {
    throw Error(to_utf8(path) + ": cannot be written: there is not enough memory");
}

std::vector<std::filesystem::path> files_written(const Mesh& mesh, const std::filesystem::path& path,
                                                 const SaveOptions& options) {
    const Plan plan = plan_for(mesh, path, options);
    std::vector<std::filesystem::path> files{path};
    if (!plan.companion_name.empty()) files.push_back(path.parent_path() / plan.companion_name);
    for (const Bitmap& bitmap : plan.bitmaps) {
        if (!bitmap.file_name.empty()) files.push_back(path.parent_path() / bitmap.file_name);
    }
    return files;
}

std::span<const std::string_view> export_extensions() {
    return extensions;
}

}  // namespace texwrap
