#include "editor/loader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "platform/files.hpp"

namespace texwrap {
namespace {

void read_step(OpenedScene opened, LoadLog& log, Loaded& loaded) {
    read_missing(opened.scene(), log, [&](const Error& error) {
        loaded.errors.push_back(
            fmt::format("{}. Drop another in its place, and the scene's values stay.", error.what()));
    });
    if (opened.scene().mesh.data) drop_unknown_parts(opened.scene(), log.notices);
    settle(opened.scene());
    opened.scene().mesh.build_index();
    loaded.scene = std::move(opened);
}

void read_sources(const std::vector<std::string>& sources, const LoadLog& fresh, Progress& bitmap_progress,
                  Loaded& loaded) {
    LoadLog log{.progress = fresh.progress, .allowed_folders = fresh.allowed_folders};
    LoadLog bitmap_log{.progress = &bitmap_progress};
    const auto attempt = [&](const std::function<void()>& work) {
        if (const std::string failure = failure_of(work); !failure.empty()) loaded.errors.push_back(failure);
    };
    if (loaded.slot != main_slot) {
        const Profile profile = loaded.slot >= first_map_slot ? Profile::ignore : Profile::apply;
        return attempt([&] { loaded.bitmaps = {read_bitmap(sources.front(), bitmap_log, profile)}; });
    }
    attempt([&] {
        if (const std::optional<OpenedScene> scene = scene_among(sources)) read_step(*scene, log, loaded);
    });
    // A mesh or a scene may be dropped with the files that it names, which are then no news.
    const auto read_unread = [&](bool takes_bitmaps) {
        std::vector<std::string> unread = sources;
        std::erase_if(unread, [&](const std::string& source) {
            const auto is_it = [&](const std::filesystem::path& file) {
                return os::is_same_file(file, from_utf8(source));
            };
            const SourceKind kind = kind_of(source);
            return (kind == SourceKind::bitmap) != takes_bitmaps ||
                   (kind == SourceKind::companion && sources.size() > 1) ||
                   std::ranges::any_of(log.files, is_it);
        });
        attempt([&] {
            read_files(
                unread, log, bitmap_log,
                [&](const Error& error) { loaded.errors.emplace_back(error.what()); }, loaded);
        });
    };
    read_unread(false);
    read_unread(true);
    if (loaded.mesh) loaded.mesh->build_index();
    loaded.notices = log.notices;
    loaded.notices.insert(loaded.notices.end(), bitmap_log.notices.begin(), bitmap_log.notices.end());
}

std::string name_of(const std::vector<std::string>& sources) {
    return sources.size() == 1 ? display_name(sources.front()) : fmt::format("{} files", sources.size());
}

}  // namespace

void Loader::start(const std::string& name, bool replaces_mesh, const Work& work) {
    for (Request& older : requests_) {
        if (!replaces_mesh) break;
        older.task->progress().cancel();
    }
    Request& request = requests_.emplace_back();
    request.name = name;
    request.task = std::make_unique<Task>([work, &request, folders = allowed_folders_](Progress& progress) {
        LoadLog log{.progress = &progress, .allowed_folders = folders};
        work(request, log);
    });
}

void Loader::request(const std::vector<std::string>& sources, int slot, const std::optional<Drop>& drop) {
    const bool has_mesh =
        slot == main_slot && std::ranges::any_of(sources, [](const std::string& source) {
            return kind_of(source) == SourceKind::mesh || kind_of(source) == SourceKind::scene;
        });
    start(name_of(sources), has_mesh, [=](Request& request, LoadLog& log) {
        request.loaded.slot = slot;
        request.loaded.drop = drop;
        read_sources(sources, log, request.bitmap_progress, request.loaded);
    });
}

void Loader::request(const OpenedScene& scene, bool is_recovered) {
    start(display_name(scene.source), true, [=](Request& request, LoadLog& log) {
        request.loaded.is_recovered = is_recovered;
        read_step(scene, log, request.loaded);
        request.loaded.notices = log.notices;
    });
}

void Loader::request_first(const Build& build, const std::vector<std::string>& sources) {
    start(name_of(sources), true, [=](Request& request, LoadLog& log) {
        Loaded& loaded = request.loaded;
        loaded.is_first = true;
        const std::string failure = failure_of([&] {
            OpenedScene opened = scene_among(sources).value_or(OpenedScene());
            opened.scene() = build(log);
            read_step(opened, log, loaded);
            loaded.notices = log.notices;
        });
        if (failure.empty()) return;
        read_sources(sources, log, request.bitmap_progress, loaded);
        if (loaded.errors.empty()) loaded.errors.push_back(failure);
    });
}

std::optional<Loaded> Loader::collect(Seconds patience) {
    if (requests_.empty() || !requests_.front().task->wait_for(patience)) return {};
    Request& request = requests_.front();
    Loaded loaded = std::move(request.loaded);
    if (!request.task->failure().empty()) loaded.errors.push_back(request.task->failure());
    if (request.is_dropped_if_lesson && loaded.scene && loaded.scene->file.is_lesson()) loaded.scene.reset();
    requests_.pop_front();
    return loaded;
}

void Loader::drop_lessons() {
    for (Request& request : requests_) request.is_dropped_if_lesson = true;
}

void Loader::cancel() {
    for (Request& request : requests_) {
        request.task->progress().cancel();
        request.bitmap_progress.cancel();
    }
}

}  // namespace texwrap
