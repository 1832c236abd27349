#include "platform/staged_file.hpp"

#include <random>
#include <system_error>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include <texwrap/error.hpp>

#include "core/text.hpp"

namespace texwrap::os {
namespace {

std::filesystem::path hidden_name_beside(const std::filesystem::path& path) {
    std::random_device random;
    return path.parent_path() / fmt::format(".texwrap-{:08x}{:08x}", random(), random());
}

}  // namespace

StagedFile::StagedFile(std::filesystem::path path)
    : path_(std::move(path)), target_(real_path(path_)), staged_(hidden_name_beside(target_)) {
    const FileKind kind = kind_at(target_);
    if (kind == FileKind::folder) fail("it is a folder");
    if (kind == FileKind::other) fail("it is not a regular file");
    try {
        file_->create(staged_, target_);
    } catch (const std::system_error& error) {
        fail(error.code() == std::errc::no_such_file_or_directory ? "its folder does not exist"
                                                                  : error.code().message());
    }
}

StagedFile::~StagedFile() {
    file_.reset();
    if (!committed_) remove_file(staged_);
    if (!old_.empty()) remove_file(old_);
}

void StagedFile::write(std::string_view bytes) try {
    file_->write(bytes);
} catch (const std::system_error& error) {
    fail(error.code().message());
}

void StagedFile::close() try { file_->close(); } catch (const std::system_error& error) {
    fail(error.code().message());
}

void StagedFile::commit() {
    close();
    if (const std::error_code error = rename_over(staged_, target_)) fail(error.message());
    committed_ = true;
}

void StagedFile::commit_undoably() {
    const std::filesystem::path aside = hidden_name_beside(target_);
    const std::error_code error = rename_over(target_, aside);
    if (error && error != std::errc::no_such_file_or_directory) fail(error.message());
    if (!error) old_ = aside;
    commit();
}

void StagedFile::undo() noexcept {
    if (!old_.empty()) {
        // Should even this fail, the old content survives under its hidden name.
        std::ignore = rename_over(old_, target_);
        old_.clear();
    } else if (committed_) {
        remove_file(target_);
    }
}

void StagedFile::fail(std::string_view cause) const {
    throw Error(fmt::format("{}: cannot be written: {}", to_utf8(path_), cause));
}

}  // namespace texwrap::os
