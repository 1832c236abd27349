#include "io/read/companions.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "io/read/words.hpp"
#include "io/text.hpp"

namespace texwrap::read {
namespace {

namespace fs = std::filesystem;

std::string_view unquoted(std::string_view name) {
    name = trimmed(name);
    const bool in_quotes = name.size() >= 2 && name.front() == '"' && name.back() == '"';
    return in_quotes ? name.substr(1, name.size() - 2) : name;
}

std::vector<std::string> path_steps(std::string_view name) {
    std::vector<std::string> steps;
    while (!name.empty()) {
        const std::string_view step = name.substr(0, name.find_first_of("/\\"));
        if (!step.empty() && step != ".") steps.emplace_back(step);
        name.remove_prefix(std::min(name.size(), step.size() + 1));
    }
    return steps;
}

template <class Load>
ImagePtr load_or_notice(Source& source, const Load& load) {
    source.poll();
    try {
        return std::make_shared<const Image>(load());
    } catch (const Error& error) {
        source.notice(fmt::format("a texture was left out: {}", error.what()));
        return nullptr;
    }
}

}  // namespace

std::optional<fs::path> Companions::follow(fs::path from, std::span<const std::string> steps) {
    std::error_code error;
    for (const std::string& step : steps) {
        if (fs::exists(from / from_utf8(step), error)) {
            from /= from_utf8(step);
            continue;
        }
        const auto [listing, is_new] = listings_.try_emplace(from);
        if (is_new) {
            for (fs::directory_iterator entry(from / ".", error), end; !error && entry != end;
                 entry.increment(error)) {
                const fs::path name = entry->path().filename();
                fs::path& known = listing->second[lower_case(to_utf8(name))];
                known = std::max(known, name);
            }
        }
        const auto match = listing->second.find(lower_case(step));
        if (match == listing->second.end()) return std::nullopt;
        from /= match->second;
    }
    return fs::is_regular_file(from, error) ? std::optional(from) : std::nullopt;
}

std::optional<fs::path> Companions::search(std::string_view name, const fs::path& from, bool may_leave) {
    constexpr std::size_t longest_name = 1024;
    constexpr std::size_t most_steps = 40;
    name = unquoted(name);
    if (name.starts_with("file://")) name.remove_prefix(7);
    const fs::path start = from.empty() ? fs::path(".") : from;
    for (const std::string& spelling : {percent_decoded(name), std::string(name)}) {
        if (spelling.size() > longest_name || spelling.find('\0') != std::string::npos) continue;
        std::vector<std::string> steps = path_steps(spelling);
        if (!may_leave) std::erase(steps, "..");
        if (steps.empty() || steps.size() > most_steps) continue;
        auto found = may_leave && spelling.front() == '/' ? follow("/", steps) : std::nullopt;
        for (std::size_t dropped = 0; !found && dropped < steps.size(); ++dropped) {
            found = follow(start, std::span(steps).subspan(dropped));
        }
        if (!found) found = follow(start, std::vector<std::string>{"textures", steps.back()});
        if (found) return found;
    }
    return std::nullopt;
}

ImagePtr Companions::texture(std::string_view name, const fs::path& from) {
    if (unquoted(name).empty()) return nullptr;
    auto path = from.empty() ? std::nullopt : search(name, from, true);
    if (!path) path = find(name);
    if (!path) {
        source_.notice(fmt::format("the texture {} was not found", quoted_text(unquoted(name))));
        return nullptr;
    }
    std::error_code ignored;
    const auto [entry, is_new] = textures_.try_emplace(fs::canonical(*path, ignored));
    if (is_new) {
        // Listed even if it proves bad, so that no export overwrites it.
        source_.log().files.push_back(*path);
        entry->second = load_or_notice(source_, [&] { return load_image(*path); });
    }
    return entry->second;
}

ImagePtr Companions::embedded_texture(Bytes bytes, std::string_view name) {
    const std::vector<std::string> steps = path_steps(name.substr(0, 1024));
    return load_or_notice(
        source_, [&] { return decode_image(bytes, from_utf8(steps.empty() ? "texture" : steps.back())); });
}

std::string percent_decoded(std::string_view uri) {
    std::string decoded;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        std::uint8_t byte = 0;
        const char* const digits = uri.data() + at + 1;
        const bool escaped = uri[at] == '%' && at + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escaped ? static_cast<char>(byte) : uri[at];
        if (escaped) at += 2;
    }
    return decoded;
}

}  // namespace texwrap::read
