// The exact projection of a fragment, by the formulas that the CPU uses.

#define Num float
#define WRAP_FUNCTION
float choose(bool condition, float if_true, float if_false) { return condition ? if_true : if_false; }
#include "wrap_math.glsl"

uniform mat3 wrap_basis;
uniform vec3 wrap_origin;       // Centred, like `position`.
uniform vec4 texture_transform; // ou, ov, su, sv.
uniform float wrap_radius;
uniform float wrap_blend;
uniform vec2 wrap_seams;        // 1 where a or b is an angle.

Vector in_wrap_space(vec3 v) {
    vec3 turned = wrap_basis * v;
    return make_vector(turned.x, turned.y, turned.z);
}

Settings wrap_settings() {
    return Settings(WRAP_TYPE, WRAP_SOURCE, WRAP_CAPS, wrap_radius, Pair(texture_transform.x, texture_transform.y),
                    Pair(texture_transform.z, texture_transform.w));
}

// What a step in space adds to the coordinates of a side of a triplanar wrap.
vec2 step_on(float side, vec3 step) {
    Pair raw = raw_pair_of(wrap_settings(), in_wrap_space(step), side);
    return texture_transform.zw * vec2(raw.a, raw.b);
}

// Gives the coordinates and their change to the next pixel. That change goes the short way round a seam, or the
// jump would pick the smallest mipmap and draw a line.
vec2 exact_uv(vec3 point, vec3 point_normal, vec3 face_normal, out vec2 per_x, out vec2 per_y) {
    Settings settings = wrap_settings();
    // A face normal from derivatives is noisy, which would speckle a face that lies between two sides.
    vec3 face = round(wrap_basis * face_normal * 64.0);
    float side = side_of(settings, make_vector(face.x, face.y, face.z));
    Pair raw = raw_pair_of(settings, entity_of(settings, in_wrap_space(point - wrap_origin), in_wrap_space(point_normal)), side);
    Pair mapped = uv_of(settings, raw, side);
    vec2 uv = vec2(mapped.a, mapped.b);
    vec2 one_turn = side == 0.0 ? wrap_seams * texture_transform.zw : vec2(0.0);
    per_x = dFdx(uv) - one_turn * round(dFdx(vec2(raw.a, raw.b)));
    per_y = dFdy(uv) - one_turn * round(dFdy(vec2(raw.a, raw.b)));
    return uv;
}
