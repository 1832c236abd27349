#pragma once

#include <deque>

#include "core/task.hpp"
#include "scene/opening.hpp"

namespace texwrap {

/// Which of the current wrap's bitmaps a load is for: a side of a box from 0 to 5, or one of these. The maps
/// count on from the last, by their Slot.
enum BitmapSlot : int { main_slot = -1, back_slot = 6, first_map_slot };

auto& bitmap_in(auto& wrap, int slot) {
    if (slot >= first_map_slot) return wrap.map_bitmaps[static_cast<Slot>(slot - first_map_slot)];
    return slot == main_slot ? wrap.bitmap : slot == back_slot ? wrap.back_bitmap : wrap.side_bitmaps[slot];
}

/// Files were dropped on the window.
struct Drop {
    /// From the eye through the spot, in the mesh's coordinates, if that was in the view of the object.
    std::optional<Ray> ray;
};

/// What one request gave. A file that failed adds an error and leaves the others be.
struct Loaded : SceneFiles {
    std::optional<OpenedScene> scene;
    int slot = main_slot;
    std::optional<Drop> drop;
    /// True for the scene that the program starts with.
    bool is_first = false;
    /// True for unsaved work that an earlier run left behind.
    bool is_recovered = false;
    Notices notices;
    Notices errors;
};

/// Reads files in the background. Requests come back in order, and a new mesh or scene cancels older ones.
class Loader {
public:
    using Build = std::function<Scene(LoadLog&)>;

    /// `allowed_folders` are as in LoadLog.
    explicit Loader(std::vector<std::filesystem::path> allowed_folders)
        : allowed_folders_(std::move(allowed_folders)) {}
    ~Loader() { cancel(); }

    void request(const std::vector<std::string>& sources, int slot, const std::optional<Drop>& drop);
    /// Reads what a scene or a lesson's step names.
    void request(const OpenedScene& scene, bool is_recovered = false);
    /// Starts with the scene that `build` makes from the sources or, where it fails, with what of them can be
    /// read.
    void request_first(const Build& build, const std::vector<std::string>& sources);

    /// The oldest request, if it has ended or does so within the patience.
    std::optional<Loaded> collect(Seconds patience = {});
    void cancel();
    /// Steps that are still being read will not come back.
    void drop_lessons();

    bool is_busy() const { return !requests_.empty(); }
    // Of the newest request; there must be one.
    const std::string& name() const { return requests_.back().name; }
    float fraction() const { return requests_.back().task->fraction(); }

private:
    struct Request {
        std::string name;
        /// Bitmaps have their own, so that a newer mesh does not cancel them.
        Progress bitmap_progress;
        Loaded loaded;
        bool is_dropped_if_lesson = false;
        std::unique_ptr<Task> task;
    };
    using Work = std::function<void(Request&, LoadLog&)>;

    void start(const std::string& name, bool replaces_mesh, const Work& work);

    std::vector<std::filesystem::path> allowed_folders_;
    std::deque<Request> requests_;
};

}  // namespace texwrap
