#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/text.hpp"

namespace texwrap {

/// For a file that no reader takes: which well-known format it is in, by its start or else its name, and
/// what to save it as. Nothing, if that is not known either.
std::optional<std::string> foreign_format_advice(Bytes start, const std::filesystem::path& path);

}  // namespace texwrap
