#pragma once

#include <span>
#include <string_view>

#include <texwrap/wrap.hpp>

namespace texwrap {

/// Where beams of one colour leave from. Seams, poles, sizes and the projector's outline follow from it.
enum class Emitter {
    /// Parallel beams.
    plane,
    axis,
    point,
    ring,
    /// A point, with every direction pictured on one disc, so without a seam.
    disc,
    /// The coordinates are the file's own.
    none
};

/// How the probe spells a and b, and for u and v whether they are taken from 1.
struct Terms {
    const char* a;
    const char* b;
    glm::bvec2 reversed{false};
};

/// What each value does under one type.
struct TypeHelp {
    std::string_view type;
    std::string_view origin;
    std::string_view direction;
    std::string_view up;
    std::string_view texture_origin;
    std::string_view texture_scale;
};

/// All that differs between types, besides their formulas (wrap_math.glsl) and fitting (fit.cpp).
struct TypeRow {
    std::string_view name;
    Emitter emitter;
    /// How many pictures Projection::side chooses between.
    int sides = 1;
    /// 1 where it is always fed the reflection, and -1 for the negated one.
    int reflection = 0;
    bool takes_label = false;
    /// It is laid along the surface, and is always a label. Its formula holds only at its origin.
    bool is_laid = false;
    /// Its sides are blended at each point. What has only one pair of coordinates takes the strongest.
    bool is_blended = false;
    bool takes_caps = false;
    /// Whether b grows upward on the object, against v.
    bool b_rises = false;
    /// In a CreateWrap call. Empty for a type that Direct3D did not have.
    std::string_view call_constant;
    Terms (*terms)(int side) = nullptr;
    TypeHelp help;
};

/// In the order of WrapType.
std::span<const TypeRow> type_rows();
const TypeRow& row_of(const Wrap& wrap);

inline Emitter emitter_of(const Wrap& wrap) {
    return row_of(wrap).emitter;
}

inline bool projects(const Wrap& wrap) {
    return emitter_of(wrap) != Emitter::none;
}

inline bool is_laid(const Wrap& wrap) {
    return row_of(wrap).is_laid;
}

inline bool is_blended(const Wrap& wrap) {
    return row_of(wrap).is_blended;
}

inline bool can_be_two_sided(const Wrap& wrap) {
    return (emitter_of(wrap) == Emitter::axis || emitter_of(wrap) == Emitter::point) &&
           source_of(wrap) == Source::position;
}

/// True if every point of space has its coordinates.
inline bool has_formula(const Wrap& wrap) {
    return projects(wrap) && !is_laid(wrap);
}

/// With the caps, where it has them.
inline int side_count(const Wrap& wrap) {
    return wrap.caps && row_of(wrap).takes_caps ? 3 : row_of(wrap).sides;
}

/// One picture then covers a block, whose corner is the origin, and each side can have a bitmap of its own.
inline bool has_six_sides(const Wrap& wrap) {
    return row_of(wrap).sides == 6 && !is_blended(wrap);
}

}  // namespace texwrap
