// A lit, textured surface. Features are compiled in only when in use, which software OpenGL needs to be quick:
//   TEXTURED, BACK_TEXTURED, COLORED, BLENDED, MASKED, UNLIT, MIPMAP_TINT, SPOT, BUMP, MARBLE, WOOD,
//   NORMAL_MAP, ROUGHNESS_MAP, METALLIC_MAP, OCCLUSION_MAP, EMISSIVE_MAP,
//   PER_PIXEL or TRIPLANAR (with WRAP_TYPE, WRAP_SOURCE and WRAP_CAPS), and SLICE for the plane through the colour solid.
// COMBINE is always defined. Colours are in linear light, but for `blend_color` and `level_colors`.

uniform vec3 eye;          // Centred, like `position`.
uniform float handedness;  // 1 for right, -1 for left.
uniform float radius;
uniform vec4 base_color;
uniform vec3 blend_color;
uniform vec3 emissive;
uniform float metallic;
uniform float roughness;
uniform float transmission;
uniform float alpha_cutoff;
uniform sampler2D picture;
uniform sampler2D back_picture;
uniform vec2 v_flip;       // Scale and offset of v, to show a picture's rows in the other order.
uniform vec2 spot;         // The coordinates to light up.
uniform vec3 level_colors[6];
uniform ivec2 edges;       // The Edge of u and of v.

in vec3 position;
in vec3 normal;
in vec2 blended_uv;
in vec2 second_uv;
in vec4 color;

out vec4 pixel_color;

#define Coordinate float
#define LOOK_FUNCTION
#ifdef WRAP_TYPE
#include "per_pixel.glsl"
#include "solids.glsl"
#endif
#include "look.glsl"
#include "srgb.glsl"
#include "studio.glsl"

struct Lookup { vec2 uv; vec2 per_x; vec2 per_y; };

vec4 texel_of(sampler2D from, Lookup at) {
#if defined(PER_PIXEL) || defined(TRIPLANAR)
    return textureGrad(from, at.uv, at.per_x, at.per_y);
#else
    return texture(from, at.uv);
#endif
}

// Where the picture is looked up, and the share of each look. EACH sums an expression in `at` over them.
#ifdef TRIPLANAR
Lookup lookups[3];
vec3 shares;
#define EACH(sum, value) for (int i = 0; i < 3; ++i) { Lookup at = lookups[i]; if (shares[i] > 0.0) sum += shares[i] * (value); }
#else
Lookup lookups[1];
#define EACH(sum, value) { Lookup at = lookups[0]; sum += (value); }
#endif

// `u` and `v` take (u, v, 1) of the map's set of coordinates to its own.
struct Map { vec3 u; vec3 v; bool is_on_second_uvs; float strength; };
uniform Map normal_map, roughness_map, metallic_map, occlusion_map, emissive_map;
uniform sampler2D normal_picture, roughness_picture, metallic_picture, occlusion_picture, emissive_picture;

// Derivatives are taken once, outside any branch.
Lookup second_lookup;
vec3 step_x;  // To the next pixel, in radii.
vec3 step_y;

Lookup lookup_in(Map map, Lookup at) {
    if (map.is_on_second_uvs) at = second_lookup;
    mat2 turn = transpose(mat2(map.u.xy, map.v.xy));
    return Lookup(turn * at.uv + vec2(map.u.z, map.v.z), turn * at.per_x, turn * at.per_y);
}

vec4 mapped(sampler2D from, Map map) {
    vec4 sum = vec4(0.0);
    EACH(sum, texel_of(from, lookup_in(map, at)))
    return sum;
}

vec4 blended(sampler2D from) {
    vec4 sum = vec4(0.0);
    EACH(sum, texel_of(from, at))
    return sum;
}

