#pragma once

#include <memory>
#include <string>

#include <texwrap/mesh.hpp>

namespace texwrap::test {

inline ImagePtr two_texels(std::string name, Rgba left, Rgba right) {
    return std::make_shared<Image>(Image{2, 1, {left, right}, std::move(name)});
}

/// A square wall, a roof triangle that shares two positions with it across a seam, and a five-sided yard.
/// No symmetry hides a mirrored or turned copy.
inline Mesh house() {
    Mesh mesh;
    mesh.positions = {{0, 0, 1},   {2, 0, 1}, {2, 2, 1}, {0, 2, 1}, {0, 2, 1}, {2, 2, 1},
                      {0.5, 3, 1}, {0, 0, 2}, {0, 0, 4}, {1, 0, 5}, {3, 0, 4}, {3, 0, 2}};
    for (int i = 0; i < 12; ++i) {
        mesh.normals.push_back(i < 7 ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0));
        mesh.uvs.emplace_back(i * 0.125F - 0.25F, i * i / 64.0F);
    }
    mesh.triangles = {{0, 1, 2}, {0, 2, 3}, {4, 5, 6}, {7, 8, 9}, {7, 9, 10}, {7, 10, 11}};
    mesh.polygon_corners = {0, 1, 2, 3, 7, 8, 9, 10, 11};
    mesh.polygons = {{0, 0, 4}, {3, 4, 5}};
    mesh.parts = {{"house", 0, 6, 0}};
    mesh.materials = {
        {.name = "brick", .texture = two_texels("bricks.bmp", {255, 0, 0, 255}, {0, 0, 255, 255})}};
    return mesh;
}

/// The roof has a material of its own, and the yard has none.
inline Mesh house_in_parts() {
    Mesh mesh = house();
    mesh.parts = {{"house", 0, 2, 0}, {"house", 2, 1, 1}, {"yard", 3, 3, -1}};
    mesh.materials.push_back({.name = "tile",
                              .color = {0.5, 1, 0, 1},
                              .texture = two_texels("tiles.png", {0, 255, 0, 255}, {9, 9, 9, 255})});
    return mesh;
}

}  // namespace texwrap::test
