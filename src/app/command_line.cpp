#include "app/command_line.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/manual.hpp"
#include "app/reports.hpp"
#include "app/terminal.hpp"
#include "core/lists.hpp"
#include "core/text.hpp"
#include "platform/files.hpp"

namespace texwrap {
namespace {

constexpr std::string_view next_wrap = "--and";

/// Gives each use of the option to `take`, in the order of the command line.
void add_option(CLI::App& app, const Parameter& form, const std::function<void(const Setting&)>& take) {
    const std::string name = fmt::format("--{}", form.key);
    if (form.kind == Kind::flag) {
        app.add_flag_function(fmt::format("{},!--no-{}", name, form.key),
                              [take](std::int64_t count) { take(count > 0); })
            ->trigger_on_parse();
        return;
    }
    const auto parse = [&form, name, take](const std::string& text) {
        const std::optional<Setting> setting = parse_setting(form, text);
        if (!setting) {
            throw CLI::ValidationError(
                fmt::format("{} takes {}, not \"{}\"", name, allowed_text(form), text));
        }
        take(*setting);
    };
    app.add_option_function<std::string>(name, parse)->trigger_on_parse();
}

void add_wrap_options(CLI::App& app, WrapRequest& wrap) {
    for (const Parameter& parameter : parameters()) {
        if (!is_option(parameter)) continue;
        add_option(app, parameter, [&parameter, &wrap](const Setting& setting) {
            if (parameter.kind != Kind::names) return void(wrap.settings.emplace_back(&parameter, setting));
            // Each use adds a name to the list.
            auto list = std::ranges::find_if(wrap.settings,
                                             [&](const auto& each) { return each.first == &parameter; });
            if (list == wrap.settings.end()) list = wrap.settings.emplace(list, &parameter, Names());
            std::get<Names>(list->second).push_back(std::get<std::string>(setting));
        });
    }
    for (const PlacingOption& option : placing_options()) {
        add_option(app, option.form, [&option, &wrap](const Setting& setting) {
            if (setting != Setting(false)) wrap.placings.emplace_back(&option, setting);
        });
    }
    app.add_option_function<std::string>("--create-wrap",
                                         [&wrap](const std::string& text) { wrap.create_wrap = text; });
}

glm::ivec2 parse_size(std::string text) {
    constexpr double largest_side = 16384;
    std::ranges::replace(text, 'x', ',');
    const std::optional<Setting> sides = parse_setting({.kind = Kind::numbers, .count = 2}, text);
    if (!sides) throw CLI::ValidationError("--size takes WIDTHxHEIGHT, such as 1280x800");
    check_setting(
        {.key = "size", .least = 1, .most = largest_side, .kind = Kind::numbers, .count = 2, .whole = true},
        *sides);
    return {std::get<Numbers>(*sides)[0], std::get<Numbers>(*sides)[1]};
}

void add_command_options(CLI::App& app, Request& request) {
    const Command command = request.command;
    if (command == Command::export_mesh || command == Command::render) {
        app.add_option("-o,--output", request.output);
    }
    if (command == Command::window || command == Command::render) {
        app.add_option_function<std::string>(
            "--size", [&request](const std::string& text) { request.size = parse_size(text); });
    }
    if (command != Command::lessons) {
        app.add_option_function<std::string>("--allow-folder",
                                             [&request](const std::string& folder) {
                                                 request.allowed_folders.push_back(from_utf8(folder));
                                             })
            ->trigger_on_parse();
    }
    if (command == Command::check || command == Command::info) app.add_flag("--json", request.json);
    if (command != Command::check) return;
    const auto add_faults = [&request](std::string list) {
        std::ranges::replace(list, '_', '-');  // As the JSON spells them.
        for (const std::string& name : CLI::detail::split(list, ',')) {
            if (!contains(fault_names, name)) {
                throw CLI::ValidationError(
                    fmt::format("--fail-on takes {}, not \"{}\"", fmt::join(fault_names, ", "), name));
            }
            request.fail_on.push_back(name);
        }
    };
    app.add_option_function<std::string>("--fail-on", add_faults)->trigger_on_parse();
}

[[noreturn]] void refuse_option(const CLI::App& app, const std::string& word) {
    std::vector<std::string_view> known;
    for (const CLI::Option* option : app.get_options()) {
        known.insert(known.end(), option->get_lnames().begin(), option->get_lnames().end());
    }
    const std::string name = word.substr(0, word.find('='));
    const std::string_view letters =
        std::string_view(name).substr(std::min(name.size(), name.find_first_not_of('-')));
    throw CLI::ValidationError(fmt::format("this command has no option {}; the nearest is --{}", name,
                                           nearest_word(letters, known)));
}

void parse_group(Names words, Request& request) {
    WrapRequest& wrap = request.wraps.emplace_back();
    CLI::App app;
    // A word that starts with a slash is a path on every system.
    app.allow_windows_style_options(false);
    app.set_help_flag("-h,--help");
    app.set_version_flag("--version", "");
    app.allow_extras();
    if (request.command != Command::lessons) app.add_option("FILE", wrap.files);
    if (request.command != Command::info && request.command != Command::lessons) add_wrap_options(app, wrap);
    add_command_options(app, request);
    // Alone, --bake means an atlas.
    for (std::size_t at = 0; at < words.size() && words[at] != "--"; ++at) {
        if (words[at] == "--bake" &&
            (at + 1 == words.size() || !contains(find_parameter("bake")->choices, words[at + 1])))
            words[at] += "=texture";
    }
    std::ranges::reverse(words);
    app.parse(words);
    for (const std::string& word : app.remaining()) {
        if (word != "--") refuse_option(app, word);
    }
}

void require(bool condition, const char* complaint) {
    if (!condition) throw CLI::ValidationError(complaint);
}

/// A first word of letters alone that names no file was meant as a command.
void refuse_unknown_command(const std::string& word) {
    if (word.empty() || word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos ||
        os::is_there(word)) {
        return;
    }
    if (word == "help") throw CLI::CallForHelp();
    std::vector<std::string_view> names;
    for (const CommandForm& form : std::span(command_forms).subspan(1)) names.push_back(form.name);
    throw CLI::ValidationError(fmt::format("there is no command or file \"{}\"; the nearest command is {}",
                                           word, nearest_word(word, names)));
}

Request parse(std::span<const std::string> words) {
    Request request;
    for (const CommandForm& form : command_forms) {
        if (words.empty() || form.name.empty() || words.front() != form.name) continue;
        request.command = form.command;
        words = words.subspan(1);
        break;
    }
    if (request.command == Command::window && !words.empty()) refuse_unknown_command(words.front());
    for (auto start = words.begin();;) {
        const auto end = std::find(start, words.end(), next_wrap);
        parse_group({start, end}, request);
        if (end == words.end()) break;
        start = end + 1;
    }
    const Command command = request.command;
    const Names& files = request.wraps.front().files;
    require(!request.output.empty() || (command != Command::export_mesh && command != Command::render),
            "name the file to write with -o");
    require(!files.empty() || (command != Command::export_mesh && command != Command::check),
            "name a mesh or a scene to work on");
    require(command != Command::info || (files.size() == 1 && request.wraps.size() == 1),
            "info takes one file");
    return request;
}

}  // namespace

std::variant<Request, ExitStatus> parse_command_line(const std::vector<std::string>& arguments) {
    if (arguments.size() == 2 && arguments[0] == "--describe") {
        const std::optional<std::string> text = describe_options(arguments[1]);
        fmt::print("{}", text.value_or(""));
        return text ? exit_done : exit_wrong_usage;
    }
    try {
        return parse(arguments);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", help_text());
    } catch (const CLI::CallForVersion&) {
        fmt::print("texwrap {}\n", TEXWRAP_VERSION);
    } catch (const CLI::ParseError& error) {
        print_message(error.what());
        fmt::print(stderr, "See \"texwrap --help\".\n");
        return exit_wrong_usage;
    }
    return exit_done;
}

}  // namespace texwrap
