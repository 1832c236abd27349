#include "core/parallel.hpp"
#include "io/write/plan.hpp"

namespace texwrap::writing {
namespace {

void require(bool holds, const char* fault) {
    if (!holds) throw Error(fault);
}

template <class Item, class Test>
void require_of_all(const std::vector<Item>& items, const char* fault, const Test& test) {
    parallel_blocks(items.size(), 1U << 16, [&](std::size_t begin, std::size_t end) {
        require(std::all_of(items.begin() + begin, items.begin() + end, test), fault);
    });
}

void check_faces(const Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    const char* const stray = "a face names a vertex that the mesh does not have";
    require_of_all(mesh.triangles, stray, [&](const Triangle& t) {
        return std::max({t.x, t.y, t.z}) < count;
    });
    require_of_all(mesh.polygon_corners, stray, [&](std::uint32_t corner) { return corner < count; });

    std::size_t next = 0;
    for (const Polygon& polygon : mesh.polygons) {
        require(polygon.corner_count >= 3 && polygon.first_triangle >= next &&
                    std::size_t{polygon.first_corner} + polygon.corner_count <= mesh.polygon_corners.size(),
                "the polygons of the mesh overlap or lack corners");
        next = std::size_t{polygon.first_triangle} + polygon.corner_count - 2;
    }
    require(next <= mesh.triangles.size(), "a polygon names a triangle that the mesh does not have");
}

void check_parts(const Mesh& mesh) {
    const char* const gap = "the parts of the mesh do not hold each triangle once";
    std::size_t next = 0;
    for (const Part& part : mesh.parts) {
        require(part.first_triangle == next, gap);
        require(part.material < static_cast<int>(mesh.materials.size()),
                "a part names a material that the mesh does not have");
        next += part.triangle_count;
    }
    require(mesh.parts.empty() || next == mesh.triangles.size(), gap);
}

}  // namespace

void check_mesh(const Mesh& mesh) {
    require(!mesh.triangles.empty(), "the mesh has no faces");
    for (const std::size_t size :
         {mesh.normals.size(), mesh.uvs.size(), mesh.second_uvs.size(), mesh.colors.size()}) {
        require(size == 0 || size == mesh.positions.size(),
                "the normals, texture coordinates or colours of the mesh are not one for each position");
    }
    // Zero times an infinity or a NaN is a NaN.
    const auto finite = []<class Vector>(const Vector& vector) { return vector * 0.0F == Vector(0); };
    require_of_all(mesh.positions, "a position is not a finite number", finite);
    require_of_all(mesh.normals, "a normal is not a finite number", finite);
    require_of_all(mesh.uvs, "a texture coordinate is not a finite number", finite);
    check_faces(mesh);
    check_parts(mesh);
}

}  // namespace texwrap::writing
