#include "scene/sources.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "core/text.hpp"
#include "embedded/embedded_samples.hpp"
#include "platform/files.hpp"
#include "platform/input_file.hpp"

namespace texwrap {
namespace {

SourceKind kind_of(const EmbeddedFile& file) {
    return has_extension(file.name, mesh_extensions()) ? SourceKind::mesh : SourceKind::bitmap;
}

const EmbeddedFile* find_builtin(std::string_view source) {
    const std::string_view name = source.substr(builtin_prefix.size());
    for (const EmbeddedFile& file : embedded_samples()) {
        if (file.stem() == name || file.name == name) return &file;
    }
    return nullptr;
}

const EmbeddedFile& builtin(std::string_view source) {
    if (find_builtin(source) != nullptr) return *find_builtin(source);
    throw Error(fmt::format("{}: there is no such sample. Meshes: {}. Bitmaps: {}", source,
                            fmt::join(builtin_names(SourceKind::mesh), ", "),
                            fmt::join(builtin_names(SourceKind::bitmap), ", ")));
}

double radius_about(glm::dvec3 center, std::span<const glm::vec3> points) {
    double most = 0;
    for (const glm::vec3& point : points) {
        const glm::dvec3 offset = glm::dvec3(point) - center;
        most = std::max(most, glm::dot(offset, offset));
    }
    return most > 0 ? std::sqrt(most) : 1;
}

OpenedScene read_lesson(const std::string& source) {
    const std::string_view rest = std::string_view(source).substr(lesson_prefix.size());
    const std::string_view name = rest.substr(0, rest.find(':'));
    const auto entry =
        std::ranges::find_if(lessons(), [&](const LessonEntry& each) { return each.name == name; });
    if (entry == lessons().end()) {
        throw Error(source + ": there is no such lesson; \"texwrap lessons\" lists them");
    }
    std::size_t step = 1;
    const char* const end = rest.data() + rest.size();
    const bool is_number =
        name == rest || std::from_chars(rest.data() + name.size() + 1, end, step).ptr == end;
    if (!is_number || step < 1 || step > entry->file.steps.size()) {
        throw Error(fmt::format("{}: this lesson has steps 1 to {}", source, entry->file.steps.size()));
    }
    return {source, entry->file, step - 1};
}

}  // namespace

SourceKind kind_of(const std::string& source) {
    if (source.starts_with(builtin_prefix)) {
        return find_builtin(source) != nullptr ? kind_of(builtin(source)) : SourceKind::unknown;
    }
    const std::filesystem::path path = from_utf8(source);
    if (source.starts_with(lesson_prefix) || lower_extension(path) == scene_extension) {
        return SourceKind::scene;
    }
    if (is_image_file(path) || has_extension(path, image_extensions())) return SourceKind::bitmap;
    constexpr std::array<std::string_view, 2> companions{".mtl", ".bin"};
    if (has_extension(path, companions)) return SourceKind::companion;
    return has_extension(path, mesh_extensions()) ? SourceKind::mesh : SourceKind::unknown;
}

bool names_a_file(const std::string& source) {
    return !source.empty() && !source.starts_with(builtin_prefix);
}

std::string resolve_source(const std::string& source, const std::filesystem::path& folder) {
    if (!names_a_file(source)) return source;
    // Only the folder's links are followed: the file keeps the name, and so the format, that the user gave
    // it.
    const std::filesystem::path path = os::joined(folder, from_utf8(source));
    return to_utf8(os::real_path(path.parent_path()) / path.filename());
}

std::string spelled_as_on_disk(const std::string& source, const std::filesystem::path& folder) {
    const bool is_ascii = std::ranges::none_of(source, [](unsigned char byte) { return byte > 0x7F; });
    if (is_ascii || os::is_there(os::joined(folder, from_utf8(source)))) return source;
    std::filesystem::path spelled;
    for (std::filesystem::path name : from_utf8(source)) {
        if (std::error_code unreadable; !os::is_there(folder / spelled / name)) {
            for (const os::FolderEntry& entry : os::entries_of(folder / spelled / ".", unreadable)) {
                if (readable(to_utf8(entry.name)) == to_utf8(name)) name = entry.name;
            }
        }
        spelled /= name;
    }
    return os::is_there(folder / spelled) ? to_utf8(spelled) : source;
}

std::string display_name(const std::string& source) {
    if (source.starts_with(builtin_prefix)) return source.substr(builtin_prefix.size());
    return to_utf8(from_utf8(source).filename());
}

std::vector<std::string> builtin_names(SourceKind kind) {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_samples()) {
        if (kind_of(file) == kind) names.emplace_back(file.stem());
    }
    return names;
}

SceneMesh read_mesh(const std::string& source, LoadLog& log) {
    LoadLog own{.progress = log.progress, .allowed_folders = log.allowed_folders};
    SceneMesh mesh{.source = resolve_source(source, {})};
    mesh.data = std::make_shared<const Mesh>(
        source.starts_with(builtin_prefix) ? decode_mesh(builtin(source).bytes(), builtin(source).name, &own)
                                           : load_mesh(from_utf8(source), &own));
    mesh.files = own.files;
    mesh.bounds = bounds_of(mesh.data->positions);
    mesh.radius = radius_about(mesh.bounds.center(), mesh.data->positions);
    log.notices.insert(log.notices.end(), own.notices.begin(), own.notices.end());
    log.files.insert(log.files.end(), own.files.begin(), own.files.end());
    return mesh;
}

SceneBitmap read_bitmap(const std::string& source, LoadLog& log, Profile profile) {
    return {resolve_source(source, {}),
            std::make_shared<const Image>(source.starts_with(builtin_prefix)
                                              ? decode_image(builtin(source).bytes(), builtin(source).name)
                                              : load_image(from_utf8(source), &log, profile))};
}

OpenedScene read_scene(const std::string& source) {
    if (source.starts_with(lesson_prefix)) return read_lesson(source);
    os::InputFile file(from_utf8(source));
    const std::string_view text = file.read_text(longest_scene_file + 1);
    OpenedScene opened{resolve_source(source, {}), parse_scene_file(text, from_utf8(source)), 0,
                       std::hash<std::string_view>()(text)};
    for (LessonStep& step : opened.file.steps) step.scene.file = from_utf8(opened.source);
    return opened;
}

std::optional<std::size_t> fingerprint_of(const std::filesystem::path& path) try {
    return std::hash<std::string_view>()(os::InputFile(path).read_text(longest_scene_file + 1));
} catch (const Error&) {
    return {};
}

}  // namespace texwrap
