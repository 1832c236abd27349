#include "io/read/x_mesh.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "io/read/numbers.hpp"
#include "io/read/origin.hpp"

namespace texwrap::read {
namespace {

template <int size>
std::vector<glm::vec<size, float>> read_vectors(XTokens& tokens) {
    std::vector<glm::vec<size, float>> vectors(tokens.count(size));
    for (auto& vector : vectors) vector = read_vector<size>(tokens);
    return vectors;
}

/// Direct3D never reverses faces under a mirroring frame, so exporters that change handedness with such a
/// frame reverse them in the file. Those face against their normals or, lacking normals, toward the middle.
bool is_inside_out(const Mesh& mesh) {
    const glm::dvec3 middle = bounds_of(mesh.positions).center();
    double agreement = 0;
    for (const Triangle& corners : mesh.triangles) {
        const glm::dvec3 first = mesh.positions[corners.x];
        const glm::dvec3 area = glm::cross(glm::dvec3(mesh.positions[corners.y]) - first,
                                           glm::dvec3(mesh.positions[corners.z]) - first);
        agreement +=
            glm::dot(area, mesh.normals.empty() ? first - middle : glm::dvec3(mesh.normals[corners.x]));
    }
    return agreement < 0;
}

}  // namespace

XMesh::XMesh(XTokens& tokens) : tokens_(tokens) {
    Mesh& mesh = faces_.mesh;
    XTokens at_positions = tokens;
    mesh.positions = read_vectors<3>(tokens);
    face_sizes_.resize(tokens.count(1));
    mesh.triangles.reserve(face_sizes_.size());
    for (std::uint32_t& size : face_sizes_) {
        size = read_list().size();
        for (const std::uint32_t vertex : list_) {
            if (vertex < mesh.positions.size()) continue;
            tokens.fail(fmt::format("a face uses the vertex index {}, but its mesh has {} vertices", vertex,
                                    mesh.positions.size()));
        }
        add_face(mesh, list_);
    }
    mesh.origin = origin_for(mesh);
    if (mesh.origin == glm::dvec3(0)) return;
    at_positions.integer();
    for (glm::vec3& position : mesh.positions) position = read_vector<3, double>(at_positions) - mesh.origin;
}

const std::vector<std::uint32_t>& XMesh::read_list() {
    list_.resize(tokens_.count(1));
    for (std::uint32_t& index : list_) index = tokens_.integer();
    return list_;
}

void XMesh::read_vertex_values(std::string_view type) {
    if (type == "meshnormals") read_normals();
    if (type == "meshvertexcolors") read_colors();
    if (type == "decldata") read_declared_data();
    if (type == "fvfdata") read_flexible_data();
    if (type == "meshtexturecoords" && faces_.mesh.uvs.empty()) faces_.mesh.uvs = read_vectors<2>(tokens_);
}

void XMesh::read_normals() {
    faces_.mesh.normals = read_vectors<3>(tokens_);
    faces_.normal_corners.clear();
    const std::uint32_t listed = tokens_.peek() == XTokens::Kind::close ? 0 : tokens_.count(1);
    bool matches = listed == face_sizes_.size();
    for (std::uint32_t face = 0; face < listed; ++face) {
        add_fan(faces_.normal_corners, read_list());
        matches = matches && list_.size() == face_sizes_[face];
    }
    if (matches) return;
    faces_.normal_corners.clear();
    if (listed > 0 || faces_.mesh.normals.size() != faces_.mesh.positions.size()) faces_.mesh.normals.clear();
}

void XMesh::read_colors() {
    Mesh& mesh = faces_.mesh;
    bool any_alpha = false;
    for (std::uint32_t left = tokens_.count(5); left > 0; --left) {
        const std::uint32_t vertex = tokens_.integer();
        if (vertex >= mesh.positions.size()) {
            tokens_.fail("a colour is for a vertex that its mesh does not have");
        }
        mesh.colors.resize(mesh.positions.size(), Rgba(255));
        mesh.colors[vertex] = to_rgba(read_vector<4>(tokens_));
        any_alpha |= mesh.colors[vertex].a > 0;
    }
    for (Rgba& color : mesh.colors) color.a = any_alpha ? color.a : 255;
}

/// The layout is a list of D3DVERTEXELEMENT9: type, method, usage and usage index.
void XMesh::read_declared_data() {
    constexpr std::array<std::size_t, 17> words_of_type{1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2};
    enum Type { float2 = 1, float3 = 2, float4 = 3, packed_color = 4 };
    enum Usage { normal = 3, texcoord = 5, color = 10 };
    WordLayout layout;
    for (std::uint32_t left = tokens_.count(4); left > 0; --left) {
        std::array<std::uint32_t, 4> element{};
        for (std::uint32_t& field : element) field = tokens_.integer();
        const auto [type, method, usage, usage_index] = element;
        const auto offset = static_cast<std::int64_t>(layout.stride);
        if (usage_index == 0 && usage == normal && (type == float3 || type == float4)) layout.normal = offset;
        if (usage_index == 0 && usage == texcoord && type >= float2 && type <= float4) layout.uv = offset;
        if (usage_index == 0 && usage == color && type == packed_color) layout.color = offset;
        if (type < words_of_type.size()) layout.stride += words_of_type[type];
    }
    read_words(layout);
}

/// The layout is a D3DFVF code, for the values that the mesh does not hold elsewhere.
void XMesh::read_flexible_data() {
    enum Flag : std::uint32_t { normal = 0x10, point_size = 0x20, diffuse = 0x40, specular = 0x80 };
    constexpr std::array<std::size_t, 4> words_of_uv{2, 3, 4, 1};
    const std::uint32_t code = tokens_.integer();
    WordLayout layout;
    const auto place = [&](bool present, std::size_t words) {
        return present ? static_cast<std::int64_t>(std::exchange(layout.stride, layout.stride + words)) : -1;
    };
    layout.normal = place((code & normal) != 0, 3);
    place((code & point_size) != 0, 1);
    layout.color = place((code & diffuse) != 0, 1);
    place((code & specular) != 0, 1);
    for (std::uint32_t set = 0; set < std::min(code >> 8 & 0xF, 8U); ++set) {
        const std::size_t words = words_of_uv[code >> (16 + 2 * set) & 3];
        const std::int64_t offset = place(true, words);
        if (set == 0 && words > 1) layout.uv = offset;
    }
    read_words(layout);
}

void XMesh::read_words(const WordLayout& layout) {
    Mesh& mesh = faces_.mesh;
    const std::span<const std::uint32_t> words = read_list();
    if (layout.stride == 0 || words.size() != layout.stride * mesh.positions.size()) return;
    const auto fill = [&](auto& values, std::int64_t offset, const auto& convert) {
        if (offset < 0 || !values.empty()) return;
        for (std::size_t at = offset; at < words.size(); at += layout.stride) {
            values.push_back(convert(&words[at]));
        }
    };
    if (mesh.normals.empty()) faces_.normal_corners.clear();
    fill(mesh.normals, layout.normal, [](const auto* at) { return number_at<glm::vec3>(at); });
    fill(mesh.uvs, layout.uv, [](const auto* at) { return number_at<glm::vec2>(at); });
    fill(mesh.colors, layout.color,
         [](const auto* argb) { return Rgba(*argb >> 16, *argb >> 8, *argb, *argb >> 24); });
}

void XMesh::read_face_materials() {
    tokens_.integer();
    face_materials_ = read_list();
}

Geometry XMesh::build(std::string_view name, std::span<const int> materials, Source& source) {
    std::size_t triangle = 0;
    for (std::size_t face = 0; face < face_sizes_.size(); ++face) {
        // The last entry of a short list holds for the remaining faces.
        const std::size_t listed =
            face_materials_.empty() ? 0 : face_materials_[std::min(face, face_materials_.size() - 1)];
        start_part(faces_.mesh, triangle, name, listed < materials.size() ? materials[listed] : -1);
        triangle += std::max(face_sizes_[face], 2U) - 2;
    }
    Geometry geometry{build_mesh(std::move(faces_), source)};
    geometry.wound_for_mirror = is_inside_out(geometry.mesh);
    return geometry;
}

}  // namespace texwrap::read
