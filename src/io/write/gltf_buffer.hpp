#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "io/write/stream.hpp"
#include "io/write/submeshes.hpp"

namespace texwrap::writing {

/// glTF's colour factors and vertex colours are linear.
float srgb_to_linear(float value);

/// A glTF file's binary data: each submesh's interleaved vertices and indices, then the embedded bitmaps.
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

    Bounds bounds(const Submesh& submesh) const;
    /// Every stretch is padded to four bytes.
    void write(Stream& out) const;

    std::vector<Submesh> submeshes;
    /// POSITION comes first.
    std::vector<Attribute> attributes;
    std::size_t vertex_size = 0;
    std::vector<std::vector<std::uint8_t>> bitmap_files;

private:
    void write_vertices(const Submesh& submesh, Stream& out) const;

    const Plan& plan_;
    std::vector<glm::vec4> tangents_;
    std::array<std::uint16_t, 256> linear_levels_{};
};

inline std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

}  // namespace texwrap::writing
