#pragma once

#include "io/read/gltf_file.hpp"

namespace texwrap::gltf {

/// Reads each of the file's images once, when it is first asked for. One that is missing or bad gives a
/// notice.
class Images {
public:
    struct Entry {
        /// Null if we cannot decode it.
        ImagePtr image;
        /// Then its file, if that is of a kind that viewers can.
        std::string file;
    };

    explicit Images(File& file) : file_(file) {}

    const Entry& at(std::size_t index);
    /// Reads those of all the file's textures, side by side.
    void read_all();
    /// The image that a texture is best shown with, if it has any.
    std::optional<std::size_t> source_of(const Json& texture);

private:
    void read(std::span<const std::size_t> indices);

    File& file_;
    std::map<std::size_t, Entry> entries_;
};

}  // namespace texwrap::gltf
