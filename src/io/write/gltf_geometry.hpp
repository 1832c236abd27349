#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "io/write/gltf_document.hpp"
#include "io/write/stream.hpp"
#include "io/write/submeshes.hpp"

namespace texwrap::writing {

/// The nodes, meshes and materials of a mesh that has no original. Vertices are interleaved, and are streamed
/// straight from the mesh, so this must outlive the writing of the document.
class GltfGeometry {
public:
    explicit GltfGeometry(const Plan& plan);

    void add_to(GltfDocument& document);

private:
    struct Attribute {
        const char* name;
        const char* type;
        /// Otherwise the components are floats.
        bool normalized_shorts;
        std::size_t offset;
    };

    Json add_attributes(const Submesh& submesh, GltfDocument& document) const;
    Json add_indices(const Submesh& submesh, GltfDocument& document);
    void write_vertices(const Submesh& submesh, Stream& out) const;
    void write_indices(const Submesh& submesh, Stream& out);

    const Plan& plan_;
    std::vector<Submesh> submeshes_;
    /// POSITION comes first.
    std::vector<Attribute> attributes_;
    std::size_t vertex_size_ = 0;
    bool has_second_uvs_ = false;
    std::vector<glm::vec4> tangents_;
    std::array<std::uint16_t, 256> linear_levels_{};
    /// Scratch for number_vertices.
    std::vector<std::uint32_t> numbers_;
};

}  // namespace texwrap::writing
