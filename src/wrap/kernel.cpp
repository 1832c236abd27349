#include "wrap/kernel.hpp"

#include <algorithm>
#include <array>

// Vectors whose size is unknown when compiling cannot be members of Num.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wrap/kernel.cpp"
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
#include "wrap_math.glsl"

#include "wrap/formula.inl"
#undef WRAP_FUNCTION

HWY_INLINE Vector load(const glm::vec3* vectors) {
    Vector loaded;
    hn::LoadInterleaved3(Floats(), &vectors->x, loaded.x.value, loaded.y.value, loaded.z.value);
    return loaded;
}

/// `count` is a multiple of `lanes`. A type or source of -1 is left to run time.
template <int Type, int FixedSource, bool Normals>
HWY_NOINLINE void project_whole(const Projection& projection, const glm::vec3* positions,
                                const glm::vec3* normals, glm::vec2* uvs, std::size_t count) {
    Formula formula(projection);
    if (Type >= 0) {
        formula.settings.type = Type;
        formula.settings.source = FixedSource;
        formula.settings.caps = false;
    }
    for (std::size_t i = 0; i < count; i += lanes) {
        const Vector position = formula.point(load(positions + i));
        const Vector normal = Normals ? formula.direction(load(normals + i)) : position;
        const Num side = side_of(formula.settings, normal);
        const Pair raw = raw_pair_of(formula.settings, entity_of(formula.settings, position, normal), side);
        const Pair uv = uv_of(formula.settings, raw, side);
        hn::StoreInterleaved2(uv.a.value, uv.b.value, Floats(), &uvs[i].x);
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

void project_all(const Projection& projection, const glm::vec3* positions, const glm::vec3* normals,
                 glm::vec2* uvs, std::size_t count) {
    const auto loop = loop_for(projection.wrap);
    const std::size_t rest = count % lanes;
    const std::size_t whole = count - rest;
    loop(projection, positions, normals, uvs, whole);
    if (rest == 0) return;
    std::array<glm::vec3, lanes> last_positions{};
    std::array<glm::vec3, lanes> last_normals{};
    std::array<glm::vec2, lanes> last_uvs{};
    std::copy_n(positions + whole, rest, last_positions.data());
    if (needs_normals(projection.wrap)) std::copy_n(normals + whole, rest, last_normals.data());
    loop(projection, last_positions.data(), last_normals.data(), last_uvs.data(), lanes);
    std::copy_n(last_uvs.data(), rest, uvs + whole);
}

}  // namespace texwrap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace texwrap {

HWY_EXPORT(project_all);

void project_vertices(const Projection& projection, const glm::vec3* positions, const glm::vec3* normals,
                      glm::vec2* uvs, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(project_all)(projection, positions, normals, uvs, count);
}

}  // namespace texwrap
#endif
