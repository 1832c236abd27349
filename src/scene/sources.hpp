#pragma once

#include <optional>

#include "scene/scene_file.hpp"

/// Reading what the user names: files, "builtin:NAME" and "lesson:NAME" or "lesson:NAME:STEP".
namespace texwrap {

inline constexpr std::string_view builtin_prefix = "builtin:";
inline constexpr std::string_view lesson_prefix = "lesson:";
inline constexpr std::string_view default_mesh = "builtin:teapot";
inline constexpr std::string_view test_grid = "builtin:grid";

/// `companion` is a file such as an .mtl, which is read with its mesh and may be dropped with it. Reading an
/// `unknown` one as a mesh says what is wrong with it.
enum class SourceKind { mesh, bitmap, scene, companion, unknown };
SourceKind kind_of(const std::string& source);

/// False for a built-in, and for none.
bool names_a_file(const std::string& source);
/// The form that a Scene keeps: a path becomes absolute, taken from `folder` or the working folder.
std::string resolve_source(const std::string& source, const std::filesystem::path& folder);
/// A path from `folder`, in which each name that no file has gives way to one that reads the same in Latin-1.
std::string spelled_as_on_disk(const std::string& source, const std::filesystem::path& folder);
/// The file's name without its folder, or the built-in's name.
std::string display_name(const std::string& source);
/// The NAMEs of the built-in meshes or bitmaps.
std::vector<std::string> builtin_names(SourceKind kind);

// Each of these throws Error.
SceneMesh read_mesh(const std::string& source, LoadLog& log);
SceneBitmap read_bitmap(const std::string& source, LoadLog& log, Profile profile = Profile::apply);

/// A scene file or lesson, and which of its steps was named. Nothing that it names is read yet.
struct OpenedScene {
    std::string source;
    SceneFile file{.steps = std::vector<LessonStep>(1)};
    std::size_t step = 0;
    /// Of the file's text.
    std::size_t fingerprint = 0;

    Scene& scene() { return file.steps[step].scene; }
};
OpenedScene read_scene(const std::string& source);

/// Tells one content of a scene file from another. Empty where the file cannot be read.
std::optional<std::size_t> fingerprint_of(const std::filesystem::path& path);

}  // namespace texwrap