// The picture's right and top come from how its coordinates change across the screen, so no tangents are needed.
vec3 with_normal_map(vec3 outward, Lookup at, bool is_back) {
    vec3 tilt = 2.0 * texel_of(normal_picture, at).xyz - 1.0;
    float area = at.per_x.x * at.per_y.y - at.per_y.x * at.per_x.y;
    vec3 right = (step_x * at.per_y.y - step_y * at.per_x.y) * sign(area);
    vec3 top = (step_x * at.per_y.x - step_y * at.per_x.x) * sign(area);
    right -= outward * dot(right, outward);
    if (dot(right, right) == 0.0) return outward;
    right = normalize(right);
    vec3 across = cross(outward, right);
    vec3 slope = (tilt.x * right + tilt.y * sign(dot(across, top)) * across) * normal_map.strength;
    return normalize(tilt.z * outward + (is_back ? -slope : slope));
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

vec3 with_spot(vec3 around, vec2 uv) {
    vec2 texels = vec2(textureSize(picture, 0));
    vec2 offset = vec2(from_spot(uv.x, spot.x, edges.x), from_spot(uv.y, spot.y, edges.y));
    float away = length(offset * texels) / (0.022 * max(texels.x, texels.y));
    vec3 ringed = mix(vec3(0.0), 0.55 * around, smoothstep(1.3, 1.45, away));
    return mix(vec3(1.0, 0.95, 0.25), ringed, smoothstep(0.9, 1.0, away));
}

float height(Lookup at, vec2 offset) {
    return brightness(to_srgb(texel_of(picture, Lookup(at.uv + offset, at.per_x, at.per_y)).rgb));
}

// Tilts the normal by the slope of the picture's brightness, taken as a height.
vec3 bumped(vec3 outward, Lookup at) {
    float here = height(at, vec2(0.0));
    float rise_x = height(at, at.per_x) - here;
    float rise_y = height(at, at.per_y) - here;
    vec3 across_x = cross(step_y, outward);
    vec3 across_y = cross(outward, step_x);
    return normalize(outward - bump_height * (rise_x * across_x + rise_y * across_y) / dot(step_x, across_x));
}

vec4 shaded(vec4 surface, vec3 outward) {
    float rough = roughness;
    float metal = metallic;
    float occlusion = 1.0;
    vec3 glow = emissive;
#ifdef ROUGHNESS_MAP
    rough *= mapped(roughness_picture, roughness_map).g;
#endif
#ifdef METALLIC_MAP
    metal *= mapped(metallic_picture, metallic_map).b;
#endif
#ifdef OCCLUSION_MAP
    occlusion = mix(1.0, mapped(occlusion_picture, occlusion_map).r, occlusion_map.strength);
#endif
#ifdef EMISSIVE_MAP
    glow *= mapped(emissive_picture, emissive_map).rgb;
#endif
    vec3 toward_eye = normalize((eye - position) / radius);
    vec3 light = glow + lit(surface.rgb, metal, rough, occlusion, outward, toward_eye);
#ifdef BLENDED
    // Glass is drawn as a veil that thickens toward its rim. It bends nothing.
    surface.a *= 1.0 - 0.8 * transmission * (1.0 - metal) * sqrt(abs(dot(outward, toward_eye)));
#endif
    return vec4(light, surface.a);
}

void main() {
    step_x = dFdx(position) / radius;
    step_y = dFdy(position) / radius;
    second_lookup = Lookup(second_uv, dFdx(second_uv), dFdy(second_uv));
    vec3 toward_eye = handedness * normalize(cross(step_x, step_y));
    vec3 outward = normalize(normal);
    Lookup at = Lookup(blended_uv, dFdx(blended_uv), dFdy(blended_uv));
#if defined(SLICE)
    // A point of empty space has no normal, so it borrows that of a ball about the centre.
    at.uv = exact_uv(position, position / radius, normalize(position), at.per_x, at.per_y);
#elif defined(PER_PIXEL)
    at.uv = exact_uv(position, outward, gl_FrontFacing ? toward_eye : -toward_eye, at.per_x, at.per_y);
#endif
#ifdef TRIPLANAR
    Vector weights = blend_weights(in_wrap_space(outward), wrap_blend);
    // It reads forwards from either side, as an export does from the outside.
    if (dot(outward, toward_eye) < 0.0) outward = -outward;
    Vector sides = sides_along(in_wrap_space(outward));
    shares = vec3(weights.x, weights.y, weights.z);
    for (int i = 0; i < 3; ++i) {
        float side = vec3(sides.x, sides.y, sides.z)[i];
        lookups[i] = Lookup(step_on(side, position - wrap_origin) - texture_transform.xy,
                            step_on(side, radius * step_x), step_on(side, radius * step_y));
        lookups[i].uv.y = v_flip.x * lookups[i].uv.y + v_flip.y;
        if (shares[i] >= max(max(shares.x, shares.y), shares.z)) at = lookups[i];
    }
#else
    at.uv.y = v_flip.x * at.uv.y + v_flip.y;
    lookups[0] = at;
#endif
    bool is_back = dot(outward, toward_eye) < 0.0;
    if (is_back) outward = -outward;
#ifdef NORMAL_MAP
    vec3 tilted = vec3(0.0);
    EACH(tilted, with_normal_map(outward, lookup_in(normal_map, at), is_back))
    outward = normalize(tilted);
#endif

    vec4 surface = base_color * color;
    vec4 texel = vec4(1.0);
#if defined(MARBLE)
    texel.rgb = to_linear(marble(wrap_basis * (position - wrap_origin) / radius));
#elif defined(WOOD)
    texel.rgb = to_linear(wood(wrap_basis * (position - wrap_origin) / radius));
#elif defined(BUMP)
    vec3 raised = vec3(0.0);
    EACH(raised, bumped(outward, at))
    outward = normalize(raised);
    texel.rgb = vec3(bump_grey);
#elif defined(TEXTURED)
    texel = blended(picture);
#endif
#ifdef BACK_TEXTURED
    vec4 back_texel = blended(back_picture);
    if (!gl_FrontFacing) texel = back_texel;
#endif
#ifdef MIPMAP_TINT
    texel.rgb = to_linear(mix(to_srgb(texel.rgb), mipmap_color(at), 0.6));
#endif

    // As in fixed-function OpenGL, decal and blend act on the lit colour.
    if (COMBINE == combine_modulate) surface *= texel;
#ifndef UNLIT
    surface = shaded(surface, outward);
#endif
    pixel_color = vec4(to_srgb(surface.rgb), surface.a);
    if (COMBINE != combine_modulate) pixel_color = combined(COMBINE, pixel_color, vec4(to_srgb(texel.rgb), texel.a), blend_color);
#ifdef SPOT
    pixel_color.rgb = with_spot(pixel_color.rgb, at.uv);
#endif
#ifdef MASKED
    if (pixel_color.a < alpha_cutoff) discard;
#endif
#ifdef BLENDED
    if (pixel_color.a < 0.02) discard;
#elif !defined(SLICE)
    pixel_color.a = 1.0;
#endif
}
