#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "image/maps.hpp"
#include "io/read/source.hpp"

namespace texwrap::read {

/// A picture's profile is for colours, and would bend a map's numbers.
inline Profile profile_for(Slot slot) {
    return encoding_of(slot) == Encoding::color ? Profile::apply : Profile::ignore;
}

/// Finds and loads the files that a mesh file names. A mesh may come from anyone, and what it names ends up
/// in exports, so only regular files in the folders of LoadLog::allowed_folders are ever opened.
class Companions {
public:
    /// Any file can pass for a buffer, so those must be in the mesh's own folder, or an allowed one.
    enum class Reach { own_folder, texture_folders };

    struct Found {
        std::filesystem::path path;
        /// Empty if the file may be opened, else why not and how to allow it.
        std::string refusal;
    };

    explicit Companions(Source& source) : source_(source) {}

    /// Looks from the folder `from`, if given, and the mesh's, first for a file that may be opened. The name
    /// may be in quotes or a URI, have backslashes or the wrong case, or start with another machine's
    /// folders.
    std::optional<Found> find(std::string_view name, Reach reach, const std::filesystem::path& from = {});

    /// Finds a bitmap and lists it among the files that were read. If it cannot, it gives a notice.
    std::optional<std::filesystem::path> find_texture(std::string_view name,
                                                      const std::filesystem::path& from = {});
    /// Looks in `from` too, if that is given. A missing or bad bitmap gives a notice and null.
    ImagePtr texture(std::string_view name, const std::filesystem::path& from = {},
                     Profile profile = Profile::apply);
    /// The same for a bitmap inside the mesh file.
    ImagePtr embedded_texture(Bytes bytes, std::string_view name, Profile profile = Profile::apply);

private:
    std::filesystem::path folder() const {
        return source_.path().has_parent_path() ? source_.path().parent_path() : ".";
    }
    bool may_open(const std::filesystem::path& file, Reach reach) const;
    std::optional<std::filesystem::path> follow(std::filesystem::path from,
                                                std::span<const std::string> steps);

    Source& source_;
    /// For each file, the first path that led to it.
    std::map<std::filesystem::path, std::filesystem::path> listed_;
    std::map<std::pair<std::filesystem::path, Profile>, ImagePtr> textures_;
    /// For each folder that was searched, its entries by their names in lower case.
    std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

}  // namespace texwrap::read
