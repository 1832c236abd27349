#pragma once

#include <deque>

#include <texwrap/layer.hpp>

#include "mesh/patched_mesh.hpp"
#include "render/gl_handle.hpp"

namespace texwrap {

/// The attribute locations of surface.vert.
enum Attribute : GLuint {
    position_attribute,
    normal_attribute,
    uv_attribute,
    color_attribute,
    second_uv_attribute
};

/// A wrapped mesh on the GPU. A rewrap sends only the coordinates and the patch, which goes into spare room
/// behind the mesh's own vertices and triangles.
class GpuMesh {
public:
    void update(const std::shared_ptr<const WrappedMesh>& wrapped);

    /// Draws one TriangleRun::group.
    void draw_group(std::size_t group) const;
    /// Draws the edges of its triangles, or of about one in `stride`, as lines.
    void draw_edges(std::size_t group, std::uint32_t stride = 1);
    /// Draws a label's group with the coordinates of a level of Wrapping::covered_uvs.
    void draw_covered(std::size_t group, std::size_t level) const;
    /// True if some vertex's colour is not opaque.
    bool has_vertex_alpha() const { return has_vertex_alpha_; }

private:
    /// Runs of indices, as OpenGL takes them.
    struct Runs {
        std::vector<GLsizei> counts;
        std::vector<const void*> offsets;

        void add(std::size_t first_triangle, std::size_t end_triangle);
    };

    void upload_mesh(const Mesh& mesh, const Wrapping& wrapping);
    void upload_wrapping(const Mesh& mesh, const Wrapping& wrapping);
    void list_groups(const PatchedMesh& patched, std::size_t count);
    void upload_all_edges();
    void gather_edges(std::uint32_t stride);
    void draw(GLenum shape, const Runs& runs, GLuint indices) const;

    std::shared_ptr<const WrappedMesh> wrapped_;
    GlVertexArray array_;
    GlBuffer positions_;
    GlBuffer normals_;
    GlBuffer uvs_;
    GlBuffer second_uvs_;
    /// One for each level. Only the added vertices are filled in.
    std::deque<GlBuffer> covered_uvs_;
    GlBuffer colors_;
    bool has_vertex_alpha_ = false;
    GlBuffer triangles_;
    /// The result's triangles alone, for a patch that would leave too many runs.
    GlBuffer gathered_;
    bool is_gathered_ = false;
    std::size_t spare_vertices_ = 0;
    std::size_t spare_triangles_ = 0;
    std::vector<Runs> groups_;
    /// Pairs of indices, sent when they are first drawn. These run parallel to `triangles_`, so that a rewrap
    /// sends only the patch's.
    GlBuffer all_edges_;
    bool has_own_edges_ = false;
    /// A sample, or those of `gathered_`.
    GlBuffer gathered_edges_;
    std::vector<Runs> edge_groups_;
    /// What they were listed with, or 0 if they are out of date.
    std::uint32_t edge_stride_ = 0;
};

}  // namespace texwrap
