#include "editor/sharing.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "io/write_file.hpp"
#include "platform/files.hpp"
#include "scene/opening.hpp"

namespace texwrap {
namespace {

/// After the #, which browsers send to no host.
constexpr std::string_view scene_key = "#scene=";

/// The first of the scene's sources that is no sample, or empty.
std::string first_file_of(const Scene& scene) {
    std::string file = names_a_file(scene.mesh.source) ? scene.mesh.source : "";
    for_each_bitmap(scene, [&](const SceneBitmap& bitmap) {
        if (file.empty() && names_a_file(bitmap.source)) file = bitmap.source;
    });
    return file;
}

std::optional<std::string> value_after(std::string_view key, std::string_view link) {
    const std::size_t at = link.find(key);
    if (at == std::string_view::npos) return {};
    link.remove_prefix(at + key.size());
    return percent_decoded(link.substr(0, link.find_first_of("&#")));
}

}  // namespace

std::string link_to(const Scene& scene) {
    if (const std::string file = first_file_of(scene); !file.empty()) {
        throw Error("A link can hold only the built-in samples, and not " + display_name(file) +
                    ". Save the scene, and pass it on with its files.");
    }
    // Mail and chat programs end a link at most other signs.
    constexpr std::string_view signs = "!\"#$&'()*+,/;<=>?@[\\]^`{|}";
    return std::string(scene_key) + percent_encoded(scene_text(scene, {}), signs);
}

std::optional<OpenedScene> scene_in_link(std::string_view link) {
    if (const std::optional<std::string> text = value_after(scene_key, link)) {
        const Scene scene = parse_scene_file(*text, "the link").steps.front().scene;
        if (const std::string file = first_file_of(scene); !file.empty()) {
            throw Error("the link: it names " + display_name(file) +
                        ", but can name only the built-in samples");
        }
        return OpenedScene{"", {.steps = {{.scene = scene}}}};
    }
    for (const char* key : {"?lesson=", "&lesson="}) {
        if (const auto name = value_after(key, link)) return read_scene(std::string(lesson_prefix) + *name);
    }
    return {};
}

void download_scene(os::Page& page, Scene scene, const std::filesystem::path& path) {
    const auto move_beside = [&](std::string& source) {
        if (names_a_file(source)) source = to_utf8(path.parent_path() / from_utf8(source).filename());
    };
    move_beside(scene.mesh.source);
    for_each_bitmap(scene, [&](SceneBitmap& bitmap) { move_beside(bitmap.source); });
    save_scene(scene, path);
    page.download(path);
}

std::string download_export(os::Page& page, const std::filesystem::path& path) {
    std::vector<std::filesystem::path> files;
    std::error_code unreadable;
    for (const os::FolderEntry& entry : os::entries_of(path.parent_path(), unreadable)) {
        files.push_back(path.parent_path() / entry.name);
    }
    std::ranges::sort(files);
    std::filesystem::path download = path;
    if (files.size() > 1) {
        write_archive(download.replace_extension(".zip"), files);
        files.push_back(download);
    }
    page.download(download);
    for (const std::filesystem::path& file : files) os::remove_file(file);
    return to_utf8(download.filename());
}

}  // namespace texwrap
