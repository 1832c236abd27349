#include "editor/recovery.hpp"

#include <map>
#include <random>
#include <sstream>

#include <fmt/core.h>

#include "core/task.hpp"
#include "core/text.hpp"
#include "io/write_file.hpp"
#include "platform/input_file.hpp"
#include "scene/scene_file.hpp"

// A copy is a scene file with absolute paths, whose first line is the comment "# FINGERPRINT PATH".
namespace texwrap {
namespace {

namespace fs = std::filesystem;

UnsavedWork read_copy(const fs::path& path) {
    os::InputFile file(path);
    const std::string_view text = file.read_text(longest_scene_file + 1);
    UnsavedWork work{parse_scene_file(text, path).steps.front().scene};
    std::istringstream comment{std::string(text.substr(0, text.find('\n')))};
    comment.ignore(2) >> work.fingerprint >> work.path;
    work.path = percent_decoded(work.path);
    return work;
}

}  // namespace

bool RecoveryFile::claim(const fs::path& path) {
    lock_ = std::make_unique<os::FileLock>(fs::path(path).replace_extension(".lock"));
    path_ = lock_->is_held() ? path : fs::path();
    return lock_->is_held();
}

void RecoveryFile::keep(const UnsavedWork& work) {
    if (work_) work_->scene.view = work.scene.view;
    if (folder_.empty() || (work_ && work_->scene == work.scene && work_->path == work.path)) return;
    work_ = work;
    os::make_folders(folder_);
    std::random_device random;
    if (path_.empty() &&
        !claim(folder_ / fmt::format("{:08x}{:08x}{}", random(), random(), scene_extension))) {
        throw Error(to_utf8(folder_) + ": cannot be written");
    }
    write_file(path_, fmt::format("# {} {}\n{}", work.fingerprint, percent_encoded(work.path),
                                  scene_text(work.scene, {})));
}

const UnsavedWork* RecoveryFile::adopt() {
    if (folder_.empty()) return nullptr;
    std::multimap<std::int64_t, fs::path, std::greater<>> copies;
    std::error_code missing;
    for (const os::FolderEntry& entry : os::entries_of(folder_, missing)) {
        const fs::path path = folder_ / entry.name;
        if (path.extension() == scene_extension)
            failure_of([&] { copies.emplace(os::InputFile(path).write_time(), path); });
    }
    for (const auto& [time, path] : copies) {
        if (claim(path) && failure_of([&, &copy = path] { work_ = read_copy(copy); }).empty()) return work();
    }
    path_.clear();
    lock_.reset();
    return nullptr;
}

void RecoveryFile::discard() {
    if (!path_.empty()) os::remove_file(std::exchange(path_, {}));
    lock_.reset();
    work_.reset();
}

}  // namespace texwrap
