// Procedural solids: a colour for every point of space. Points are in radii of the object, and colours are sRGB.
// Like look.glsl, it compiles as GLSL and as C++.

LOOK_FUNCTION float lattice_value(vec3 corner) {
    uvec3 bits = uvec3(ivec3(corner) + 4096) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    uint mixed = bits.x ^ bits.y ^ bits.z;
    mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
    return float(mixed >> 16) / 32768.0f - 1.0f;
}

// Smooth noise from -1 to 1.
LOOK_FUNCTION float value_noise(vec3 point) {
    vec3 cell = floor(point);
    vec3 share = smoothstep(0.0f, 1.0f, point - cell);
    float sum = 0.0f;
    for (int i = 0; i < 8; ++i) {
        vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2);
        vec3 weight = mix(1.0f - share, share, corner);
        sum += weight.x * weight.y * weight.z * lattice_value(cell + corner);
    }
    return sum;
}

LOOK_FUNCTION vec3 marble(vec3 point) {
    float turbulence = abs(value_noise(point * 2.5f)) + 0.5f * abs(value_noise(point * 5.1f)) +
                       0.25f * abs(value_noise(point * 10.7f));
    float vein = pow(1.0f - abs(sin(5.0f * (point.x + 0.6f * point.y) + 3.2f * turbulence)), 2.5f);
    return mix(vec3(0.94f, 0.93f, 0.90f), vec3(0.20f, 0.30f, 0.36f), vein);
}

// The rings run round the z axis.
LOOK_FUNCTION vec3 wood(vec3 point) {
    float ring = fract(9.0f * length(vec2(point) + 0.12f) + 0.55f * value_noise(point * vec3(3.0f, 3.0f, 0.9f)));
    float late_wood = smoothstep(0.35f, 0.85f, ring) - smoothstep(0.88f, 1.0f, ring);
    float grain = 0.04f * value_noise(point * vec3(70.0f, 70.0f, 4.0f));
    return mix(vec3(0.84f, 0.63f, 0.38f), vec3(0.47f, 0.27f, 0.12f), late_wood) + grain;
}
