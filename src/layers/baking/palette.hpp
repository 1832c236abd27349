#pragma once

#include "layers/surface_point.hpp"
#include "mesh/patched_mesh.hpp"

namespace texwrap {

/// The paints of a wrapped mesh's groups.
class Palette {
public:
    /// `wrapped` must outlive it.
    Palette(const WrappedMesh& wrapped, const BakeOptions& options);
    Palette(const Palette&) = delete;
    Palette& operator=(const Palette&) = delete;
    Palette(Palette&&) = delete;
    Palette& operator=(Palette&&) = delete;
    ~Palette() = default;

    PatchedMesh patched() const { return {*wrapped_.mesh, wrapped_.wrapping}; }
    /// From the top down.
    std::span<const Paint> paints_of(std::size_t group) const { return paints_[group]; }
    /// Leaves a group just its lowest paint.
    void strip(std::size_t group) { paints_[group] = {paints_[group].back()}; }
    /// Gets these paints ready for brushes, on several threads.
    void prepare(std::span<const Paint> paints);
    /// Known only under a blend that has been prepared. The triangle is the mesh's own.
    bool is_wound_inward(std::size_t triangle) const {
        return triangle < is_inward_.size() && is_inward_[triangle];
    }

private:
    const WrappedMesh& wrapped_;
    Material bare_;
    PaintMaker maker_;
    std::vector<bool> is_inward_;
    std::vector<std::vector<Paint>> paints_;
};

/// All of the paints on one triangle at a time.
class Brush {
public:
    explicit Brush(const Palette& palette) : palette_(palette) {}

    /// Takes up a triangle, numbered as in PatchedMesh, whose corners lie at these pixels.
    void load(std::uint32_t triangle, const glm::mat3x2& pixels);
    /// Takes up paints that have these coordinates on a facet.
    void load(std::span<const Paint> paints, const Facet& facet, const glm::mat3x2& uvs);
    SurfacePoint at(glm::vec3 weights) const;

private:
    const Palette& palette_;
    Facet facet_{};
    std::vector<FacetLook> looks_;
};

/// Texels along a unit of the mesh that would keep the detail of a group's paints on these of its triangles.
/// 0 if nothing varies.
double wanted_density(const Palette& palette, std::span<const std::uint32_t> triangles);

}  // namespace texwrap
