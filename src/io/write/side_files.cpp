#include "io/write/side_files.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>
#include <libdeflate.h>

#include "core/text.hpp"
#include "io/write/file_set.hpp"
#include "platform/files.hpp"
#include "platform/input_file.hpp"

namespace texwrap::writing {
namespace {

namespace fs = std::filesystem;

/// The kinds of file that name others, and how many bytes from the start they may do so.
const std::map<std::string, std::uint64_t> naming_files{
    {".obj", UINT64_MAX},  {".ply", 1 << 16},       {".glb", 1 << 22},    {".mtl", UINT64_MAX},
    {".gltf", UINT64_MAX}, {".x", UINT64_MAX},      {".dae", UINT64_MAX}, {".fbx", UINT64_MAX},
    {".3ds", UINT64_MAX},  {".texwrap", UINT64_MAX}};

bool fits_in_side_name(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_' || letter == '-' || letter == '.';
}

struct Mentions {
    /// In lower case, without their folders.
    std::set<std::string> names;
    /// Those that stand with no folder, and so surely name a file beside this one.
    std::set<std::string> beside;
    bool is_our_export = false;
};

/// The words of a file that could name a side file. That serves any format, and errs toward keeping files.
Mentions mentions_in(const fs::path& path) try {
    constexpr std::array<std::string_view, 4> endings{".mtl", ".bin", ".png", ".jpg"};
    constexpr std::array<std::string_view, 4> signatures{"# texwrap\n", "\ncomment texwrap\n",
                                                         "\n// texwrap\n", "\"generator\": \"texwrap\""};
    const auto reach = naming_files.find(lower_extension(path));
    if (reach == naming_files.end()) return {};
    os::InputFile file(path);
    // Our own OBJ names its library at once, and may be very long.
    const bool is_ours = reach->first == ".obj" && file.read_text(64).starts_with(signatures[0]);
    const std::string_view text = file.read_text(is_ours ? 1 << 16 : reach->second);
    Mentions mentions;
    for (std::size_t dot = 0; (dot = text.find('.', dot)) < text.size() - 1; ++dot) {
        if (text[dot + 1] < 'A' || std::ranges::count(endings, lower_case(text.substr(dot, 4))) == 0) {
            continue;
        }
        std::size_t start = dot;
        while (start > 0 && dot - start < 255 && fits_in_side_name(text[start - 1])) --start;
        const std::string& name =
            *mentions.names.insert(lower_case(text.substr(start, dot + 4 - start))).first;
        if (start == 0 || (text[start - 1] != '/' && text[start - 1] != '\\')) mentions.beside.insert(name);
    }
    // A .gltf lists its accessors before it says who made it.
    mentions.is_our_export = std::ranges::any_of(signatures, [&](std::string_view signature) {
        return text.substr(0, signature.starts_with('"') ? text.size() : 64).find(signature) !=
               std::string_view::npos;
    });
    return mentions;
} catch (const Error&) {
    return {};
}

}  // namespace

SideFiles::SideFiles(const fs::path& output, const SaveOptions& options)
    : options_(options), output_(output), folder_(output.parent_path() / ".") {
    const std::string stem = to_utf8(output.stem());
    stem_ = plain_name(stem, "mesh", "-.");
    // Outputs whose names differ only in the letters that were dropped must not share their side files.
    if (stem_ != stem) stem_ += fmt::format("-{:08x}", libdeflate_crc32(0, stem.data(), stem.size()));
}

std::string SideFiles::take(std::string_view topic, std::string_view extension) {
    const std::string wanted = topic.empty() ? stem_ : stem_ + "-" + plain_name(topic, "texture", "-");
    std::string name = names_.take(wanted, extension);
    while (!is_available(name)) name = names_.take(wanted, extension);
    return name;
}

bool SideFiles::is_available(const std::string& name) {
    const os::FileKind kind = os::kind_at(folder_ / name, os::Links::keep);
    if (kind == os::FileKind::none) return true;
    if (kind != os::FileKind::regular || is_input(folder_ / name, options_)) return false;
    if (!replaceable_) replaceable_ = names_of_old_output();
    return replaceable_->contains(lower_case(name));
}

std::set<std::string> SideFiles::names_of_old_output() const {
    Mentions own = mentions_in(output_);
    // A name with a folder is another file's, and another program's pictures are originals, not copies.
    const auto is_original = [&](const std::string& name) {
        return !own.beside.contains(name) ||
               (!own.is_our_export && !name.ends_with(".mtl") && !name.ends_with(".bin"));
    };
    std::erase_if(own.names, is_original);
    if (own.names.empty()) return {};
    std::set<std::string> shared;
    std::map<std::string, Mentions> libraries;
    std::error_code error;
    for (const os::FolderEntry& entry : os::entries_of(folder_, error)) {
        if (os::is_same_file(folder_ / entry.name, output_)) continue;
        report(options_.progress, 0);
        const std::string name = lower_case(to_utf8(entry.name));
        Mentions mentions = mentions_in(folder_ / entry.name);
        const bool is_own_library =
            name.ends_with(".mtl") && own.names.contains(name) && own.is_our_export && mentions.is_our_export;
        is_own_library ? libraries[name].names.merge(mentions.beside) : shared.merge(mentions.names);
    }
    if (error) return {};
    for (auto& [name, library] : libraries) (shared.contains(name) ? shared : own.names).merge(library.names);
    std::erase_if(own.names, [&](const std::string& name) { return shared.contains(name); });
    return own.names;
}

}  // namespace texwrap::writing
