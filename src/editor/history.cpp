#include "editor/history.hpp"

#include <algorithm>
#include <set>

#include "scene/opening.hpp"

namespace texwrap {
namespace {

constexpr std::size_t most_entries = 1000;
/// Entries keep their meshes and bitmaps alive, so they are limited by those too.
constexpr std::size_t most_bytes = std::size_t{512} << 20;
/// With its share of the vertices and of the index.
constexpr std::size_t bytes_per_triangle = 40;

bool differ(Scene a, const Scene& b) {
    a.view = b.view;
    return a != b;
}

/// Adds up the memory that scenes hold, counting what they share once.
class MemoryTally {
public:
    /// Gives what the scene holds beyond those before it.
    std::size_t add(const Scene& scene) {
        std::size_t bytes = 0;
        const auto add_image = [&](const ImagePtr& image) {
            if (counted_.insert(image.get()).second) {
                bytes += image->pixels.size() * sizeof(Rgba) + image->encoded.size();
            }
        };
        for_each_bitmap(scene, [&](const SceneBitmap& bitmap) { add_image(bitmap.image); });
        const MeshPtr& mesh = scene.mesh.data;
        if (!counted_.insert(mesh.get()).second) return bytes;
        for (const Material& material : mesh->materials) {
            add_image(material.texture);
            add_image(material.back_texture);
            for (const Map& map : material.maps) add_image(map.image);
        }
        if (mesh->original) {
            for (const ImagePtr& image : mesh->original->images) add_image(image);
            bytes += mesh->original->bytes;
        }
        return bytes + std::max(mesh->triangles.size(), mesh->positions.size()) * bytes_per_triangle +
               mesh->materials.size() * sizeof(Material);
    }

private:
    std::set<const void*> counted_{nullptr};
};

}  // namespace

History::History(const Scene& first) : now_{first}, committed_{first}, saved_{{"", first}} {}

bool History::is_changed() const {
    return differ(now_.scene, committed_.scene);
}

void History::commit() {
    if (is_changed()) {
        past_.push_back(committed_);
        future_.clear();
        forget_oldest();
    }
    committed_ = now_;
}

void History::forget_oldest() {
    MemoryTally tally;
    tally.add(now_.scene);
    // The last step can always be undone. If it let go of nothing, undo holds no more memory than before.
    std::size_t bytes = tally.add(past_.back().scene);
    std::size_t kept = bytes > 0 ? 1 : std::min(past_.size(), most_entries);
    for (; kept < std::min(past_.size(), most_entries); ++kept) {
        bytes += tally.add(past_[past_.size() - 1 - kept].scene);
        if (bytes > most_bytes) break;
    }
    past_.erase(past_.begin(), past_.end() - static_cast<std::ptrdiff_t>(kept));
    std::erase_if(saved_, [&](const auto& file) {
        return file.first != now_.path &&
               std::ranges::none_of(past_, [&](const Entry& entry) { return entry.path == file.first; });
    });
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
    const auto saved = saved_.find(now_.path);
    return saved == saved_.end() || differ(now_.scene, saved->second);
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
