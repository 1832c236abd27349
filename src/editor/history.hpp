#pragma once

#include <deque>
#include <map>

#include <texwrap/scene.hpp>

namespace texwrap {

/// The scene being edited, with its undo and redo, and what of it is saved. The view is no part of any of
/// these.
class History {
public:
    explicit History(const Scene& first);

    /// Changes to it since the last commit() make one undo entry.
    Scene& scene() { return now_.scene; }
    const Scene& scene() const { return now_.scene; }
    /// Of the scene's file, or empty.
    const std::string& path() const { return now_.path; }

    void commit();
    bool can_undo() const { return !past_.empty() || is_changed(); }
    bool can_redo() const { return !future_.empty() && !is_changed(); }
    void undo() { move(past_, future_); }
    void redo() { move(future_, past_); }

    bool has_unsaved_changes() const;
    /// Records that the scene is now what this file holds. With no path, that nothing in it is worth saving.
    void mark_saved(const std::string& path);
    /// Records that the scene is not what its file holds.
    void mark_unsaved() { saved_.erase(now_.path); }

private:
    struct Entry {
        Scene scene;
        std::string path;
    };

    bool is_changed() const;
    void forget_oldest();
    void move(std::deque<Entry>& from, std::deque<Entry>& to);

    Entry now_;
    Entry committed_;
    std::deque<Entry> past_;
    std::deque<Entry> future_;
    std::map<std::string, Scene> saved_;
};

}  // namespace texwrap
