#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "core/text.hpp"
#include "io/write_file.hpp"
#include "platform/files.hpp"
#include "scene/opening.hpp"
#include "scene/parameters.hpp"
#include "scene/scene_file.hpp"

namespace texwrap {
namespace {

/// TOML's strings hold only UTF-8.
std::string string_text(std::string_view text) {
    if (readable(text) != text) return fmt::format("{{bytes = {}}}", string_text(percent_encoded(text)));
    std::ostringstream out;
    out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::string relative_source(const std::string& source, const std::filesystem::path& folder) {
    if (source.starts_with(builtin_prefix)) return source;
    const std::string path = to_utf8(os::way_from(folder, from_utf8(source)));
    if (path.empty()) return source;
    return path.starts_with(builtin_prefix) ? "./" + path : path;
}

std::string value_text(const Parameter& parameter, const Setting& setting,
                       const std::filesystem::path& folder) {
    Names items;
    switch (parameter.kind) {
        case Kind::flag: return std::get<bool>(setting) ? "true" : "false";
        case Kind::choice: return string_text(std::get<std::string>(setting));
        case Kind::file: return string_text(relative_source(std::get<std::string>(setting), folder));
        case Kind::numbers:
            for (const double number : std::get<Numbers>(setting)) {
                items.push_back(number_text(parameter, number));
                // TOML's whole numbers have no negative zero.
                if (items.back() == "-0") items.back() += ".0";
            }
            if (parameter.count == 1) return items.front();
            break;
        case Kind::names:
            for (const std::string_view name : std::get<Names>(setting)) items.push_back(string_text(name));
            break;
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

/// Every fitted value, and the others that differ from their defaults.
std::string table_text(const Scene& scene, Scope scope, std::size_t wrap,
                       const std::filesystem::path& folder) {
    std::string text;
    Names fitted;
    for (const Parameter& parameter : parameters()) {
        if (parameter.scope != scope) continue;
        const Setting setting = parameter.get(scene, wrap);
        if (parameter.fitted ? scene.wraps[wrap].unfitted.contains(*parameter.fitted)
                             : is_default(scene, wrap, parameter)) {
            continue;
        }
        text += fmt::format("{} = {}\n", parameter.key, value_text(parameter, setting, folder));
        if (parameter.fitted && !scene.wraps[wrap].given.contains(*parameter.fitted)) {
            fitted.push_back(string_text(parameter.key));
        }
    }
    return fitted.empty() ? text : fmt::format("{}fitted = [{}]\n", text, fmt::join(fitted, ", "));
}

}  // namespace

std::string scene_text(const Scene& scene, const std::filesystem::path& folder) {
    std::string text =
        fmt::format("version = {}\n{}", scene_version, table_text(scene, Scope::scene, 0, folder));
    for (std::size_t wrap = 0; wrap < scene.wraps.size(); ++wrap) {
        text += "\n[[wrap]]\n" + table_text(scene, Scope::wrap, wrap, folder);
    }
    const std::string view = table_text(scene, Scope::view, 0, folder);
    return view.empty() ? text : text + "\n[view]\n" + view;
}

void save_scene(const Scene& scene, const std::filesystem::path& path) {
    const std::string text = scene_text(scene, from_utf8(resolve_source(to_utf8(path), {})).parent_path());
    try {
        parse_scene_file(text, path);
    } catch (const Error& error) {
        // Such as for one that is too long.
        throw Error(
            fmt::format("the scene was not saved, because it would not open again: {}", error.what()));
    }
    write_file(path, text, {.inputs = input_files(scene)});
}

}  // namespace texwrap
