#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "io/read/nodes.hpp"
#include "io/read/x_tokens.hpp"

namespace texwrap::read {

/// The numbers of one Mesh object of a .x file, and of the objects inside it.
class XMesh {
public:
    /// Reads the vertices and the faces.
    explicit XMesh(XTokens& tokens);

    /// Reads the numbers of an inner object, if its type, in lower case, is one that holds values for
    /// vertices.
    void read_vertex_values(std::string_view type);
    /// Reads the numbers of a MeshMaterialList.
    void read_face_materials();
    /// `materials` gives the file-wide index of each material of the list.
    Geometry build(std::string_view name, std::span<const int> materials, Source& source);

private:
    void read_normals();
    void read_colors();
    void read_declared_data();
    void read_flexible_data();
    /// Where each vertex's values lie in a run of 32-bit words, or -1.
    struct WordLayout {
        std::size_t stride = 0;
        std::int64_t normal = -1;
        std::int64_t color = -1;
        std::int64_t uv = -1;
    };
    void read_words(const WordLayout& layout);
    const std::vector<std::uint32_t>& read_list();

    XTokens& tokens_;
    Faces faces_;
    std::vector<std::uint32_t> face_sizes_;
    std::vector<std::uint32_t> face_materials_;
    std::vector<std::uint32_t> list_;
};

/// Reads the channels in order, which a constructor's arguments would not.
template <int size, class Real = float>
glm::vec<size, Real> read_vector(XTokens& tokens) {
    glm::vec<size, Real> vector{};
    for (int at = 0; at < size; ++at) vector[at] = tokens.real<Real>();
    return vector;
}

}  // namespace texwrap::read
