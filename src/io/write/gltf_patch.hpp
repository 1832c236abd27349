#pragma once

#include "io/common/gltf_original.hpp"
#include "io/write/gltf_document.hpp"

namespace texwrap::writing {

/// A baked mesh beside the mesh that was read from a glTF file.
struct Descent {
    const Mesh& baked;
    const Mesh& loaded;
    const gltf::Asset& asset;

    std::uint32_t source_of(std::uint32_t triangle) const {
        return &baked == &loaded ? triangle : baked.lineage.source_triangles[triangle];
    }
    glm::vec2 loaded_uv(std::uint32_t vertex) const {
        return loaded.uvs.empty() ? glm::vec2(0) : loaded.uvs[vertex];
    }
    glm::vec2 baked_uv(std::uint32_t vertex) const {
        return baked.uvs.empty() ? glm::vec2(0) : baked.uvs[vertex];
    }
};

/// Triangles of the baked mesh that come from one placed primitive, and are to become a primitive.
struct Patch {
    const gltf::PlacedPrimitive* placed = nullptr;
    std::vector<std::uint32_t> triangles;
    /// The material that they show.
    const Material* material = nullptr;
    /// That is the primitive's own, and so takes its coordinates from where the file's did.
    bool has_own_material = false;
    /// A wrap has given them new coordinates.
    bool is_rewrapped = false;
    /// False to leave the normals to the viewer, as the file did for the triangles around.
    bool has_normals = true;
};

/// Adds the accessors of patches to a document: in the primitive's own space, and with every attribute and
/// morph target that it had, blended at new vertices.
class PatchWriter {
public:
    PatchWriter(const Plan& plan, const Descent& descent, GltfDocument& document)
        : plan_(plan),
          descent_(descent),
          document_(document),
          numbers_(descent.baked.positions.size(), unnumbered) {}

    /// Returns a primitive's attributes, indices and targets.
    Json add(const Patch& patch);

private:
    static constexpr std::uint32_t unnumbered = ~0U;

    const Plan& plan_;
    const Descent& descent_;
    GltfDocument& document_;
    /// For each baked vertex, its number in the patch that is being added.
    std::vector<std::uint32_t> numbers_;
    /// As tangents_of gives them, once they are needed.
    std::vector<glm::vec4> tangents_;
};

}  // namespace texwrap::writing
