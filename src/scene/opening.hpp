#pragma once

#include <functional>
#include <optional>

#include "scene/sources.hpp"

/// Putting meshes and bitmaps into a scene.
namespace texwrap {

/// Calls visit(SceneBitmap) for each place of a scene that can hold one.
template <class AnyScene, class Visit>
void for_each_bitmap(AnyScene& scene, const Visit& visit) {
    for (auto& wrap : scene.wraps) {
        visit(wrap.bitmap);
        visit(wrap.back_bitmap);
        for (auto& side : wrap.side_bitmaps) visit(side);
        for (auto& map : wrap.map_bitmaps) visit(map);
    }
    visit(scene.compare_with);
}

/// Gets the error of a file, or of files that do not go together. Unless it throws, the rest are read.
using OnError = std::function<void(const Error&)>;

/// Reads each mesh and bitmap that the scene names and does not hold. Those that fail stay missing.
void read_missing(Scene& scene, LoadLog& log, const OnError& on_error);

/// Takes the names of parts that the scene's mesh lacks out of its wraps. A wrap that would be left with
/// none, and so cover everything, keeps them and covers nothing.
void drop_unknown_parts(Scene& scene, Notices& notices);
/// The mesh and the bitmaps of a list of files.
struct SceneFiles {
    std::optional<SceneMesh> mesh;
    std::vector<SceneBitmap> bitmaps;
    /// Set where the bitmaps were a material's set. `bitmaps` then holds at most its colour.
    std::optional<BySlot<SceneBitmap>> maps;
};

/// Reads the mesh and the bitmaps among the sources, each into its log, and passes over scenes. Too many of
/// either are an error before any is read. After a cancel, `files` holds what was read before it.
void read_files(std::span<const std::string> sources, LoadLog& mesh_log, LoadLog& bitmap_log,
                const OnError& on_error, SceneFiles& files);
/// Takes a new mesh and fits to it what the user has not set. In place of a missing mesh it changes no value.
void take_mesh(Scene& scene, SceneMesh mesh, Notices& notices);
/// Gives the current wrap one bitmap, a .bmp and a .ppm to compare, or six for a box, and throws Error for
/// other numbers. Unless it is `for_current_wrap`, a lone one first replaces a bitmap whose file is gone.
void take_bitmaps(Scene& scene, std::vector<SceneBitmap> bitmaps, bool for_current_wrap = false);
/// The same, and gives it the maps of a set.
void take_pictures(Scene& scene, const SceneFiles& files, bool for_current_wrap = false);

/// Gives the wrap the type, the frame and the 13 values of a CreateWrap call, as the plain formula. Throws
/// Error.
void take_create_wrap(SceneWrap& wrap, std::string_view call, Notices& notices);

/// What the user should know about the scene's values, such as an `up` that had to be replaced.
Notices notices_about(const Scene& scene);

/// For an export. A scene file may come from anyone, and may name any picture on the disk.
void name_outside_files(Scene scene, Notices& notices);

/// Throws Error if a mesh, bitmap or part that the scene names is missing.
void require_complete(const Scene& scene);

/// The files that the scene's mesh and bitmaps came from.
std::vector<std::filesystem::path> input_files(const Scene& scene);

// open_scene in three steps, between which options can replace a scene file's values and files.

/// The one scene or lesson among the sources, with nothing that it names read.
std::optional<OpenedScene> scene_among(std::span<const std::string> sources);
/// Its scene, or else a new one.
Scene scene_named_in(std::span<const std::string> sources);
/// Reads the mesh and the bitmaps among the sources into the scene, as read_files and take_bitmaps do.
void add_sources(Scene& scene, std::span<const std::string> sources, LoadLog& log,
                 bool for_current_wrap = false);
/// Reads what is still missing, and fits.
void finish_opening(Scene& scene, LoadLog& log);

}  // namespace texwrap
