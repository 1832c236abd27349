#pragma once

#include <texwrap/layer.hpp>

#include "render/gl_handle.hpp"

namespace texwrap {

/// The attribute locations of surface.vert.
enum Attribute : GLuint { position_attribute, normal_attribute, uv_attribute, color_attribute };

/// A wrapped mesh on the GPU. A rewrap sends only the coordinates and the patch, which goes into spare room
/// behind the mesh's own vertices and triangles.
class GpuMesh {
public:
    void update(const std::shared_ptr<const WrappedMesh>& wrapped);

    void draw_part(std::size_t part) const;
    /// Draws short runs, about one triangle in `stride`, of a part.
    void draw_sample(std::size_t part, std::uint32_t stride) const;
    /// Draws the mesh's triangles, replaced ones too, and then the patch's, so that gl_PrimitiveID counts
    /// them as Findings::by_triangle does.
    void draw_numbered() const;

private:
    /// A part's triangles, as runs of indices that step over the replaced ones.
    struct Runs {
        std::vector<GLsizei> counts;
        std::vector<const void*> offsets;

        void add(std::size_t first_triangle, std::size_t end_triangle);
    };

    void upload_mesh(const Mesh& mesh, const Wrapping& wrapping);
    void upload_wrapping(const Mesh& mesh, const Wrapping& wrapping);
    void draw(const Runs& runs) const;

    std::shared_ptr<const WrappedMesh> wrapped_;
    GlVertexArray array_;
    GlBuffer positions_;
    GlBuffer normals_;
    GlBuffer uvs_;
    GlBuffer colors_;
    GlBuffer triangles_;
    std::size_t spare_vertices_ = 0;
    std::size_t spare_triangles_ = 0;
    std::vector<Runs> parts_;
};

}  // namespace texwrap
