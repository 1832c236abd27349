#pragma once

#include <cstdint>
#include <filesystem>

namespace texwrap::os {

/// A claim on a file's name that other processes can see. It ends with this object, or with the process.
class FileLock {
public:
    /// Makes an empty file of that name, if there is none. It does not wait.
    explicit FileLock(std::filesystem::path path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    /// Removes the file, if it was held.
    ~FileLock();

    /// False if another has the claim, or the file cannot be made.
    bool is_held() const { return is_held_; }

private:
    std::filesystem::path path_;
    std::intptr_t handle_;
    bool is_held_;
};

}  // namespace texwrap::os
