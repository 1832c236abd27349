#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace texwrap {

/// The files last opened or saved, newest first, kept in a file of one path a line.
class RecentFiles {
public:
    /// With an empty path nothing is kept between runs.
    explicit RecentFiles(std::filesystem::path store);

    const std::vector<std::string>& sources() const { return sources_; }
    /// Passes over built-in sources. Failing to write the list is not worth the user's attention.
    void add(const std::string& source);

private:
    std::filesystem::path store_;
    std::vector<std::string> sources_;
};

}  // namespace texwrap
