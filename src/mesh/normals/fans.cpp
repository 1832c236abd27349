#include "mesh/normals/fans.hpp"

#include <array>
#include <bit>

#include <glm/gtc/type_ptr.hpp>

#include "core/parallel.hpp"
#include "platform/large_vector.hpp"

namespace texwrap::shading {
namespace {

/// Triangles are fetched, measured and summed a batch at a time, which hides the wait for memory.
constexpr std::size_t batch_size = 64;
constexpr glm::vec3 in_no_polygon{2};

/// Four numbers that every processor works on at once.
using Lanes = float __attribute__((vector_size(16)));
using LaneBits = std::uint32_t __attribute__((vector_size(16)));
constexpr std::uint32_t sign_bit = 0x80000000;

Lanes magnitude(Lanes value) {
    return std::bit_cast<Lanes>(std::bit_cast<LaneBits>(value) & ~sign_bit);
}

/// One vector for each of four triangles.
struct Vectors {
    Lanes x, y, z;

    Vectors operator*(Lanes factor) const { return {x * factor, y * factor, z * factor}; }
    Lanes dot(const Vectors& other) const { return x * other.x + y * other.y + z * other.z; }
    Lanes size() const { return magnitude(x) + magnitude(y) + magnitude(z); }
};

/// atan2(sine, cosine) to within 0.01, for sine > 0: a cubic in their ratio, exact at 0, 45 and 90 degrees.
Lanes rough_angle(Lanes sine, Lanes cosine) {
    const Lanes ratio = (magnitude(cosine) - sine) / (magnitude(cosine) + sine);
    const Lanes short_of_right = 0.7854F + (0.9817F - 0.1963F * ratio * ratio) * ratio;
    return 1.5709F - std::bit_cast<Lanes>(std::bit_cast<LaneBits>(short_of_right) ^
                                          (std::bit_cast<LaneBits>(cosine) & sign_bit));
}

struct FourFaces {
    Vectors normals;
    Vectors angles;

    Face operator[](std::size_t lane) const {
        return {{normals.x[lane], normals.y[lane], normals.z[lane]},
                {angles.x[lane], angles.y[lane], angles.z[lane]}};
    }
};

/// Brings the edges to about unit length first, so that no size of mesh overflows or vanishes.
[[gnu::always_inline]] inline FourFaces measure(const glm::vec3* positions, const Triangle* four) {
    const auto corner = [&](std::uint32_t Triangle::*which) __attribute__((always_inline)) {
        const glm::vec3& a = positions[four[0].*which];
        const glm::vec3& b = positions[four[1].*which];
        const glm::vec3& c = positions[four[2].*which];
        const glm::vec3& d = positions[four[3].*which];
        return Vectors{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}} *
               (Lanes{} + 0.0625F);
    };
    const Vectors first = corner(&Triangle::x);
    const auto edge_to = [&](const Vectors& to) {
        return Vectors{to.x - first.x, to.y - first.y, to.z - first.z};
    };
    Vectors ab = edge_to(corner(&Triangle::y));
    Vectors ac = edge_to(corner(&Triangle::z));
    const Lanes scale = 1 / (ab.size() + ac.size() + 1e-37F);
    ab = ab * scale;
    ac = ac * scale;
    const Vectors area{ab.y * ac.z - ab.z * ac.y, ab.z * ac.x - ab.x * ac.z, ab.x * ac.y - ab.y * ac.x};
    const Lanes square = area.dot(area) + 1e-36F;
    const Lanes sine{std::sqrt(square[0]), std::sqrt(square[1]), std::sqrt(square[2]), std::sqrt(square[3])};
    const Lanes cosine = ab.dot(ac);
    const Vectors normals = area * (1 / sine);
    const Vectors angles{rough_angle(sine, cosine), rough_angle(sine, ab.dot(ab) - cosine),
                         rough_angle(sine, ac.dot(ac) - cosine)};
    return {normals, angles * normals.dot(normals)};
}

/// If the weighted mean of a face's cosines with the faces before it is within the crease angle, so is one of
/// them. While that holds, all the faces at a place are linked. Returns false where it does not.
[[gnu::always_inline]] inline bool add_to_fan(glm::vec4& sum, const glm::vec3& normal, float angle,
                                              float crease_cosine) {
    const bool linked = sum.x * normal.x + sum.y * normal.y + sum.z * normal.z >= crease_cosine * sum.w;
    sum =
        std::bit_cast<glm::vec4>(std::bit_cast<Lanes>(sum) + Lanes{normal.x, normal.y, normal.z, 1} * angle);
    return linked || angle == 0;
}

}  // namespace

