#pragma once

#include <filesystem>
#include <string_view>

#include <texwrap/save.hpp>

namespace texwrap {

/// Replaces the file atomically, unless it is one of the inputs. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view content, const SaveOptions& options = {});

/// Writes a ZIP archive of the files, by their names alone. Throws Error.
void write_archive(const std::filesystem::path& path, std::span<const std::filesystem::path> files);

/// Throws Error if `path` is one of the inputs, under whatever name or link.
void refuse_input(const std::filesystem::path& path, const SaveOptions& options);

}  // namespace texwrap
