#include "wrap/kernel.hpp"

#include <algorithm>
#include <array>

// Vectors whose size is unknown when compiling cannot be members of Num.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE KERNEL_FILE
#include <hwy/foreach_target.h>  // Includes this file once more for each instruction set.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace texwrap::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Mask = hn::Mask<Floats>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());

struct Num {
    hn::Vec<Floats> value;

    Num() = default;
    HWY_INLINE explicit Num(hn::Vec<Floats> vector) : value(vector) {}
    HWY_INLINE explicit Num(float number) : value(hn::Set(Floats(), number)) {}
};

// clang-format off
HWY_INLINE Num operator+(Num a, Num b) { return Num(hn::Add(a.value, b.value)); }
HWY_INLINE Num operator-(Num a, Num b) { return Num(hn::Sub(a.value, b.value)); }
HWY_INLINE Num operator*(Num a, Num b) { return Num(hn::Mul(a.value, b.value)); }
HWY_INLINE Num operator/(Num a, Num b) { return Num(hn::Div(a.value, b.value)); }
HWY_INLINE Mask operator<(Num a, Num b) { return hn::Lt(a.value, b.value); }
HWY_INLINE Mask operator>(Num a, Num b) { return hn::Gt(a.value, b.value); }
HWY_INLINE Mask operator==(Num a, Num b) { return hn::Eq(a.value, b.value); }
HWY_INLINE Num abs(Num a) { return Num(hn::Abs(a.value)); }
HWY_INLINE Num sqrt(Num a) { return Num(hn::Sqrt(a.value)); }
HWY_INLINE Num min(Num a, Num b) { return Num(hn::Min(a.value, b.value)); }
HWY_INLINE Num max(Num a, Num b) { return Num(hn::Max(a.value, b.value)); }
HWY_INLINE Num choose(Mask condition, Num a, Num b) { return Num(hn::IfThenElse(condition, a.value, b.value)); }
// clang-format on

#define WRAP_FUNCTION HWY_INLINE
#include "wrap/wrap_math.glsl"

#include "wrap/formula.inl"
#undef WRAP_FUNCTION

HWY_INLINE Vector load(const glm::vec3* vectors) {
    Vector loaded;
    hn::LoadInterleaved3(Floats(), &vectors->x, loaded.x.value, loaded.y.value, loaded.z.value);
    return loaded;
}

HWY_INLINE void store_clearances(Vector entity, Num margin, std::uint8_t* clearances) {
    const Num zero(0.0F);
    const auto bit = [&](Mask condition, Clearance value)
                         HWY_ATTR { return choose(condition, Num(static_cast<float>(value)), zero); };
    const Num bits = bit(entity.x > margin, right_of_seam) + bit(entity.x < zero - margin, left_of_seam) +
                     bit(entity.y < zero - margin, opposite_seam) + bit(entity.z > zero, above_ring) +
                     bit(entity.z < zero, below_ring);
    const hn::Rebind<std::uint8_t, Floats> bytes;
    hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(bits.value)), bytes, clearances);
}

/// `count` is a multiple of `lanes`. A type or source of -1 is left to run time.
template <int Type, int FixedSource, bool Normals>
HWY_NOINLINE void project_whole(const Projection& projection, VertexArrays arrays, std::size_t count) {
    Formula formula(projection);
    if (Type >= 0) {
        formula.settings.type = Type;
        formula.settings.source = FixedSource;
        formula.settings.caps = false;
    }
    // Two short loops over a tile keep more of the slow roots and divisions in flight than one long loop
    // does.
    constexpr std::size_t tile = 32 * lanes;
    std::array<Vector, tile / lanes> entities;
    std::array<Num, tile / lanes> sides;
    for (std::size_t first = 0; first < count; first += tile) {
        const std::size_t end = std::min(first + tile, count);
        for (std::size_t i = first, slot = 0; i < end; i += lanes, ++slot) {
            const Vector position = formula.point(load(arrays.positions + i));
            const Vector normal = Normals ? formula.direction(load(arrays.normals + i)) : position;
            entities[slot] = entity_of(formula.settings, position, normal);
            if (Type < 0) sides[slot] = side_of(formula.settings, normal);
        }
        for (std::size_t i = first, slot = 0; i < end; i += lanes, ++slot) {
            const Num side = Type < 0 ? sides[slot] : Num(0.0F);
            const Pair uv =
                uv_of(formula.settings, raw_pair_of(formula.settings, entities[slot], side), side);
            hn::StoreInterleaved2(uv.a.value, uv.b.value, Floats(), &arrays.uvs[i].x);
            if (arrays.clearances != nullptr) {
                store_clearances(entities[slot], Num(arrays.margin), arrays.clearances + i);
            }
        }
    }
}

/// The usual wraps get a loop with no branch in it.
auto loop_for(const Wrap& wrap) {
    if (wrap.type == WrapType::chrome) return project_whole<type_chrome, source_reflection, true>;
    if (needs_normals(wrap)) return project_whole<-1, -1, true>;
    if (wrap.source == Source::position) {
        if (wrap.type == WrapType::flat) return project_whole<type_flat, source_position, false>;
        if (wrap.type == WrapType::cylinder) return project_whole<type_cylinder, source_position, false>;
        if (wrap.type == WrapType::sphere) return project_whole<type_sphere, source_position, false>;
    }
    return project_whole<-1, -1, false>;
}

}  // namespace

void project_all(const Projection& projection, const VertexArrays& arrays, std::size_t count) {
    const auto loop = loop_for(projection.wrap);
    const std::size_t rest = count % lanes;
    const std::size_t whole = count - rest;
    loop(projection, arrays, whole);
    if (rest == 0) return;
    std::array<glm::vec3, lanes> positions{};
    std::array<glm::vec3, lanes> normals{};
    std::array<glm::vec2, lanes> uvs{};
    std::array<std::uint8_t, lanes> clearances{};
    std::copy_n(arrays.positions + whole, rest, positions.data());
    if (needs_normals(projection.wrap)) std::copy_n(arrays.normals + whole, rest, normals.data());
    loop(projection, {positions.data(), normals.data(), uvs.data(), clearances.data(), arrays.margin}, lanes);
    std::copy_n(uvs.data(), rest, arrays.uvs + whole);
    if (arrays.clearances != nullptr) std::copy_n(clearances.data(), rest, arrays.clearances + whole);
}

}  // namespace texwrap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace texwrap {

HWY_EXPORT(project_all);

void project_vertices(const Projection& projection, const VertexArrays& arrays, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(project_all)(projection, arrays, count);
}

}  // namespace texwrap
#endif
