#pragma once

#include <texwrap/scene.hpp>

namespace texwrap {

/// The newest version of the format, which is the one written.
inline constexpr int scene_version = 1;
inline constexpr std::string_view scene_extension = ".texwrap";
/// In bytes.
inline constexpr std::size_t longest_scene_file = 1 << 20;

struct LessonStep {
    std::string text;
    /// The key of the parameter to try, or empty.
    std::string highlight;
    Scene scene;
};

/// A scene file's content. Its meshes and bitmaps are named but not yet read.
struct SceneFile {
    /// A lesson's.
    std::string title;
    /// One with no text for a plain scene.
    std::vector<LessonStep> steps;

    bool is_lesson() const { return !steps.front().text.empty(); }
};

/// `path` names the file in messages and gives the folder for its relative paths. Throws Error with the line.
SceneFile parse_scene_file(std::string_view text, const std::filesystem::path& path);
/// With paths relative to `folder`.
std::string scene_text(const Scene& scene, const std::filesystem::path& folder);

struct LessonEntry {
    std::string_view name;
    SceneFile file;
};
/// The built-in lessons, in teaching order.
const std::vector<LessonEntry>& lessons();

}  // namespace texwrap
