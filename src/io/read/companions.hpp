#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/source.hpp"

namespace texwrap::read {

/// Finds and loads the files that a mesh file names. Only regular files are ever opened.
class Companions {
public:
    explicit Companions(Source& source) : source_(source) {}

    /// Looks for a file from the mesh's folder. The name may be in quotes or a URI, have backslashes or the
    /// wrong case, or start with another machine's folders.
    std::optional<std::filesystem::path> find(std::string_view name) { return search(name, folder(), true); }
    /// The same, but never leaves that folder.
    std::optional<std::filesystem::path> find_inside(std::string_view name) {
        return search(name, folder(), false);
    }

    /// Looks in `from` too, if that is given. A missing or bad bitmap gives a notice and null.
    ImagePtr texture(std::string_view name, const std::filesystem::path& from = {});
    /// The same for a bitmap inside the mesh file.
    ImagePtr embedded_texture(Bytes bytes, std::string_view name);

private:
    std::filesystem::path folder() const { return source_.path().parent_path(); }
    std::optional<std::filesystem::path> search(std::string_view name, const std::filesystem::path& from,
                                                bool may_leave);
    std::optional<std::filesystem::path> follow(std::filesystem::path from,
                                                std::span<const std::string> steps);

    Source& source_;
    std::map<std::filesystem::path, ImagePtr> textures_;
    /// For each folder that was searched, its entries by their names in lower case.
    std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

/// Turns each %XX of a URI into its byte.
std::string percent_decoded(std::string_view uri);

}  // namespace texwrap::read
