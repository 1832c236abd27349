#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace texwrap::os {

/// A whole regular file, readable in memory for as long as this object lives.
class MappedFile {
public:
    /// Throws Error as "PATH: cause".
    explicit MappedFile(const std::filesystem::path& path);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    std::span<const std::uint8_t> bytes() const { return bytes_; }

private:
    std::span<const std::uint8_t> bytes_;
};

}  // namespace texwrap::os
