#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include <texwrap/save.hpp>

#include "io/write/names.hpp"

namespace texwrap::writing {

/// Names the files beside an output after it, so that they need no quoting. A name is taken only if it is
/// free, or if its file belongs to the output that is being replaced and to nothing else.
class SideFiles {
public:
    SideFiles(const std::filesystem::path& output, const SaveOptions& options);

    /// Such as "ship-hull.png" for the output "ship.obj" and the topic "hull". The topic may be empty.
    std::string take(std::string_view topic, std::string_view extension);

private:
    bool is_available(const std::string& name);
    /// The names, in lower case, that the old output uses and no other file in the folder does.
    std::set<std::string> names_of_old_output() const;

    const SaveOptions& options_;
    std::filesystem::path output_;
    std::filesystem::path folder_;
    std::string stem_;
    UniqueNames names_;
    std::optional<std::set<std::string>> replaceable_;
};

}  // namespace texwrap::writing
