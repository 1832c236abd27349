#include "app/manual.hpp"

#include <fmt/format.h>

#include "app/reports.hpp"
#include "scene/sources.hpp"

namespace texwrap {
namespace {

constexpr std::string_view summary = "shows how a bitmap is wrapped onto a 3D mesh";
constexpr std::string_view about_files =
    "A FILE is a mesh, a bitmap, a scene (.texwrap), builtin:NAME or lesson:NAME, in any order. A value that "
    "you give is "
    "used exactly; every other is fitted to the mesh. A switch is turned off with --no-NAME.";
constexpr std::string_view about_status =
    "Exit status: 0 done, 1 a file or value is bad, 2 wrong usage, 3 --fail-on found something.";

struct Group {
    std::string_view title;
    std::vector<Parameter> options;
};

std::vector<Group> groups() {
    const auto text = [](std::string_view key, std::string_view value, std::string_view help) {
        return Parameter{.key = key, .help = help, .components = value, .kind = Kind::numbers};
    };
    std::vector<Group> all{
        {"Commands",
         {{.key = "output", .help = "The file to write; also -o.", .kind = Kind::file},
          text("size", "WxH", "The size of the rendered picture or of the window. The default is 1280x800."),
          {.key = "json", .help = "Prints JSON."},
          text("allow-folder", "FOLDER",
               "Lets a mesh name files in or below this folder, besides its own. Give it once for each."),
          {.key = "fail-on",
           .help = "Exits with 3 if any of these, with commas between them, is found.",
           .choices = {fault_names.begin(), fault_names.end()},
           .kind = Kind::choice},
          text("create-wrap", "TEXT",
               "Takes the type, the frame and the 13 values from the text of a CreateWrap call."),
          {.key = "and",
           .help = "Starts another wrap, over the earlier ones. The bitmaps and options after it are that "
                   "wrap's. With --wrap, they go to one of the scene's instead."}}},
        {"The scene"},
        {"A wrap"},
        {"The view"},
        {"Placing, after fitting and in the order given"}};
    for (const Parameter& parameter : parameters()) {
        if (is_option(parameter)) all[1 + static_cast<int>(parameter.scope)].options.push_back(parameter);
    }
    for (const PlacingOption& option : placing_options()) all.back().options.push_back(option.form);
    return all;
}

/// Empty where there is none worth stating.
std::string default_text(const Parameter& parameter) {
    if (parameter.fitted) return *parameter.fitted == Value::type ? std::string(auto_type) : "fitted";
    if (!parameter.get) return "";
    const Setting setting = parameter.get(Scene(), 0);
    if (const auto* numbers = std::get_if<Numbers>(&setting)) return numbers_text(parameter, *numbers);
    if (const auto* text = std::get_if<std::string>(&setting)) return *text;
    return setting == Setting(true) ? "on" : "";
}

std::string help_with_default(const Parameter& option) {
    const std::string usual = default_text(option);
    return usual.empty() ? std::string(option.help) : fmt::format("{} Default: {}.", option.help, usual);
}

/// Broken at spaces into lines of at most 100 letters. `first_indent` goes before the first, spaces before
/// the rest.
std::string paragraph(std::string_view text, const std::string& first_indent) {
    const std::size_t room = 100 - first_indent.size();
    std::string lines;
    while (!text.empty()) {
        const std::size_t end =
            text.size() <= room ? text.size() : std::min(text.rfind(' ', room), text.size());
        lines += fmt::format("{}{}\n", lines.empty() ? first_indent : std::string(first_indent.size(), ' '),
                             text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

std::string usage_of(const CommandForm& form) {
    return fmt::format("texwrap {}{}{}", form.name, form.name.empty() || form.arguments.empty() ? "" : " ",
                       form.arguments);
}

std::string markdown() {
    std::string text;
    for (const Group& group : groups()) {
        text += fmt::format("\n### {}\n\n| Option | Value | Default | Meaning |\n| --- | --- | --- | --- |\n",
                            group.title);
        for (const Parameter& option : group.options) {
            text += fmt::format("| `--{}` | {} | {} | {} |\n", option.key, allowed_text(option),
                                default_text(option), option.help);
        }
    }
    return text;
}

std::string man_page() {
    const auto roff = [](std::string_view plain) {
        std::string escaped = "\\&";
        for (const char letter : plain) escaped += letter == '-' ? "\\-" : std::string(1, letter);
        return escaped;
    };
    std::string text =
        fmt::format(".TH TEXWRAP 1 \"\" \"texwrap {}\"\n.SH NAME\ntexwrap \\- {}\n.SH SYNOPSIS\n",
                    TEXWRAP_VERSION, summary);
    for (const CommandForm& form : command_forms) {
        text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(usage_of(form)), roff(form.help));
    }
    text += fmt::format(".SH DESCRIPTION\n{}\n.PP\n{}\n.SH OPTIONS\n", roff(about_files), roff(about_status));
    for (const Group& group : groups()) {
        text += fmt::format(".SS {}\n", group.title);
        for (const Parameter& option : group.options) {
            text += fmt::format(".TP\n\\fB\\-\\-{}\\fR {}\n{}\n", roff(option.key),
                                roff(allowed_text(option)), roff(help_with_default(option)));
        }
    }
    return text;
}

std::string bash_completion() {
    std::string cases;
    std::string words = "--help --version";
    for (const Group& group : groups()) {
        for (const Parameter& option : group.options) {
            words += fmt::format(" --{}", option.key);
            if (!option.choices.empty()) {
                cases += fmt::format("        --{}) words=\"{}\" ;;\n", option.key,
                                     fmt::join(option.choices, " "));
            }
        }
    }
    Names commands;
    for (const CommandForm& form : command_forms) commands.emplace_back(form.name);
    Names lesson_names;
    for (const LessonEntry& lesson : lessons()) lesson_names.emplace_back(lesson.name);
    return fmt::format(R"(# shellcheck shell=bash
_texwrap() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words=""
    # Bash splits words at : and =.
    if [[ $word == [:=] ]]; then word=""; elif [[ $before == [:=] ]]; then before=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
    case $before in
{}        builtin) words="{} {}" ;;
        lesson) words="{}" ;;
        *) if [[ $word == -* ]]; then words="{}"; elif ((COMP_CWORD == 1)) && [[ $word ]]; then words="{}"; fi ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _texwrap texwrap
)",
                       cases, fmt::join(builtin_names(SourceKind::mesh), " "),
                       fmt::join(builtin_names(SourceKind::bitmap), " "), fmt::join(lesson_names, " "), words,
                       fmt::join(commands, " "));
}

}  // namespace

bool is_option(const Parameter& parameter) {
    return parameter.key != "mesh" && parameter.key != "bitmap";
}

std::string help_text() {
    constexpr std::size_t column = 30;
    std::string text = fmt::format("texwrap {}.\n\n", summary);
    for (const CommandForm& form : command_forms) {
        text += fmt::format("  {}\n      {}\n", usage_of(form), form.help);
    }
    text += "\n" + paragraph(about_files, "") + paragraph(about_status, "");
    for (const Group& group : groups()) {
        text += fmt::format("\n{}:\n", group.title);
        for (const Parameter& option : group.options) {
            const bool lists_choices = option.kind == Kind::choice;
            const std::string head =
                fmt::format("  --{} {}", option.key, lists_choices ? "NAME" : allowed_text(option));
            text += paragraph((lists_choices ? allowed_text(option) + ". " : "") + help_with_default(option),
                              fmt::format("{:{}} ", head, column));
        }
    }
    return text;
}

std::optional<std::string> describe_options(std::string_view form) {
    if (form == "markdown") return markdown();
    if (form == "man") return man_page();
    if (form == "bash") return bash_completion();
    return {};
}

}  // namespace texwrap