FaceNormals::FaceNormals(const Mesh& mesh) : mesh_(mesh), places_(mesh) {
    if (mesh.polygons.empty()) return;
    polygon_normals_.resize(mesh.triangles.size(), in_no_polygon);
    parallel_blocks(mesh.polygons.size(), 32'768, [&](std::size_t begin, std::size_t end) {
        for (const Polygon& polygon : std::span(mesh.polygons).subspan(begin, end - begin)) {
            const std::uint32_t count = polygon.corner_count - 2;
            glm::dvec3 sum{0};
            // Serves where the areas cancel, as in a bow tie.
            glm::dvec3 any{0};
            for (const Triangle& corners : std::span(mesh.triangles).subspan(polygon.first_triangle, count)) {
                const glm::dvec3 first = mesh.positions[corners.x];
                const glm::dvec3 area = glm::cross(glm::dvec3(mesh.positions[corners.y]) - first,
                                                   glm::dvec3(mesh.positions[corners.z]) - first);
                sum += area;
                if (any == glm::dvec3(0)) any = area;
            }
            std::fill_n(&polygon_normals_[polygon.first_triangle], count,
                        unit(sum == glm::dvec3(0) ? any : sum));
        }
    });
}

inline glm::vec3 FaceNormals::normal_of(std::size_t triangle, const glm::vec3& own) const {
    return polygon_normals_.empty() || polygon_normals_[triangle] == in_no_polygon
               ? own
               : polygon_normals_[triangle];
}

Face FaceNormals::face(std::size_t triangle) const {
    const Triangle& corners = mesh_.triangles[triangle];
    const Face face =
        measure(mesh_.positions.data(), std::array{corners, corners, corners, corners}.data())[0];
    return {normal_of(triangle, face.normal), face.angles};
}

void FaceNormals::sum_range(std::uint32_t begin, std::uint32_t end, float crease_cosine, Fans& fans) const {
    const std::uint32_t size = end - begin;
    const glm::vec3* const positions = mesh_.positions.data();
    glm::vec4* const sums = fans.sums.data();
    struct OwnCorner {
        std::uint32_t place;
        std::uint16_t in_batch;
        std::uint16_t corner;
    };
    // The corners that fall to this thread.
    std::array<OwnCorner, 3 * batch_size> own{};
    std::array<std::uint32_t, batch_size> triangles{};
    std::array<Triangle, batch_size> corners{};
    std::array<Face, batch_size> faces{};
    for (std::size_t next = 0, total = mesh_.triangles.size(); next < total;) {
        std::uint32_t count = 0;
        for (; count < batch_size && next < total; ++next) {
            const Triangle at = corners[count] = places_.of_triangle(next);
            triangles[count] = next;
            count += static_cast<std::uint32_t>(std::min(at.x - begin, std::min(at.y - begin, at.z - begin)) <
                                                size);
        }
        std::size_t owned = 0;
        for (std::uint16_t at = 0; at < static_cast<std::uint16_t>(count); ++at) {
            const auto note = [&](std::uint32_t place, std::uint16_t corner) {
                __builtin_prefetch(positions + place);
                own[owned] = {place, at, corner};
                owned += static_cast<std::size_t>(place - begin < size);
            };
            note(corners[at].x, 0);
            note(corners[at].y, 1);
            note(corners[at].z, 2);
        }
        for (std::size_t at = 0; at < owned; ++at) __builtin_prefetch(sums + own[at].place);
        for (std::size_t at = 0; at < count; at += 4) {
            const FourFaces four = measure(positions, &corners[at]);
            for (std::size_t lane = 0; lane < 4; ++lane) faces[at + lane] = four[lane];
        }
        for (std::size_t at = 0; at < count && !polygon_normals_.empty(); ++at) {
            faces[at].normal = normal_of(triangles[at], faces[at].normal);
        }
        for (const auto [place, in_batch, corner] : std::span(own).first(owned)) {
            const Face& face = faces[in_batch];
            if (!add_to_fan(sums[place], face.normal, glm::value_ptr(face.angles)[corner], crease_cosine)) {
                fans.rough[place] = 1;
            }
        }
    }
}

Fans FaceNormals::sum_fans(float crease_cosine) const {
    const std::size_t count = mesh_.positions.size();
    Fans fans{.rough = std::vector<std::uint8_t>(count)};
    os::resize_large(fans.sums, count);
    // A thread owns a range of places, so every sum runs in triangle order, however many threads there are.
    parallel_blocks(count, block_count(count, share_count(count)),
                    [&](std::size_t begin, std::size_t end) { sum_range(begin, end, crease_cosine, fans); });
    return fans;
}

}  // namespace texwrap::shading
