#include "io/read/companions.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "io/read/words.hpp"
#include "platform/files.hpp"

namespace texwrap::read {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 2> texture_folders{"textures", "maps"};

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

/// A folder, and the steps from it to a file.
using Way = std::pair<fs::path, std::vector<std::string>>;

/// Where a name may lead from a folder, likeliest first.
std::vector<Way> ways_to(std::string_view name, const fs::path& start) {
    constexpr std::size_t longest_name = 1024;
    constexpr std::size_t most_steps = 40;
    std::vector<Way> ways;
    for (const std::string& spelling : {percent_decoded(name), std::string(name)}) {
        if (spelling.size() > longest_name || spelling.find('\0') != std::string::npos) continue;
        const std::vector<std::string> steps = path_steps(spelling);
        if (steps.empty() || steps.size() > most_steps) continue;
        if (spelling.front() == '/') ways.emplace_back("/", steps);
        if (const fs::path drive = from_utf8(steps.front() + "/"); drive.has_root_name()) {
            ways.push_back({drive, {steps.begin() + 1, steps.end()}});
        }
        for (auto first = steps.begin(); first != steps.end(); ++first) {
            ways.push_back({start, {first, steps.end()}});
        }
        for (const fs::path& parent : {start, start / ".."}) {
            for (const std::string_view folder : texture_folders) {
                ways.push_back({parent, {std::string(folder), steps.back()}});
            }
        }
    }
    return ways;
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
    for (const std::string& step : steps) {
        if (os::is_there(from / from_utf8(step))) {
            from /= from_utf8(step);
            continue;
        }
        const auto [listing, is_new] = listings_.try_emplace(from);
        if (std::error_code unreadable; is_new) {
            for (const os::FolderEntry& entry : os::entries_of(from / ".", unreadable)) {
                fs::path& known = listing->second[lower_case(to_utf8(entry.name))];
                known = std::max(known, entry.name);
            }
        }
        const auto match = listing->second.find(lower_case(step));
        if (match == listing->second.end()) return std::nullopt;
        from /= match->second;
    }
    return os::kind_at(from) == os::FileKind::regular ? std::optional(from) : std::nullopt;
}

bool Companions::may_open(const fs::path& file, Reach reach) const {
    const std::vector<fs::path>& allowed = source_.log().allowed_folders;
    const auto holds_file = [&](const fs::path& each) { return os::lies_within(file, each); };
    if (holds_file(folder()) || std::ranges::any_of(allowed, holds_file)) return true;
    // By the resolved path's own name, since a folder of textures may itself be a link to anywhere.
    const fs::path way = os::way_from(os::real_path(folder()).parent_path(), os::real_path(file));
    return reach == Reach::texture_folders && way.has_parent_path() &&
           std::ranges::count(texture_folders, lower_case(to_utf8(*way.begin()))) > 0;
}

std::optional<Companions::Found> Companions::find(std::string_view name, Reach reach, const fs::path& from) {
    name = unquoted(name);
    if (name.starts_with("file://")) name.remove_prefix(7);
    std::optional<Found> refused;
    for (const fs::path& start : {from, folder()}) {
        if (start.empty()) continue;
        for (const auto& [root, steps] : ways_to(name, start)) {
            const std::optional<fs::path> path = follow(root, steps);
            if (path && may_open(*path, reach)) return Found{*path};
            if (!path || refused) continue;
            const fs::path real = os::real_path(*path);
            refused = {*path,
                       fmt::format("{} lies outside the mesh's folder. If you trust the mesh, copy the file "
                                   "into that folder, or run texwrap with --allow-folder \"{}\"",
                                   to_utf8(real), to_utf8(real.parent_path()))};
        }
    }
    return refused;
}

std::optional<fs::path> Companions::find_texture(std::string_view name, const fs::path& from) {
    if (unquoted(name).empty()) return {};
    const std::optional<Found> found = find(name, Reach::texture_folders, from);
    if (!found || !found->refusal.empty()) {
        source_.notice(fmt::format("the texture {} was {}", quoted_text(unquoted(name)),
                                   found ? "left out: " + found->refusal : "not found"));
        return {};
    }
    // Listed even if it proves bad, so that no export overwrites it.
    const auto [entry, is_new] = listed_.try_emplace(os::real_path(found->path), found->path);
    if (is_new) source_.log().files.push_back(found->path);
    return entry->second;
}

ImagePtr Companions::texture(std::string_view name, const fs::path& from, Profile profile) {
    const std::optional<fs::path> path = find_texture(name, from);
    if (!path) return nullptr;
    const auto [entry, is_new] = textures_.try_emplace({*path, profile});
    if (!is_new) return entry->second;
    LoadLog own;
    entry->second = load_or_notice(source_, [&] { return load_image(*path, &own, profile); });
    for (const std::string& notice : own.notices) source_.notice("the texture {}", notice);
    return entry->second;
}

ImagePtr Companions::embedded_texture(Bytes bytes, std::string_view name, Profile profile) {
    const std::vector<std::string> steps = path_steps(name.substr(0, 1024));
    return load_or_notice(source_, [&] {
        return decode_image(bytes, from_utf8(steps.empty() ? "texture" : steps.back()), profile);
    });
}

}  // namespace texwrap::read
