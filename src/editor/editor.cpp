#include "editor/editor.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "editor/commands.hpp"
#include "editor/labelling.hpp"
#include "editor/sharing.hpp"
#include "io/write_file.hpp"
#include "platform/interrupts.hpp"

namespace texwrap {
namespace {

using Level = Message::Level;

constexpr double steps_per_second = 15;
/// Quicker work would only make the status bar flicker.
constexpr Seconds worth_showing{0.15};
constexpr std::size_t most_messages = 20;

Scene first_scene() {
    Scene scene = open_scene({});
    scene.mesh.build_index();
    scene.view.gizmo = true;
    return scene;
}

std::filesystem::path state_in(const std::filesystem::path& folder, const char* name) {
    return folder.empty() ? folder : folder / name;
}

/// One that comes in the place of a missing bitmap is not.
bool is_dropped_logo(const Loaded& loaded, const Scene& scene) {
    bool lacks_bitmap = false;
    for_each_bitmap(scene, [&](const SceneBitmap& bitmap) {
        lacks_bitmap = lacks_bitmap || (!bitmap.source.empty() && !bitmap.image);
    });
    return loaded.drop && !loaded.scene && !loaded.maps && loaded.bitmaps.size() == 1 && scene.mesh.data &&
           !lacks_bitmap && is_logo(*loaded.bitmaps.front().image);
}

}  // namespace

Editor::Editor(const std::filesystem::path& state_folder, std::vector<std::filesystem::path> allowed_folders)
    : history_(first_scene()),
      recent_(state_in(state_folder, "recent")),
      own_copy_(state_in(state_folder, "unsaved")),
      lesson_copy_(state_in(state_folder, "unsaved")),
      lost_(state_in(state_folder, "unsaved")),
      loader_(std::move(allowed_folders)) {
    lost_.adopt();
}

void Editor::close() {
    own_copy_.discard();
    lesson_copy_.discard();
}

void Editor::end_gesture() {
    history_.commit();
    keep_unsaved(lesson_ ? &lesson_->interrupted : &history_, own_copy_);
    keep_unsaved(lesson_ ? &history_ : nullptr, lesson_copy_);
}

bool Editor::keep_unsaved(const History* history, RecoveryFile& copy) {
    const std::string failure = failure_of([&] {
        if (history == nullptr || !history->has_unsaved_changes()) return copy.discard();
        copy.keep({history->scene(), history->path(), fingerprints_[history->path()]});
    });
    if (!failure.empty()) say(Level::news, "Changes would not outlive a crash: " + failure);
    return failure.empty();
}

void Editor::restore_lost_work() {
    const UnsavedWork& work = *lost_.work();
    OpenedScene opened{work.path, {.steps = {{.scene = work.scene}}}, 0, work.fingerprint};
    opened.scene().file = from_utf8(work.path);
    loader_.request(opened, true);
}

std::string Editor::title() const {
    const std::string& bitmap = scene().current().bitmap.source;
    std::string names = display_name(scene().mesh.source);
    if (!bitmap.empty() || bitmap_shown(scene(), scene().current())) {
        names += " + " + display_name(bitmap.empty() ? std::string(test_grid) : bitmap);
    }
    if (!history_.path().empty()) names = fmt::format("{}: {}", display_name(history_.path()), names);
    return fmt::format("{}{} - texwrap", history_.has_unsaved_changes() ? "*" : "", names);
}

bool Editor::attempt(const std::function<void()>& work) {
    const std::string failure = failure_of(work);
    if (!failure.empty()) say(Level::error, failure);
    return failure.empty();
}

void Editor::edit(const std::function<void(Scene&)>& change) {
    attempt([&] {
        Scene changed = scene();
        change(changed);
        for (SceneWrap& wrap : changed.wraps) {
            // The panel may hold a zero direction on the way to another, but nothing can be fitted to it.
            if (wrap.unfitted.empty() || wrap.wrap.direction != glm::vec3(0)) continue;
            wrap.given.erase(Value::direction);
            wrap.unfitted.insert(Value::direction);
        }
        settle(changed);
        history_.scene() = std::move(changed);
    });
}

void Editor::advance(double seconds) {
    if (view().turning) view().steps = std::fmod(view().steps + steps_per_second * seconds, 1e7);
    while (std::optional<Loaded> loaded = loader_.collect()) take(std::move(*loaded));
    if (export_ && export_->task->wait_for()) finish_export();
}

void Editor::open(const std::vector<std::string>& sources, int slot, const std::optional<Drop>& drop) {
    messages_.clear();
    loader_.request(sources, slot, drop);
}

void Editor::start_with(const Loader::Build& build, const std::vector<std::string>& sources) {
    loader_.request_first(build, sources);
    if (std::optional<Loaded> loaded = loader_.collect(Seconds(0.3))) take(std::move(*loaded));
}

void Editor::open_link(std::string_view link) {
    attempt([&] {
        if (const std::optional<OpenedScene> opened = scene_in_link(link)) loader_.request(*opened);
    });
}

void Editor::take(Loaded loaded) {
    history_.commit();
    // A mesh of the user's own is the start of work, which must not end with the lesson.
    if (loaded.mesh && !loaded.mesh->files.empty() && !loaded.scene) leave_lesson();
    if (loaded.scene) take_scene(loaded);
    if (loaded.mesh || loaded.maps || !loaded.bitmaps.empty()) take_files(loaded);
    history_.commit();
    for (const std::string& notice : loaded.notices) say(Level::notice, notice);
    for (const std::string& error : loaded.errors) say(Level::error, error);
}

void Editor::take_scene(const Loaded& loaded) {
    const OpenedScene& opened = *loaded.scene;

    const Scene& scene = opened.file.steps[opened.step].scene;
    if (opened.file.is_lesson()) {
        lesson_ = Lesson{opened, lesson_ ? lesson_->interrupted : history_};
        history_ = History(scene);
    } else {
        leave_lesson();
        if (loaded.is_first && !history_.can_undo()) history_ = History(scene);
        history_.scene() = scene;
        history_.mark_saved(opened.source);
        fingerprints_[opened.source] = opened.fingerprint;
    }
    if (loaded.is_recovered) {
        history_.mark_unsaved();
        // The old copy goes only once there is a new one.
        if (keep_unsaved(&history_, own_copy_)) lost_.discard();
    }
    if (loaded.is_first && opened.source.empty()) {
        recent_.add(scene.current().bitmap.source);
        recent_.add(scene.mesh.source);
    }
    recent_.add(opened.source);
}

void Editor::take_files(Loaded& loaded) {
    // Files alone are not work that could be lost, so they do not make closing ask.
    const bool was_untouched = history_.path().empty() && !history_.has_unsaved_changes();
    if (loaded.mesh) {
        edit([&](Scene& scene) {
            if (scene.mesh.data) reset_view(scene.view);
            take_mesh(scene, *loaded.mesh, loaded.notices);
        });
        recent_.add(loaded.mesh->source);
    }
    const bool sticks = is_dropped_logo(loaded, scene());
    if (loaded.maps || !loaded.bitmaps.empty()) {
        edit([&](Scene& scene) {
            if (sticks)
                return drop_logo(scene, loaded.bitmaps.front(),
                                 loaded.mesh ? std::nullopt : loaded.drop->ray);
            if (loaded.slot == main_slot) return take_pictures(scene, loaded);
            bitmap_in(scene.current(), loaded.slot) = loaded.bitmaps.front();
        });
        if (loaded.bitmaps.size() == 2 && scene().compare_with.image) view().mode = ViewMode::compare;
        if (!loaded.bitmaps.empty()) recent_.add(loaded.bitmaps.front().source);
    }
    has_stuck_logo_ = sticks;
    if (was_untouched && (!sticks || loaded.mesh)) history_.mark_saved("");
}

bool Editor::save(const std::filesystem::path& path) {
    return attempt([&] {
        refuse_input(path);
        os::page() != nullptr ? download_scene(*os::page(), scene(), path) : save_scene(scene(), path);
        history_.commit();
        history_.mark_saved(resolve_source(to_utf8(path), {}));
        fingerprints_[history_.path()] = fingerprint_of(path).value_or(0);
        recent_.add(history_.path());
        say(Level::news, "Saved " + to_utf8(path));
    });
}

bool Editor::file_has_changed() const {
    const std::optional<std::size_t> now = fingerprint_of(from_utf8(history_.path()));
    return now && *now != fingerprints_.at(history_.path());
}

void Editor::refuse_input(const std::filesystem::path& path) const {
    SaveOptions options{input_files(scene())};
    // Saving writes one step, and would lose the rest of the lesson.
    if (lesson_) options.inputs.push_back(from_utf8(lesson_->opened.source));
    texwrap::refuse_input(path, options);
}

void Editor::export_to(const std::filesystem::path& path) {
    if (export_) return say(Level::error, "An export is still running. Wait for it, or cancel it.");
    messages_.clear();
    export_ = std::make_unique<Export>(Export{to_utf8(path)});
    export_->task = std::make_unique<Task>([scene = scene(), path, &job = *export_](Progress& progress) {
        const bool is_template = has_extension(path, template_extensions());
        const WrappedMesh wrapped = is_template ? WrappedMesh() : wrap_scene(scene, &progress);
        const os::DeferredInterrupts interrupts(progress);
        job.notices = is_template ? export_template(scene, path, &progress)
                                  : export_scene(scene, wrapped, path, &progress);
        if (os::page() != nullptr) job.name = download_export(*os::page(), path);
        job.is_written = true;
    });
}

void Editor::finish_export() {
    const std::unique_ptr<Export> job = std::move(export_);
    if (!job->task->failure().empty()) return say(Level::error, job->task->failure());
    say(Level::news,
        job->is_written ? "Exported " + job->name : "The export was cancelled, and nothing was written.");
    for (const std::string& notice : job->notices) say(Level::notice, notice);
}

void Editor::go_to_step(std::size_t step) {
    if (!lesson_ || step >= lesson_->opened.file.steps.size()) return;
    OpenedScene opened = lesson_->opened;
    opened.step = step;
    loader_.request(opened);
}

void Editor::leave_lesson() {
    if (!lesson_) return;
    loader_.drop_lessons();
    history_ = std::move(lesson_->interrupted);
    lesson_.reset();
}

std::optional<Activity> Editor::activity() const {
    if (export_) return Activity{"Exporting " + display_name(export_->name), export_->task->fraction()};
    if (loader_.is_busy()) return Activity{"Loading " + loader_.name(), loader_.fraction()};
    for (const auto& [task, text] :
         {std::pair{live_.cutting(), "Cutting the mesh"}, std::pair{live_.inspecting(), "Checking"},
          std::pair{live_.baking(), "Baking"}}) {
        if (task != nullptr && task->age() > worth_showing) return Activity{text, task->fraction()};
    }
    return {};
}

void Editor::cancel() {
    // Only the work that activity() shows.
    if (export_) return export_->task->progress().cancel();
    if (loader_.is_busy()) return loader_.cancel();
    live_.cancel();
}

void Editor::say(Level level, const std::string& text) {
    const Message message{level, os::page() != nullptr ? os::page()->without_folders(text) : text};
    std::erase_if(messages_, [&](const Message& each) {
        return each == message || (level == Level::news && each.level == level);
    });
    if (messages_.size() == most_messages) messages_.erase(messages_.begin());
    messages_.push_back(message);
    if (os::page() != nullptr) os::page()->announce(message.text);
}

}  // namespace texwrap
