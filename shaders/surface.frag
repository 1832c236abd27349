// A lit, textured surface. Features are compiled in only when in use, which software OpenGL needs to be quick:
//   TEXTURED, BACK_TEXTURED, TRANSPARENT, UNLIT, MIPMAP_TINT, SPOT, BUMP, MARBLE, WOOD,
//   PER_PIXEL (with WRAP_TYPE, WRAP_SOURCE and WRAP_CAPS), and SLICE for the plane through the colour solid.
// COMBINE is always defined.

uniform vec3 eye;          // Centred, like `position`.
uniform vec3 toward_light; // Along the mesh's axes.
uniform float handedness;  // 1 for right, -1 for left.
uniform float radius;
uniform vec4 base_color;
uniform vec3 blend_color;
uniform sampler2D picture;
uniform sampler2D back_picture;
uniform vec2 v_flip;       // Scale and offset of v, to show a picture's rows in the other order.
uniform vec2 spot;         // The coordinates to light up.
uniform vec3 level_colors[6];
uniform ivec2 edges;       // The Edge of u and of v.

in vec3 position;
in vec3 normal;
in vec2 blended_uv;
in vec4 color;

out vec4 pixel_color;

#if defined(PER_PIXEL) || defined(MARBLE) || defined(WOOD)
#include "per_pixel.glsl"
#include "solids.glsl"
#endif

#define Coordinate float
#define LOOK_FUNCTION
#include "look.glsl"

struct Lookup { vec2 uv; vec2 per_x; vec2 per_y; };

vec4 texel_of(sampler2D from, Lookup at) {
#ifdef PER_PIXEL
    return textureGrad(from, at.uv, at.per_x, at.per_y);
#else
    return texture(from, at.uv);
#endif
}

vec3 mipmap_color(Lookup at) {
    vec2 texels = vec2(textureSize(picture, 0));
    float level = log2(max(length(at.per_x * texels), length(at.per_y * texels)));
    return level_colors[int(clamp(level + 0.5, 0.0, 5.0))];
}

// How far a coordinate is from the spot's, once the edge mode has folded it into the picture.
float from_spot(float coordinate, float target, int edge) {
    float away = folded(coordinate, edge) - target;
    return edge == edge_repeat ? away - round(away) : away;
}

vec3 with_spot(vec3 shaded, vec2 uv) {
    vec2 texels = vec2(textureSize(picture, 0));
    vec2 offset = vec2(from_spot(uv.x, spot.x, edges.x), from_spot(uv.y, spot.y, edges.y));
    float away = length(offset * texels) / (0.022 * max(texels.x, texels.y));
    vec3 ringed = mix(vec3(0.0), 0.55 * shaded, smoothstep(1.3, 1.45, away));
    return mix(vec3(1.0, 0.95, 0.25), ringed, smoothstep(0.9, 1.0, away));
}

// Tilts the normal by the slope of the picture's brightness, taken as a height.
vec3 bumped(vec3 outward, Lookup at) {
    const vec3 luminance = vec3(0.299, 0.587, 0.114);
    float here = dot(luminance, texel_of(picture, at).rgb);
    float rise_x = dot(luminance, texel_of(picture, Lookup(at.uv + at.per_x, at.per_x, at.per_y)).rgb) - here;
    float rise_y = dot(luminance, texel_of(picture, Lookup(at.uv + at.per_y, at.per_x, at.per_y)).rgb) - here;
    vec3 step_x = dFdx(position) / radius;
    vec3 across_x = cross(dFdy(position) / radius, outward);
    vec3 across_y = cross(outward, step_x);
    return normalize(outward - 0.02 * (rise_x * across_x + rise_y * across_y) / dot(step_x, across_x));
}

void main() {
    vec3 toward_eye = handedness * normalize(cross(dFdx(position) / radius, dFdy(position) / radius));
    vec3 outward = normalize(normal);
    Lookup at = Lookup(blended_uv, dFdx(blended_uv), dFdy(blended_uv));
#if defined(SLICE)
    // A point of empty space has no normal, so it borrows that of a ball about the centre.
    at.uv = exact_uv(position, position / radius, normalize(position), at.per_x, at.per_y);
#elif defined(PER_PIXEL)
    at.uv = exact_uv(position, outward, gl_FrontFacing ? toward_eye : -toward_eye, at.per_x, at.per_y);
#endif
    at.uv.y = v_flip.x * at.uv.y + v_flip.y;
    if (dot(outward, toward_eye) < 0.0) outward = -outward;

    vec4 surface = base_color * color;
    vec4 texel = vec4(1.0);
#if defined(MARBLE)
    texel.rgb = marble(wrap_basis * (position - wrap_origin) / radius);
#elif defined(WOOD)
    texel.rgb = wood(wrap_basis * (position - wrap_origin) / radius);
#elif defined(BUMP)
    outward = bumped(outward, at);
    texel.rgb = vec3(0.85);
#elif defined(TEXTURED)
    texel = texel_of(picture, at);
#endif
#ifdef BACK_TEXTURED
    vec4 back_texel = texel_of(back_picture, at);
    if (!gl_FrontFacing) texel = back_texel;
#endif
#ifdef MIPMAP_TINT
    texel.rgb = mix(texel.rgb, mipmap_color(at), 0.6);
#endif

#ifndef UNLIT
    float headlight = max(dot(outward, normalize((eye - position) / radius)), 0.0);
    surface.rgb *= min(0.40 + 0.38 * max(dot(outward, toward_light), 0.0) + 0.30 * headlight, 1.0);
#endif
    pixel_color = combined(COMBINE, surface, texel, blend_color);
#ifdef SPOT
    pixel_color.rgb = with_spot(pixel_color.rgb, at.uv);
#endif
#ifdef TRANSPARENT
    if (pixel_color.a < 0.02) discard;
#elif !defined(SLICE)
    pixel_color.a = 1.0;
#endif
}
