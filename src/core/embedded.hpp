#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/text.hpp"

namespace texwrap {

/// A file that the build put into the program, so that it needs none beside it.
struct EmbeddedFile {
    /// Without its folder.
    std::string_view name;
    std::string_view content;

    std::string_view stem() const { return name.substr(0, name.rfind('.')); }
    Bytes bytes() const { return as_bytes(content); }
};

/// For a file that the build is known to embed.
inline const EmbeddedFile& find_embedded(std::span<const EmbeddedFile> files, std::string_view name) {
    const auto found =
        std::ranges::find_if(files, [&](const EmbeddedFile& file) { return file.name == name; });
    if (found == files.end()) throw std::logic_error(std::string(name) + " is not embedded");
    return *found;
}

}  // namespace texwrap
