#include "editor/history.hpp"

#include <set>

namespace texwrap {
namespace {

constexpr std::size_t most_entries = 1000;
/// Entries keep their meshes and bitmaps alive, so they are limited by those too.
constexpr std::size_t most_bytes = std::size_t{3} << 30;
constexpr std::size_t bytes_per_triangle = 40;

bool differ(Scene a, const Scene& b) {
    a.view = b.view;
    return a != b;
}

template <class Entries>
std::size_t bytes_held(const Entries& entries) {
    std::set<const void*> counted{nullptr};
    std::size_t bytes = 0;
    for (const auto& entry : entries) {
        const MeshPtr& mesh = entry.scene.mesh.data;
        if (counted.insert(mesh.get()).second) bytes += mesh->triangles.size() * bytes_per_triangle;
        for (const SceneWrap& wrap : entry.scene.wraps) {
            if (counted.insert(wrap.bitmap.image.get()).second) {
                bytes += wrap.bitmap.image->pixels.size() * sizeof(Rgba);
            }
        }
    }
    return bytes;
}

}  // namespace

History::History(const Scene& first) : now_{first}, committed_{first}, saved_{{"", first}} {}

bool History::is_changed() const {
    return differ(now_.scene, committed_.scene);
}

void History::commit() {
    if (is_changed()) {
        past_.push_back(committed_);
        future_.clear();
        while (past_.size() > most_entries || (past_.size() > 1 && bytes_held(past_) > most_bytes)) {
            past_.pop_front();
        }
    }
    committed_ = now_;
}

void History::undo() {
    move(past_, future_);
}

void History::redo() {
    move(future_, past_);
}

void History::move(std::deque<Entry>& from, std::deque<Entry>& to) {
    commit();
    if (from.empty()) return;
    to.push_back(now_);
    now_ = from.back();
    from.pop_back();
    const Scene& left = to.back().scene;
    // The eye stays where it is, unless it was looking at another mesh.
    if (left.mesh == now_.scene.mesh) {
        const int wrap = now_.scene.view.wrap;
        now_.scene.view = left.view;
        if (left.wraps.size() != now_.scene.wraps.size()) now_.scene.view.wrap = wrap;
    }
    committed_ = now_;
}

bool History::has_unsaved_changes() const {
    return differ(now_.scene, saved_.at(now_.path));
}

void History::mark_saved(const std::string& path) {
    // Saving under a new name carries the scene's past along; opening another file does not.
    if (!is_changed()) {
        for (std::deque<Entry>* entries : {&past_, &future_}) {
            for (auto entry = entries->rbegin(); entry != entries->rend() && entry->path == now_.path;
                 ++entry) {
                entry->path = path;
            }
        }
    }
    now_.path = path;
    saved_.insert_or_assign(path, now_.scene);
    commit();
}

}  // namespace texwrap
