#include "ui/dialogs.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <texwrap/save.hpp>

#include "core/text.hpp"
#include "editor/commands.hpp"
#include "editor/labelling.hpp"
#include "platform/files.hpp"
#include "platform/page.hpp"

namespace texwrap {
namespace {

namespace fs = std::filesystem;

/// Right-aligned, the last one the main one. Returns the index of the one pressed, or -1.
int button_row(Widgets& widgets, const std::vector<std::string>& labels) {
    const float width = std::min(widgets.points(96), Widgets::share_of_line(static_cast<int>(labels.size())));
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    ImGui::Dummy({0, widgets.points(4)});
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x + spacing -
                         static_cast<float>(labels.size()) * (width + spacing));
    int pressed = -1;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        if (widgets.button(labels[i], "", {.width = width, .is_on = i + 1 == labels.size()})) {
            pressed = static_cast<int>(i);
        }
    }
    return pressed;
}

}  // namespace

void Dialogs::draw(Widgets& widgets, bool escape_pressed) {
    if (!is_open()) return;
    const glm::vec2 screen = ImGui::GetIO().DisplaySize;
    const bool is_browser = std::holds_alternative<FileBrowser>(current_) && os::page() == nullptr;
    const glm::vec2 size(std::min(widgets.points(std::holds_alternative<FileBrowser>(current_) ? 680 : 520),
                                  screen.x - widgets.points(24)),
                         is_browser ? std::min(widgets.points(500), screen.y - widgets.points(24)) : 0);
    if (!ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
    ImGui::SetNextWindowPos(screen / 2.0F, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, widgets.points(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {widgets.points(18), widgets.points(14)});
    const bool is_shown =
        ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    if (!is_shown) return;
    std::optional<Then> then = std::visit(
        [&](auto& dialog) -> std::optional<Then> {
            if constexpr (std::is_same_v<decltype(dialog), std::monostate&>) {
                return {};
            } else {
                return draw_body(widgets, dialog);
            }
        },
        current_);
    if (escape_pressed) then = Then();
    if (then) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (!then) return;
    current_ = std::monostate();
    if (*then) (*then)();
}

std::optional<Dialogs::Then> Dialogs::draw_body(Widgets& widgets, FileBrowser& browser) {
    widgets.heading(browser.request().verb);
    if (browser.draw(widgets)) return {};
    if (browser.chosen().empty()) return Then();
    last_folder_ = from_utf8(browser.chosen().front()).parent_path();
    return [accept = browser.request().accept, chosen = browser.chosen()] { accept(chosen); };
}

std::optional<Dialogs::Then> Dialogs::draw_body(Widgets& widgets, const Question& question) {
    widgets.heading(question.title);
    widgets.text(question.text);
    std::vector<std::string> labels;
    labels.reserve(question.answers.size());
    for (const Answer& answer : question.answers) labels.push_back(answer.label);
    const int pressed = button_row(widgets, labels);
    return pressed < 0 ? std::nullopt : std::optional(question.answers[pressed].then);
}

std::optional<Dialogs::Then> Dialogs::draw_body(Widgets& widgets, CallForm& form) {
    widgets.heading("Paste a CreateWrap call");
    widgets.text("As C, C++, Visual Basic or Delphi write it. Put numbers in place of variables.",
                 palette::faint_text);
    ImGui::InputTextMultiline("##call", &form.text, {-1, widgets.points(170)});
    widgets.load_letters(form.text);
    if (!form.problem.empty()) widgets.text(form.problem, theme::error);
    const int pressed = button_row(widgets, {"Cancel", "Apply"});
    if (pressed < 0) return {};
    if (pressed == 0) return Then();
    Notices notices;
    Scene scene = editor_.scene();
    form.problem = failure_of([&] { take_create_wrap(scene.current(), form.text, notices); });
    if (!form.problem.empty()) return {};
    editor_.edit([&](Scene& changed) { changed = scene; });
    for (const std::string& notice : notices) editor_.say(Message::Level::notice, notice);
    return Then();
}

std::optional<Dialogs::Then> Dialogs::draw_body(Widgets& widgets, KeyTable /*table*/) {
    constexpr std::array<std::pair<const char*, const char*>, 12> rows{{
        {"Drop files", "Open a mesh, a bitmap or a scene"},
        {"Drag", "Orbit; with Shift or the right button, pan"},
        {"Wheel", "Zoom"},
        {"Space", "Halt, then step once for each press"},
        {"Backspace", "Step back"},
        {"Enter", "Go on turning"},
        {"+ and -", "Draw the object larger or smaller"},
        {"Home", "Reset the view"},
        {"V, M, R, S, P", "Look, or move, turn, scale or place the projector"},
        {"On a label", "With Place: drag it, its corners or its knob"},
        {"Ctrl + drag", "Snap the projector or the label"},
        {"On a number", "Drag to change it, with Shift faster; click to type"},
    }};
    widgets.heading("Keys and mouse");
    for (const auto& [keys, action] : rows) {
        ImGui::TextDisabled("%s", keys);
        ImGui::SameLine(widgets.points(140));
        ImGui::TextUnformatted(action);
    }
    return button_row(widgets, {"Close"}) < 0 ? std::nullopt : std::optional(Then());
}

void Dialogs::browse(FileBrowser::Request request) {
    if (os::page() != nullptr) {
        request.is_download = true;
        return void(current_.emplace<FileBrowser>(std::move(request), os::page()->new_folder()));
    }
    const fs::path mesh = from_utf8(editor_.scene().mesh.source);
    const fs::path start = os::is_absolute(mesh) ? mesh.parent_path() : os::real_path(".");
    current_.emplace<FileBrowser>(std::move(request), last_folder_.empty() ? start : last_folder_);
}

void Dialogs::browse_to_open(std::vector<std::string_view> extensions, int slot) {
    picking_for_ = slot;
    if (os::page() != nullptr) return os::page()->pick_files(extensions);
    browse({"Open", std::move(extensions), "",
            [this, slot](const std::vector<std::string>& paths) { open(paths, slot); }});
}

void Dialogs::open(const std::vector<std::string>& sources, int slot, const std::optional<Drop>& drop) {
    const auto then = [this, sources, slot, drop] { editor_.open(sources, slot, drop); };
    const bool has_scene = std::ranges::any_of(sources, [](const std::string& source) {
        return lower_extension(from_utf8(source)) == scene_extension;
    });
    if (has_scene) return with_changes_settled(then);
    then();
}

std::string Dialogs::stem() const {
    const std::string& path = editor_.history().path();
    return to_utf8(from_utf8(display_name(path.empty() ? editor_.scene().mesh.source : path)).stem());
}

void Dialogs::confirm_replacing(const fs::path& file, const std::string& more, const Then& then) {
    const std::string refusal = failure_of([&] { editor_.refuse_input(file); });
    if (!refusal.empty()) return editor_.say(Message::Level::error, refusal);
    if (!os::is_there(file)) return then();
    current_ = Question{"Replace what is there?",
                        "This would write over " + to_utf8(file) + more,
                        {{"Cancel", {}}, {"Replace", then}}};
}

void Dialogs::save(const Then& then) {
    const std::string path = editor_.history().path();
    if (path.empty()) return save_as(then);
    const auto write = [this, path, then] {
        if (editor_.save(from_utf8(path)) && then) then();
    };
    if (!editor_.file_has_changed()) return write();
    current_ =
        Question{"The file has changed on disk",
                 display_name(path) +
                     " was changed by something else since it was opened or saved here. Saving would write "
                     "over those changes.",
                 {{"Replace", write}, {"Cancel", {}}, {"Save as...", [this, then] { save_as(then); }}}};
}

void Dialogs::save_as(const Then& then) {
    browse({"Save",
            {scene_extension},
            stem() + std::string(scene_extension),
            [this, then](const std::vector<std::string>& paths) {
                const fs::path path = from_utf8(paths.front());
                confirm_replacing(path, ".", [this, path, then] {
                    if (editor_.save(path) && then) then();
                });
            }});
}

void Dialogs::with_unit_known(const Then& then) {
    if (unit_of(editor_.scene()) > 0) return then();
    const glm::vec3 size = editor_.scene().mesh.bounds.size();
    Question question{"What is one unit of the mesh?",
                      fmt::format("A template is printed at true size, and this mesh does not say. It "
                                  "measures {:.4g} × {:.4g} × {:.4g}.",
                                  size.x, size.y, size.z),
                      {{"Cancel", {}}}};
    for (const char* unit : {"ft", "in", "m", "cm", "mm"}) {
        question.answers.push_back({unit, [this, unit, then] {
                                        editor_.edit([&](Scene& scene) {
                                            set_value(scene, *find_parameter("unit"), std::string(unit));
                                        });
                                        then();
                                    }});
    }
    current_ = question;
}

void Dialogs::export_as(const std::string& ending) {
    std::vector<std::string_view> extensions(export_extensions().begin(), export_extensions().end());
    extensions.insert(extensions.end(), template_extensions().begin(), template_extensions().end());
    browse({"Export", extensions, stem() + ending, [this](const std::vector<std::string>& paths) {
                const fs::path path = from_utf8(paths.front());
                const std::string failure = failure_of([&] { require_complete(editor_.scene()); });
                if (!failure.empty()) return editor_.say(Message::Level::error, failure);
                const Then write = [this, path] { editor_.export_to(path); };
                if (!has_extension(path, template_extensions()) || !has_labels(editor_.scene())) {
                    return confirm_replacing(path, ", with any files beside it that are its alone.", write);
                }
                confirm_replacing(path, ".", [this, write] { with_unit_known(write); });
            }});
}

void Dialogs::with_changes_settled(const Then& then) {
    // The lesson's changes come first, and then those of the work that it interrupted.
    const bool is_lesson = editor_.lesson() != nullptr;
    const Then next = !is_lesson ? then : [this, then] {
        editor_.leave_lesson();
        with_changes_settled(then);
    };
    if (!editor_.history().has_unsaved_changes()) return next();
    current_ = Question{is_lesson ? "Save your changes to the lesson's scene?" : "Save the scene first?",
                        is_lesson ? "They would be saved as a scene of your own."
                                  : "Its values have changed since it was opened or saved.",
                        {{"Don't save", next}, {"Cancel", {}}, {"Save", [this, next] { save(next); }}}};
}

void Dialogs::offer_lost_work() {
    const UnsavedWork& work = *editor_.lost_work();
    current_ = Question{"Restore the unsaved scene?",
                        fmt::format("texwrap ended before your changes to {} were saved.",
                                    display_name(work.path.empty() ? work.scene.mesh.source : work.path)),
                        {{"Discard", [this] { editor_.discard_lost_work(); }},
                         {"Ask later", {}},
                         {"Restore", [this] { editor_.restore_lost_work(); }}}};
}

void Dialogs::paste_create_wrap() {
    const char* const clipboard = ImGui::GetClipboardText();
    current_ = CallForm{clipboard != nullptr ? clipboard : ""};
}

void Dialogs::show_about() {
    current_ = Question{"texwrap " TEXWRAP_VERSION,
                        "Shows how a bitmap is wrapped onto a 3D mesh. MIT licence.\n\n"
                        "Built on GLFW, Dear ImGui, glm, stb, tinyobjloader, Assimp, Highway, libjpeg-turbo "
                        "and others. The fonts are Inter "
                        "and Font Awesome. The world map is drawn from Natural Earth's outlines.",
                        {{"Close", {}}}};
}

}  // namespace texwrap
