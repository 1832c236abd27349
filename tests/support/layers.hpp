#pragma once

#include "support/shapes.hpp"

namespace texwrap::test {

inline ImagePtr picture(int width, int height, Rgba color = Rgba(255)) {
    return std::make_shared<Image>(
        Image{width, height, std::vector(static_cast<std::size_t>(width * height), color)});
}

inline WrappedMesh applied(const Mesh& mesh, const std::vector<Layer>& layers,
                           const ApplyOptions& options = {}) {
    WrappedMesh result;
    apply_layers(std::make_shared<Mesh>(mesh), layers, result, options);
    return result;
}

/// The triangles that a layer shows on.
inline Mesh shown_by(const WrappedMesh& wrapped, int layer) {
    WrappedMesh some = wrapped;
    std::erase_if(some.wrapping.runs,
                  [&](const TriangleRun& run) { return wrapped.looks[run.group].layer != layer; });
    return bake(some);
}

inline std::vector<std::uint32_t> corners_of(const Mesh& mesh) {
    std::vector<std::uint32_t> corners;
    for (const Triangle& t : mesh.triangles) corners.insert(corners.end(), {t.x, t.y, t.z});
    return corners;
}

}  // namespace texwrap::test
