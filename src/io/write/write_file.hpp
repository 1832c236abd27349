#pragma once

#include <filesystem>
#include <string_view>

#include <texwrap/save.hpp>

namespace texwrap {

/// Replaces the file atomically, unless it is one of the inputs. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view content, const SaveOptions& options = {});

}  // namespace texwrap
