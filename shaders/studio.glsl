// glTF's metallic-roughness model under a built-in studio that moves with the eye: a room that is brighter above
// than below, and three soft lamps. Colours are in linear light, and directions run along the mesh's axes.

uniform vec3 toward_ceiling;
uniform vec3 toward_lamps[3];  // The key, the fill and the rim.

const vec3 lamp_power = vec3(0.64, 0.24, 0.11);
// Of each lamp's spherical Gaussian: the larger, the smaller the lamp.
const vec3 lamp_sharpness = vec3(36.0, 10.0, 22.0);

vec3 lamp_cosines(vec3 direction) {
    return vec3(dot(direction, toward_lamps[0]), dot(direction, toward_lamps[1]), dot(direction, toward_lamps[2]));
}

// `contrast` is 1 for what a mirror sees, and less for what a rough surface gathers.
float room_light(vec3 direction, float contrast) {
    float height = dot(direction, toward_ceiling);
    return 0.17 + 0.14 * mix(0.45 * height, clamp(5.0 * height, -1.0, 1.0), contrast);
}

vec3 lit(vec3 albedo, float metallic, float roughness, float occlusion, vec3 outward, vec3 toward_eye) {
    float facing = clamp(dot(outward, toward_eye), 0.0, 1.0);
    float diffuse = occlusion * room_light(outward, 0.0) + dot(lamp_power, max(lamp_cosines(outward), 0.0));

    // A lamp blurred by the GGX lobe is a wider Gaussian of the same power (Wang and others, 2009).
    float alpha = roughness * roughness;
    vec3 mirrored = normalize(mix(reflect(-toward_eye, outward), outward, alpha * alpha));
    vec3 sharpness = lamp_sharpness / (1.0 + 2.0 * alpha * alpha * lamp_sharpness) + 1.4 * alpha;
    vec3 lamps = 0.5 * sharpness * exp(sharpness * (lamp_cosines(mirrored) - 1.0));
    float glossy = occlusion * room_light(mirrored, (1.0 - roughness) * (1.0 - roughness)) + dot(lamp_power, lamps);

    // Schlick's Fresnel term, which roughness dulls at grazing angles.
    vec3 head_on = mix(vec3(0.04), albedo, metallic);
    float away = 1.0 - facing;
    vec3 reflectance = head_on + max(vec3(1.0 - roughness) - head_on, 0.0) * (away * away * away * away * away);
    return albedo * (0.96 * (1.0 - metallic) * diffuse) + reflectance * (glossy * (1.0 - 0.45 * alpha * (1.0 - metallic)));
}
