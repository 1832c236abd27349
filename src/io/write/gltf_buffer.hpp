#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <glm/vec4.hpp>

#include "io/write/stream.hpp"
#include "io/write/submeshes.hpp"

namespace texwrap::writing {

/// glTF's colour factors and vertex colours are linear.
float srgb_to_linear(float value);

/// The binary data of a glTF file: each submesh's interleaved vertices and its indices, then the embedded
/// bitmaps.
class GltfBuffer {
public:
    struct Attribute {
        const char* name;
        const char* type;
        /// Otherwise the components are floats.
        bool normalized_shorts;
        std::size_t offset;
    };

    explicit GltfBuffer(const Plan& plan);

    const std::vector<Submesh>& submeshes() const { return submeshes_; }
    /// POSITION comes first.
    const std::vector<Attribute>& attributes() const { return attributes_; }
    std::size_t vertex_size() const { return vertex_size_; }
    const std::vector<std::vector<std::uint8_t>>& bitmap_files() const { return bitmap_files_; }
    Bounds bounds(const Submesh& submesh) const;

    /// Every stretch is padded to four bytes.
    void write(Stream& out) const;

private:
    void write_vertices(const Submesh& submesh, Stream& out) const;

    const Plan& plan_;
    std::vector<Submesh> submeshes_;
    std::vector<glm::vec4> tangents_;
    std::vector<Attribute> attributes_;
    std::size_t vertex_size_ = 0;
    std::vector<std::vector<std::uint8_t>> bitmap_files_;
    std::array<std::uint16_t, 256> linear_levels_{};
};

inline std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

}  // namespace texwrap::writing
