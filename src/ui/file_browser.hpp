#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "ui/widgets.hpp"

namespace texwrap {

/// Picks files to open, or one to write, inside a dialog.
class FileBrowser {
public:
    struct Request {
        /// Also the text of the button that accepts.
        std::string verb;
        /// In lower case, with the dot. For writing, the first is added to a name that has none of them.
        std::vector<std::string_view> extensions;
        /// Not empty for a file to write: the name to offer.
        std::string name;
        /// Gets absolute paths in UTF-8.
        std::function<void(const std::vector<std::string>&)> accept;
        /// Only a name is asked for.
        bool is_download = false;
    };

    FileBrowser(Request request, const std::filesystem::path& folder);

    /// False once the user has accepted or cancelled.
    bool draw(Widgets& widgets);
    const Request& request() const { return request_; }
    const std::filesystem::path& folder() const { return folder_; }
    /// Empty unless the user accepted.
    const std::vector<std::string>& chosen() const { return chosen_; }

private:
    struct Entry {
        std::string name;
        bool is_folder;
    };

    void enter(const std::filesystem::path& folder);
    void draw_location(Widgets& widgets);
    /// True if a file was double-clicked.
    bool draw_entries(Widgets& widgets);
    void draw_formats(Widgets& widgets);
    void accept();
    bool is_offered(const std::filesystem::path& path) const;

    Request request_;
    bool writes_;
    std::filesystem::path folder_;
    std::string folder_text_;
    std::vector<Entry> entries_;
    std::set<std::string> selected_;
    std::string name_;
    std::string problem_;
    bool shows_all_ = false;
    bool focuses_name_ = true;
    std::vector<std::string> chosen_;
};

}  // namespace texwrap
