#include "io/write/plan.hpp"

#include "io/image/encode.hpp"
#include "io/write/gltf_document.hpp"

namespace texwrap::writing {

std::vector<std::uint8_t> Bitmap::encode() const {
    return image->encoded.empty() ? encode_png(*image) : image->encoded;
}

Plan::Plan(const Mesh& source, const Format& target)
    : mesh(source), format(target), mirrored(source.handedness != target.handedness), parts(source.parts) {
    check_mesh(mesh);
    if (parts.empty()) parts.push_back({.triangle_count = static_cast<std::uint32_t>(mesh.triangles.size())});
    std::erase_if(parts, [](const Part& part) { return part.triangle_count == 0; });
    left_out = mesh.left_out;
    if (format.has_gltf_materials) document = over_original(*this);
    if (!document) plan_materials(*this);
}

}  // namespace texwrap::writing
