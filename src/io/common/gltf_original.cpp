#include "io/common/gltf_original.hpp"

#include <libdeflate.h>

namespace texwrap::gltf {

std::uint32_t checksum_of(const Mesh& mesh) {
    std::uint32_t sum = 0;
    const auto add = [&]<class Value>(const std::vector<Value>& values) {
        if (!values.empty()) sum = libdeflate_crc32(sum, values.data(), values.size() * sizeof(Value));
    };
    add(mesh.positions);
    add(mesh.normals);
    add(mesh.uvs);
    add(mesh.second_uvs);
    add(mesh.colors);
    add(mesh.triangles);
    return sum;
}

}  // namespace texwrap::gltf
