#pragma once

#include <optional>
#include <variant>

#include "editor/editor.hpp"
#include "ui/file_browser.hpp"

namespace texwrap {

/// The modal dialogs, one at a time, and the steps that chain them.
class Dialogs {
public:
    using Then = std::function<void()>;

    explicit Dialogs(Editor& editor) : editor_(editor) {}

    void draw(Widgets& widgets, bool escape_pressed);
    bool is_open() const { return current_.index() != 0; }

    void browse_to_open(std::vector<std::string_view> extensions, int slot = main_slot);
    /// Asks first where a scene file would replace unsaved changes.
    void open(const std::vector<std::string>& sources, int slot = main_slot,
              const std::optional<Drop>& drop = {});
    /// What the page's own dialog gave.
    void take_picked(const std::vector<std::string>& paths) { open(paths, picking_for_); }
    /// `then` runs only once the scene is saved.
    void save(const Then& then = {});
    void save_as(const Then& then = {});
    /// `ending` follows the stem in the name that is offered.
    void export_as(const std::string& ending);
    /// Runs `then` at once, or after the user has saved or given up the changes.
    void with_changes_settled(const Then& then);
    void offer_lost_work();
    void paste_create_wrap();
    void show_keys() { current_ = KeyTable(); }
    void show_about();

private:
    struct Answer {
        std::string label;
        Then then;
    };
    struct Question {
        std::string title;
        std::string text;
        /// The last is the main one.
        std::vector<Answer> answers;
    };
    struct CallForm {
        std::string text;
        std::string problem;
    };
    struct KeyTable {};

    void browse(FileBrowser::Request request);
    /// Asks if the file exists, and refuses one of the scene's inputs. `more` ends the question.
    void confirm_replacing(const std::filesystem::path& file, const std::string& more, const Then& then);
    /// Asks for the unit, if a template needs one, and then runs `then`.
    void with_unit_known(const Then& then);
    /// The name of the scene's file or else of its mesh, without folder or extension.
    std::string stem() const;

    // Each gives what to do once the dialog has closed, or nothing while it stays open.
    std::optional<Then> draw_body(Widgets& widgets, FileBrowser& browser);
    std::optional<Then> draw_body(Widgets& widgets, CallForm& form);
    static std::optional<Then> draw_body(Widgets& widgets, const Question& question);
    static std::optional<Then> draw_body(Widgets& widgets, KeyTable table);

    Editor& editor_;
    std::variant<std::monostate, FileBrowser, Question, CallForm, KeyTable> current_;
    std::filesystem::path last_folder_;
    /// The slot that the page's own dialog was opened for.
    int picking_for_ = main_slot;
};

}  // namespace texwrap
