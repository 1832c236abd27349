#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include <texwrap/scene.hpp>

#include "platform/file_lock.hpp"

namespace texwrap {

/// A scene with changes that no file of the user's holds.
struct UnsavedWork {
    Scene scene;
    /// Of the scene's own file, or empty.
    std::string path;
    /// Of that file, as it was last read or written.
    std::size_t fingerprint = 0;
};

/// A copy of unsaved work in the state folder, which outlives a crash. A lock tells the copies of windows
/// that are still open from those that were left behind.
class RecoveryFile {
public:
    /// With an empty folder nothing is kept.
    explicit RecoveryFile(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Cheap while only the view changes. Throws Error, once for each change, if the copy cannot be written.
    void keep(const UnsavedWork& work);
    /// Takes over the newest copy that was left behind. Its meshes and bitmaps are named but not read.
    const UnsavedWork* adopt();
    /// What was kept or adopted, or null.
    const UnsavedWork* work() const { return work_ ? &*work_ : nullptr; }
    /// Removes the copy. The destructor does not, since it also runs when the program fails.
    void discard();

private:
    bool claim(const std::filesystem::path& path);

    std::filesystem::path folder_;
    std::filesystem::path path_;
    std::unique_ptr<os::FileLock> lock_;
    std::optional<UnsavedWork> work_;
};

}  // namespace texwrap
