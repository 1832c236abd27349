#pragma once

#include <deque>
#include <filesystem>

#include <texwrap/save.hpp>

#include "platform/staged_file.hpp"

namespace texwrap::writing {

/// True if `path` is one of the inputs, under whatever name or link.
bool is_input(const std::filesystem::path& path, const SaveOptions& options);

/// Files that are replaced together or not at all.
class FileSet {
public:
    explicit FileSet(const SaveOptions& options) : options_(options) {}

    /// Throws Error for an input.
    os::StagedFile& add(const std::filesystem::path& path);
    /// The first file goes last, so that whoever sees it finds the files that it names.
    void commit();

private:
    const SaveOptions& options_;
    std::deque<os::StagedFile> files_;
};

}  // namespace texwrap::writing
