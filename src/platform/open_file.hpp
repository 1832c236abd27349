#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "platform/files.hpp"

/// What InputFile and StagedFile need of each system. A failure throws std::system_error.
namespace texwrap::os {

struct FileVersion {
    /// Of the last write, in the system's own ticks.
    std::int64_t time = 0;
    std::uint64_t size = 0;

    bool operator==(const FileVersion&) const = default;
};

class OpenFile {
public:
    OpenFile() = default;
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile();

    /// Other programs may still write, rename or delete it.
    void open_to_read(const Path& path);
    /// Makes a file that is not there yet, with the permissions of `replaced` if that is. Fails if `replaced`
    /// is write-protected.
    void create(const Path& path, const Path& replaced);

    FileVersion version() const;
    /// Fills the start of `bytes`, and gives 0 only at the end of the file. For any thread.
    std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const;
    void write(std::string_view bytes) const;
    /// Does nothing if it is not open.
    void close();

private:
    static constexpr std::intptr_t closed = -1;
    std::intptr_t handle_ = closed;
};

/// In one step.
std::error_code rename_over(const Path& from, const Path& to);

}  // namespace texwrap::os
