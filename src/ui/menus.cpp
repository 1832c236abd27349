#include <texwrap/create_wrap.hpp>
#include <texwrap/placing.hpp>

#include "core/text.hpp"
#include "editor/commands.hpp"
#include "editor/labelling.hpp"
#include "editor/sharing.hpp"
#include "ui/actions.hpp"

namespace texwrap {
namespace {

using Level = Message::Level;
using Step = std::function<Wrap(const Wrap&, const Target&)>;

Action menu(std::string label, std::vector<Action> children) {
    return {.label = std::move(label), .children = std::move(children)};
}

class MenuMaker {
public:
    explicit MenuMaker(Workspace& workspace)
        : space_(workspace), editor_(workspace.editor), dialogs_(workspace.dialogs) {}

    Action file() const;
    Action edit() const;
    Action wrap() const;
    Action view() const;
    Action lesson_list() const;
    Action help() const;

private:
    Action editing(std::string label, const std::function<void(Scene&)>& change, std::string help,
                   KeyPress key = {}) const {
        return {std::move(label), [&editor = editor_, change] { editor.edit(change); }, key, std::move(help)};
    }
    Action placing(std::string label, const Step& step, std::string help) const {
        return editing(
            std::move(label), [step](Scene& scene) { place_with(scene, step); }, std::move(help));
    }
    Action viewing(std::string label, const std::function<void(View&)>& change, KeyPress key,
                   std::string help) const {
        return {std::move(label), [&editor = editor_, change] { change(editor.view()); }, key,
                std::move(help)};
    }
    Action opening(std::string label, const std::string& source, std::string help = "") const {
        return {
            std::move(label), [&dialogs = dialogs_, source] { dialogs.open({source}); }, {}, std::move(help)};
    }
    /// Gives a row of the parameter table this value, and is checked while it has it.
    Action setting(std::string label, std::string_view key, const Setting& value,
                   KeyPress shortcut = {}) const;
    Action toggle(std::string_view key, KeyPress shortcut = {}) const;
    Action choices(std::string_view key) const;
    Action tool(std::string label, Tool tool, int key, std::string help) const;
    Action samples(std::string label, SourceKind kind) const;
    std::vector<Action> alignments() const;
    std::function<void()> copying(std::string (*text_of)(const Scene&, Notices&)) const;

