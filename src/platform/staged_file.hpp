#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "platform/open_file.hpp"

namespace texwrap::os {

/// New content for a file, gathered under a hidden name beside it. The file itself changes only on commit, in
/// one step. A symbolic link is followed, and permissions are kept. Errors read "PATH: cannot be written:
/// cause".
class StagedFile {
public:
    explicit StagedFile(std::filesystem::path path);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    /// Removes whatever was kept under a hidden name.
    ~StagedFile();

    void write(std::string_view bytes);
    /// Ends the writing. Some file systems report a full disk only now.
    void close();

    void commit();
    /// Commits, and keeps the old file aside so that undo() can bring it back.
    void commit_undoably();
    void undo() noexcept;

private:
    [[noreturn]] void fail(std::string_view cause) const;

    std::filesystem::path path_;
    /// `path_` with its links followed.
    std::filesystem::path target_;
    std::filesystem::path staged_;
    std::filesystem::path old_;
    /// Optional, since Windows can remove a file only once it is closed.
    std::optional<OpenFile> file_{std::in_place};
    bool committed_ = false;
};

}  // namespace texwrap::os
