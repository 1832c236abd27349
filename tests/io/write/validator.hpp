#pragma once

#include <cstdlib>
#include <string>

#include "support/shell.hpp"

namespace texwrap::test {

inline bool has_validator() {
    return std::getenv("TEXWRAP_GLTF_VALIDATOR") != nullptr;
}

/// A line for each error or warning of the Khronos validator on a folder's glTF files, and then "N files".
inline std::string validate_gltf(const std::filesystem::path& folder) {
    const Outcome outcome =
        shell(folder, "node '" + (source_dir / "tests/io/write/validate_gltf.js").string() + "' .");
    return outcome.out + outcome.err;
}

}  // namespace texwrap::test