    Workspace& space_;
    Editor& editor_;
    Dialogs& dialogs_;
};

Action MenuMaker::setting(std::string label, std::string_view key, const Setting& value,
                          KeyPress shortcut) const {
    const Parameter& parameter = *find_parameter(key);
    Action action = editing(
        std::move(label), [&parameter, value](Scene& scene) { set_value(scene, parameter, value); }, "",
        shortcut);
    action.is_checked = parameter.get(editor_.scene(), editor_.scene().current_index()) == value;
    return action;
}

Action MenuMaker::toggle(std::string_view key, KeyPress shortcut) const {
    const Parameter& parameter = *find_parameter(key);
    const bool is_on = std::get<bool>(parameter.get(editor_.scene(), editor_.scene().current_index()));
    Action action = setting(std::string(parameter.label), key, !is_on, shortcut);
    action.is_checked = is_on;
    action.help = parameter.help;
    return action;
}

Action MenuMaker::choices(std::string_view key) const {
    Action action = menu(std::string(find_parameter(key)->label), {});
    for (const std::string_view choice : find_parameter(key)->choices) {
        action.children.push_back(setting(std::string(choice), key, std::string(choice)));
    }
    return action;
}

Action MenuMaker::tool(std::string label, Tool tool, int key, std::string help) const {
    return {std::move(label),
            [&space = space_, tool] { space.choose_tool(tool); },
            {key},
            std::move(help),
            space_.tool == tool};
}

Action MenuMaker::samples(std::string label, SourceKind kind) const {
    static const std::map<SourceKind, Names> names{{SourceKind::mesh, builtin_names(SourceKind::mesh)},
                                                   {SourceKind::bitmap, builtin_names(SourceKind::bitmap)}};
    Action action = menu(std::move(label), {});
    for (const std::string& name : names.at(kind)) {
        action.children.push_back(opening(name, std::string(builtin_prefix) + name));
    }
    return action;
}

Action MenuMaker::file() const {
    Action recent = menu("Open recent", {});
    for (const std::string& source : editor_.recent_files()) {
        recent.children.push_back(opening(display_name(source), source, source));
    }
    const auto browse = [&dialogs = dialogs_] {
        std::vector<std::string_view> extensions{scene_extension};
        for (const auto some : {mesh_extensions(), image_extensions()}) {
            extensions.insert(extensions.end(), some.begin(), some.end());
        }
        dialogs.browse_to_open(extensions);
    };
    Action exporting{"Export...",
                     [&dialogs = dialogs_] { dialogs.export_as("-wrapped.glb"); },
                     {'E', true},
                     "Writes the wrapped mesh as .glb, .gltf, .obj, .3mf, .x or .ply, or its labels as a "
                     ".pdf or .svg template."};
    exporting.is_enabled = editor_.scene().mesh.data != nullptr;
    Action printing{"Export a template...",
                    [&dialogs = dialogs_] { dialogs.export_as("-label.pdf"); },
                    {},
                    "Writes the labels flat and at true size, with cut line and bleed, as .pdf or .svg."};
    printing.is_enabled = exporting.is_enabled && has_labels(editor_.scene());
    Action file =
        menu("File", {{"Open...",
                       browse,
                       {'O', true},
                       "A mesh, a bitmap or a scene. You can also drop files on the window."},
                      recent,
                      samples("Sample meshes", SourceKind::mesh),
                      samples("Sample bitmaps", SourceKind::bitmap),
                      {},
                      {"Save scene", [&dialogs = dialogs_] { dialogs.save(); }, {'S', true}},
                      {"Save scene as...", [&dialogs = dialogs_] { dialogs.save_as(); }, {'S', true, true}},
                      exporting,
                      printing,
                      {}});
    const auto as_link = [](const Scene& scene, Notices&) { return os::page()->address() + link_to(scene); };
    file.children.push_back(
        os::page() != nullptr ? Action{"Copy link",
                                       copying(as_link),
                                       {},
                                       "A link that opens this scene, if it is made of the built-in samples."}
                              : Action{"Quit", [&space = space_] { space.ask_to_quit(); }, {'Q', true}});
    return file;
}

std::function<void()> MenuMaker::copying(std::string (*text_of)(const Scene&, Notices&)) const {
    return [&editor = editor_, text_of] {
        Notices notices;
        const std::string failure =
            failure_of([&] { ImGui::SetClipboardText(text_of(editor.scene(), notices).c_str()); });
        editor.say(failure.empty() ? Level::news : Level::error,
                   failure.empty() ? "Copied to the clipboard" : failure);
        for (const std::string& notice : notices) editor.say(Level::notice, notice);
    };
}

Action MenuMaker::edit() const {
    const auto as_call = [](const Scene& scene, Notices& notices) {
        return format_create_wrap(scene.current().wrap, &notices);
    };
    const auto as_command = [](const Scene& scene, Notices&) {
        const std::string command = export_command(
            scene, "./" + to_utf8(from_utf8(display_name(scene.mesh.source)).stem()) + "-wrapped.glb");
        return os::page() != nullptr ? os::page()->without_folders(command) : command;
    };
    return menu(
        "Edit",
        {{"Undo",
          [&editor = editor_] { editor.undo(); },
          {'Z', true},
          "",
          false,
          editor_.history().can_undo()},
         {"Redo",
          [&editor = editor_] { editor.redo(); },
          {'Z', true, true},
          "",
          false,
          editor_.history().can_redo()},
         {},
         {"Paste CreateWrap call...", [&dialogs = dialogs_] { dialogs.paste_create_wrap(); }, {'V', true}},
         {"Copy as CreateWrap call", copying(as_call), {'C', true}},
         {"Copy as command line",
          copying(as_command),
          {'C', true, true},
          "A texwrap command that gives the same export."}});
}

std::vector<Action> MenuMaker::alignments() const {
    std::vector<Action> actions;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string name(1, "xyz"[axis]);
        actions.push_back(placing(
            "Align to " + name,
            [axis](const Wrap& wrap, const Target& target) {
                const glm::vec3 along = glm::mat3(1)[axis];
                const bool is_there =
                    glm::dot(project(wrap, *target.mesh, target.pose).basis * along, {0, 0, 1}) > 0.9999F;
                return aligned(wrap, is_there ? glm::vec3(0) - along : along, {}, target);
            },
            "Points the projector along the mesh's " + name + " axis. Again turns it round."));
    }
    actions.push_back(placing("Align to view", aligned_to_view,
                              "Turns the projector so that you see the picture straight on."));
    return actions;
}

Action MenuMaker::wrap() const {
    const auto flip = [](glm::bvec2 axes) {
        return [axes](const Wrap& wrap, const Target&) { return flipped(wrap, axes); };
    };
    Action remove = editing("Remove this wrap", remove_wrap, "");
    remove.is_enabled = editor_.scene().wraps.size() > 1;
    const auto labelling = [&space = space_] {
        space.choose_tool(Tool::place);
        space.editor.edit(add_label);
    };
    return menu(
        "Wrap",
        {editing("Fit", fit_all, "Fits every value to the mesh, for one upright picture of this type.",
                 {'F'}),
         editing("Auto", fit_auto, "Picks the type that suits the surface, and fits it.", {'A'}),
         {},
         menu("Tool", {tool("Look", Tool::look, 'V',
                            "Drag to orbit, drag with the right button to pan, and scroll to zoom."),
                       tool("Move", Tool::move, 'M', "Drag the handles to move the projector."),
                       tool("Turn", Tool::turn, 'R', "Drag the rings to turn the projector."),
                       tool("Scale", Tool::scale, 'S',
                            "Drag the handles to size the picture. The middle one keeps its shape."),
                       tool("Place", Tool::place, 'P',
                            "Click or drag on the object to put the picture there. A label has handles that "
                            "size and turn it."),
                       {},
                       {"Snap",
                        [&space = space_] { space.snaps = !space.snaps; },
                        {},
                        "Drags go in round steps. Holding Ctrl does the opposite for one drag.",
                        space_.snaps}}),
         menu("Align", alignments()),
         placing("Centre", centered, "Moves the projector to the middle of the object."),
         placing("Keep aspect", with_bitmap_aspect,
                 "Changes the picture's height so that it has the bitmap's shape."),
         placing(
             "Whole repeats", [](const Wrap& wrap, const Target&) { return with_whole_repeats(wrap); },
             "Rounds the scale so that the picture meets itself at the seam."),
         placing("Flip u", flip({true, false}), "Mirrors the picture from left to right."),
         placing("Flip v", flip({false, true}), "Mirrors the picture from top to bottom."),
         placing(
             "Quarter turn",
             [](const Wrap& wrap, const Target& target) { return quarter_turned(wrap, 1, target); },
             "Turns the projector a quarter about its direction."),
         {},
         editing("Add a wrap", add_wrap, "Another wrap over this one, for some of the parts."),
         {"Add a label",
          labelling,
          {},
          "One copy of another picture, on the side in view and over the wraps so far."},
         remove});
}

Action MenuMaker::view() const {
    const View& now = editor_.scene().view;
    const auto mode = [&](const char* label, const char* choice, int key) {
        return setting(label, "view", std::string(choice), {key});
    };
    Action background = setting("Hide the background", "background",
                                Numbers{now.background == 0 ? View().background : 0}, {'B'});
    background.is_checked = now.background == 0;
    return menu("View",
                {viewing("Halt or step", halt_or_step, {key_space},
                         "Halts the object. Once it is halted, steps it on."),
                 viewing(
                     "Step back", [](View& view) { step_by(view, -1); }, {key_backspace}, ""),
                 viewing(
                     "Go", [](View& view) { view.turning = true; }, {key_enter}, "Lets the object turn."),
                 viewing(
                     "Larger", [](View& view) { scale_object(view, 1.1F); }, {key_plus},
                     "Draws the object larger. Its coordinates stay."),
                 viewing(
                     "Smaller", [](View& view) { scale_object(view, 0.9F); }, {key_minus},
                     "Draws the object smaller. Its coordinates stay."),
                 viewing("Reset view", reset_view, {key_home}, "Shows the object from the front, at step 0."),
                 {},
                 mode("Object", "scene", '1'),
                 mode(".bmp beside .ppm", "compare", '2'),
                 mode("UV layout", "uv", '3'),
                 mode("Shapes and sources", "grid", '4'),
                 {"Inspector",
                  [&space = space_] { space.shows_inspector = !space.shows_inspector; },
                  {'I'},
                  "The UV layout, the probe and the findings.",
                  space_.shows_inspector},
                 {},
                 toggle("gizmo", {'G'}),
                 toggle("wireframe", {'W'}),
                 background,
                 toggle("solid"),
                 toggle("per-pixel"),
                 toggle("mipmap-tint"),
                 choices("overlay"),
                 choices("effect"),
                 choices("rows")});
}

Action MenuMaker::lesson_list() const {
    Action action = menu("Lessons", {});
    for (const LessonEntry& lesson : lessons()) {
        action.children.push_back(
            opening(lesson.file.title, std::string(lesson_prefix) + std::string(lesson.name)));
    }
    return action;
}

Action MenuMaker::help() const {
    return menu("Help", {{"Keys and mouse", [&dialogs = dialogs_] { dialogs.show_keys(); }, {key_f1}},
                         {"About texwrap", [&dialogs = dialogs_] { dialogs.show_about(); }}});
}

}  // namespace

std::vector<Action> menus_of(Workspace& workspace) {
    const MenuMaker maker(workspace);
    return {maker.file(), maker.edit(), maker.wrap(), maker.view(), maker.lesson_list(), maker.help()};
}

}  // namespace texwrap
