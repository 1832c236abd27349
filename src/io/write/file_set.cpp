#include "io/write/file_set.hpp"

#include <algorithm>

#include "io/write_file.hpp"
#include "platform/files.hpp"

namespace texwrap::writing {

bool is_input(const std::filesystem::path& path, const SaveOptions& options) {
    // The staged file resolves the path in this way too, which also gets past "missing/..".
    const std::filesystem::path target = os::real_path(path);
    return os::is_there(target) &&
           std::ranges::any_of(options.inputs, [&](const std::filesystem::path& input) {
               return os::is_same_file(target, input);
           });
}

os::StagedFile& FileSet::add(const std::filesystem::path& path) {
    refuse_input(path, options_);
    return files_.emplace_back(path);
}

void FileSet::commit() {
    for (os::StagedFile& file : files_) file.close();
    report(options_.progress, 1);
    try {
        for (std::size_t i = 1; i < files_.size(); ++i) files_[i].commit_undoably();
        files_.front().commit();
    } catch (...) {
        for (os::StagedFile& file : files_) file.undo();
        throw;
    }
}

}  // namespace texwrap::writing
