#pragma once

#include <string>
#include <vector>

#include "io/write/packed_text.hpp"
#include "io/write/stream.hpp"

namespace texwrap::writing {

struct ZipEntry {
    /// A slash at its start is dropped.
    std::string path;
    /// If it is stored, `data.packed` is the content itself.
    Deflated data;
    bool is_stored = false;

    static ZipEntry of_text(std::string_view path, std::string_view text);
    /// For what is packed already, such as a PNG.
    static ZipEntry stored(std::string_view path, std::string_view bytes);
};

/// The entries get no time, so that the same input gives the same bytes.
void write_zip(const std::vector<ZipEntry>& entries, Stream& out);

}  // namespace texwrap::writing
