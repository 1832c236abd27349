// Procedural solids: a colour for every point of space. Points are in radii of the object.

float lattice_value(vec3 corner) {
    uvec3 bits = uvec3(ivec3(corner) + 4096) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    uint mixed = bits.x ^ bits.y ^ bits.z;
    mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
    return float(mixed >> 16) / 32768.0 - 1.0;
}

// Smooth noise from -1 to 1.
float value_noise(vec3 point) {
    vec3 cell = floor(point);
    vec3 share = smoothstep(0.0, 1.0, point - cell);
    float sum = 0.0;
    for (int i = 0; i < 8; ++i) {
        vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2);
        vec3 weight = mix(1.0 - share, share, corner);
        sum += weight.x * weight.y * weight.z * lattice_value(cell + corner);
    }
    return sum;
}

vec3 marble(vec3 point) {
    float turbulence = abs(value_noise(point * 2.5)) + 0.5 * abs(value_noise(point * 5.1)) +
                       0.25 * abs(value_noise(point * 10.7));
    float vein = pow(1.0 - abs(sin(5.0 * (point.x + 0.6 * point.y) + 3.2 * turbulence)), 2.5);
    return mix(vec3(0.94, 0.93, 0.90), vec3(0.20, 0.30, 0.36), vein);
}

// The rings run round the z axis.
vec3 wood(vec3 point) {
    float ring = fract(9.0 * length(point.xy + 0.12) + 0.55 * value_noise(point * vec3(3.0, 3.0, 0.9)));
    float late_wood = smoothstep(0.35, 0.85, ring) - smoothstep(0.88, 1.0, ring);
    float grain = 0.04 * value_noise(point * vec3(70.0, 70.0, 4.0));
    return mix(vec3(0.84, 0.63, 0.38), vec3(0.47, 0.27, 0.12), late_wood) + grain;
}
