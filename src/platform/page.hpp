#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace texwrap::os {

/// The web page that the program runs in. Its files lie in memory: they come by a drop, and leave as
/// downloads.
class Page {
public:
    virtual ~Page() = default;

    /// Without a query.
    virtual std::string address() const = 0;
    /// Opens the browser's own dialog. What is picked arrives as a drop.
    virtual void pick_files(std::span<const std::string_view> extensions) = 0;
    /// An empty one, for files to download.
    virtual std::filesystem::path new_folder() = 0;
    virtual void download(const std::filesystem::path& file) = 0;
    /// For screen readers, which cannot see into the canvas.
    virtual void announce(const std::string& message) = 0;
    /// The text with only the names of its files, as their folders mean nothing to the user.
    virtual std::string without_folders(std::string text) const = 0;
};

/// Null on a desktop.
Page* page();

}  // namespace texwrap::os
