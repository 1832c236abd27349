#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "platform/open_file.hpp"

namespace texwrap::os {

/// A regular file, read into memory of its own. A mapping would end the process when another program saves
/// the file again. Errors read "PATH: cannot be read: cause".
class InputFile {
public:
    /// Opens the file, and reads none of it yet.
    explicit InputFile(std::filesystem::path path);

    std::uint64_t size() const { return version_.size; }
    /// Later files have greater ones.
    std::int64_t write_time() const { return version_.time; }
    /// The first `most` bytes, which last until the next call. Throws Error if the open file has changed.
    std::span<const std::uint8_t> read(std::uint64_t most = UINT64_MAX);
    /// The same as characters.
    std::string_view read_text(std::uint64_t most = UINT64_MAX);
    /// Gives back the memory of what was read.
    void forget() { bytes_.reset(); }

private:
    [[noreturn]] void fail(std::string_view cause) const;

    std::filesystem::path path_;
    OpenFile file_;
    FileVersion version_;
    std::unique_ptr<std::uint8_t[]> bytes_;
};

}  // namespace texwrap::os
