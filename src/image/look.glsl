// The look at a point, written once in the common subset of GLSL and of C++ with glm. Whoever includes it supplies
// LOOK_FUNCTION and the number type Coordinate.

// The numbers of Edge and Combine.
const int edge_repeat = 0;
const int edge_clamp = 1;
const int combine_modulate = 0;
const int combine_decal = 1;

// The place in the picture, from 0 to 1, that a coordinate shows.
LOOK_FUNCTION Coordinate folded(Coordinate coordinate, int edge) {
    const Coordinate one = Coordinate(1);
    if (edge == edge_repeat) return fract(coordinate);
    if (edge == edge_clamp) return clamp(coordinate, Coordinate(0), one);
    return one - abs(mod(coordinate, Coordinate(2)) - one);
}

// Fixed-function OpenGL's texture environments. Channels run from 0 to 1.
LOOK_FUNCTION vec4 combined(int combine, vec4 surface, vec4 texel, vec3 blend_with) {
    if (combine == combine_modulate) return surface * texel;
    if (combine == combine_decal) return vec4(mix(vec3(surface), vec3(texel), texel.a), surface.a);
    return vec4(mix(vec3(surface), blend_with, vec3(texel)), surface.a * texel.a);
}

// Under the bump effect: the grey of the surface in linear light, and how far white stands above black, in radii.
const float bump_grey = 0.7f;
const float bump_height = 0.02f;

// Of an sRGB colour.
LOOK_FUNCTION float brightness(vec3 color) {
    return dot(vec3(0.299f, 0.587f, 0.114f), color);
}
