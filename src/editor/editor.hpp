#pragma once

#include <map>

#include "editor/history.hpp"
#include "editor/live_wrap.hpp"
#include "editor/loader.hpp"
#include "editor/recent_files.hpp"
#include "editor/recovery.hpp"

namespace texwrap {

struct Message {
    enum class Level { news, notice, error };
    Level level;
    std::string text;

    bool operator==(const Message&) const = default;
};

/// Work that takes long enough to show.
struct Activity {
    std::string text;
    float fraction = 0;
};

/// The state behind the window, and everything that can be done to it. Nothing here throws: what fails
/// becomes a message and leaves the scene as it was.
class Editor {
public:
    /// Starts on the built-in object. Recent files and unsaved work are kept in `state_folder`, if one is
    /// given.
    /// `allowed_folders` are as in LoadLog.
    explicit Editor(const std::filesystem::path& state_folder = {},
                    std::vector<std::filesystem::path> allowed_folders = {});
    /// The user has ended the program, and has saved or given up every change.
    void close();

    const Scene& scene() const { return history_.scene(); }
    /// Changes to the view are not undone and need no saving.
    View& view() { return history_.scene().view; }
    const History& history() const { return history_; }
    const LiveWrap& live() const { return live_; }
    const std::vector<std::string>& recent_files() const { return recent_.sources(); }
    /// Names the mesh, the bitmap and the scene's file.
    std::string title() const;

    /// Changes the scene and fits what the change left to be fitted. Edits up to end_gesture() are undone as
    /// one.
    void edit(const std::function<void(Scene&)>& change);
    /// Call it in each frame in which the user holds no control.
    void end_gesture();
    void undo() { history_.undo(); }
    void redo() { history_.redo(); }

    /// Runs the animation on by so many seconds, and takes in the loads and the export that have ended.
    void advance(double seconds);
    /// Brings live() up to the scene. `inspects` asks for findings even with no overlay.
    void rewrap(bool inspects) { live_.update(scene(), inspects || scene().view.overlay != Overlay::none); }

    /// Files, samples or a lesson. They are read in the background. A logo that is dropped becomes a sticker.
    void open(const std::vector<std::string>& sources, int slot = main_slot,
              const std::optional<Drop>& drop = {});
    /// True once after that has happened.
    bool has_stuck_logo() { return std::exchange(has_stuck_logo_, false); }
    /// As Loader::request_first. It waits a moment, so that a small file is there in the first frame.
    void start_with(const Loader::Build& build, const std::vector<std::string>& sources);
    /// As scene_in_link reads it.
    void open_link(std::string_view link);
    /// False if it failed.
    bool save(const std::filesystem::path& path);
    /// True if another program has written the scene's file since it was opened or saved here.
    bool file_has_changed() const;
    /// Throws Error for a file that the scene was made from, other than its own.
    void refuse_input(const std::filesystem::path& path) const;
    /// Exports the scene as it is now, in the background.
    void export_to(const std::filesystem::path& path);

    /// What an earlier run left unsaved, or null. Each start offers it, until it is restored or discarded.
    const UnsavedWork* lost_work() const { return lost_.work(); }
    void restore_lost_work();
    void discard_lost_work() { lost_.discard(); }

    /// Null outside a lesson.
    const OpenedScene* lesson() const { return lesson_ ? &lesson_->opened : nullptr; }
    void go_to_step(std::size_t step);
    /// Brings back the work that the lesson interrupted, with its undo.
    void leave_lesson();

    /// True while anything runs in the background.
    bool is_busy() const {
        return loader_.is_busy() || export_ || live_.cutting() || live_.inspecting() || live_.baking();
    }
    bool is_exporting() const { return export_ != nullptr; }
    std::optional<Activity> activity() const;
    void cancel();

    /// Oldest first.
    const std::vector<Message>& messages() const { return messages_; }
    void say(Message::Level level, const std::string& text);
    void dismiss(const Message& message) { std::erase(messages_, Message(message)); }

private:
    struct Lesson {
        OpenedScene opened;
        History interrupted;
    };
    struct Export {
        std::string name;
        Notices notices;
        bool is_written = false;
        std::unique_ptr<Task> task;
    };

    void take(Loaded loaded);
    void take_scene(const Loaded& loaded);
    bool keep_unsaved(const History* history, RecoveryFile& copy);
    void take_files(Loaded& loaded);
    void finish_export();
    bool attempt(const std::function<void()>& work);

    History history_;
    std::optional<Lesson> lesson_;
    RecentFiles recent_;
    /// Of each scene file, as it was last read or written here.
    std::map<std::string, std::size_t> fingerprints_;
    RecoveryFile own_copy_;
    RecoveryFile lesson_copy_;
    RecoveryFile lost_;
    std::vector<Message> messages_;
    LiveWrap live_;
    Loader loader_;
    std::unique_ptr<Export> export_;
    bool has_stuck_logo_ = false;
};

}  // namespace texwrap
