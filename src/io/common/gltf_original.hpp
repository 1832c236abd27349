#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include <texwrap/mesh.hpp>

#include "io/common/gltf_json.hpp"
#include "io/read/numbers.hpp"

namespace texwrap::gltf {

/// Elements of 1 to 4 numbers, which are known to lie within their bytes.
struct Accessor {
    std::size_t count = 0;
    int components = 1;
    read::Scalar type = read::Scalar::float32;
    /// What a normalized whole number is divided by, or else 1.
    float full_scale = 1;
    /// Empty where all elements are zero.
    std::string_view bytes;
    std::size_t stride = 0;

    double number(std::size_t element, int component) const {
        return bytes.empty() ? 0
                             : scalar_at(bytes.data() + element * stride + component * size_of(type), type);
    }

    /// A fourth component that is lacking is 1.
    glm::vec4 operator[](std::size_t element) const {
        glm::vec4 value(0, 0, 0, 1);
        for (int at = 0; at < components; ++at) {
            value[at] = static_cast<float>(number(element, at));
            if (full_scale != 1) value[at] = std::max(value[at] / full_scale, -1.0F);
        }
        return value;
    }
};

using Attributes = std::map<std::string, Accessor>;

/// Where a material's colour takes its coordinates from. Mesh::uvs holds them, transformed.
struct ColorCoordinates {
    std::size_t set = 0;
    UvTransform transform{1};
};

/// A primitive that became triangles of the Mesh.
struct Primitive {
    std::size_t mesh = 0;
    /// Among the mesh's primitives.
    std::size_t index = 0;
    Attributes attributes;
    std::vector<Attributes> targets;
    /// Indices into those, in the order of the Mesh's triangles.
    std::vector<Triangle> triangles;
    ColorCoordinates coordinates;
};

/// One of the copies that EXT_mesh_gpu_instancing makes of a node's mesh.
struct Instance {
    std::size_t node = 0;
    glm::dmat4 transform{1};
};

/// One use of a primitive.
struct PlacedPrimitive {
    /// In the Mesh.
    std::uint32_t first_triangle = 0;
    std::size_t primitive = 0;
    /// A node. Numbers past the file's own count on through Asset::instances.
    std::size_t holder = 0;
    /// From the primitive's coordinates to the Mesh's. Where it mirrors, the Mesh has swapped the last two
    /// corners of each triangle.
    glm::dmat4 transform{1};
};

/// A glTF file that refers to no other, and whose references are all in range.
struct Asset : Original {
    /// It has no buffers, and its images say nothing of where their bytes are.
    Json json;
    /// The bytes of each buffer view, unpacked.
    std::vector<std::string_view> views;
    /// For each image, its file where Original::images has no pixels for it, as for KTX2.
    std::vector<std::string> image_files;
    std::vector<Primitive> primitives;
    std::vector<Instance> instances;
    /// In order; together they hold each of the Mesh's triangles once.
    std::vector<PlacedPrimitive> placed;
    /// The Mesh's, as they were read.
    std::vector<Part> parts;
    std::vector<Material> materials;
    std::uint32_t checksum = 0;
    /// What `views` and the accessors point into.
    std::deque<std::string> storage;
};

/// Of the vertices and triangles.
std::uint32_t checksum_of(const Mesh& mesh);

}  // namespace texwrap::gltf
