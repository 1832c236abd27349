#pragma once

#include <array>
#include <compare>
#include <span>

#include <texwrap/image.hpp>

/// Blending the layers of 3MF's multi-properties, as chapter 5 of its materials extension has it.
namespace texwrap::three_mf {

/// A layer: a picture or, where that is null, a colour.
struct Coat {
    const Image* image = nullptr;
    std::array<std::uint8_t, 4> color{};
    /// It multiplies what lies below, and does not cover it.
    bool multiplies = false;
    /// It is what the object is made of, so the others are blended first and then laid on it.
    bool is_material = false;
    /// The picture is clear past its edges along u or v.
    bool ends_in_u = false;
    bool ends_in_v = false;

    // NOLINTNEXTLINE(modernize-use-nullptr): it objects to the compiler's own comparison with 0.
    auto operator<=>(const Coat&) const = default;
};

/// The opaque result of coats without pictures, lowest first.
Rgba blended_color(std::span<const Coat> coats);

/// The size of the largest picture.
glm::ivec2 blended_size(std::span<const Coat> coats);

/// The opaque result of coats whose pictures lie on the same coordinates. A picture that ends loses its
/// outermost texels, so that clamping shows what lies below.
Image blended_image(std::span<const Coat> coats);

}  // namespace texwrap::three_mf
