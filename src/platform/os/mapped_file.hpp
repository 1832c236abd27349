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
    /// Gives back the memory that holds a stretch of bytes(). It is read from the file again if it is needed.
    void release(std::span<const std::uint8_t> stretch) const;

private:
    std::span<const std::uint8_t> bytes_;
};

}  // namespace texwrap::os
