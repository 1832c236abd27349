// Binds wrap_math.glsl to a Projection. Included after it, once for each number type.

WRAP_FUNCTION Vector from_glm(glm::vec3 vector) {
    return make_vector(Num(vector.x), Num(vector.y), Num(vector.z));
}
WRAP_FUNCTION Pair from_glm(glm::vec2 pair) {
    return make_pair(Num(pair.x), Num(pair.y));
}

struct Formula {
    Settings settings;
    Vector origin;
    Vector x_axis;
    Vector y_axis;
    Vector z_axis;

    WRAP_FUNCTION explicit Formula(const Projection& projection) {
        const Wrap& wrap = projection.wrap;
        const glm::mat3& basis = projection.basis;
        settings.type = static_cast<int>(wrap.type);
        settings.source = static_cast<int>(wrap.source);
        settings.caps = wrap.caps;
        settings.radius = Num(wrap.radius);
        settings.texture_origin = from_glm(wrap.texture_origin);
        settings.texture_scale = from_glm(wrap.texture_scale);
        origin = from_glm(projection.origin);
        x_axis = from_glm(glm::vec3(basis[0].x, basis[1].x, basis[2].x));
        y_axis = from_glm(glm::vec3(basis[0].y, basis[1].y, basis[2].y));
        z_axis = from_glm(glm::vec3(basis[0].z, basis[1].z, basis[2].z));
    }

    WRAP_FUNCTION Vector direction(Vector vector) const { return in_basis(vector, x_axis, y_axis, z_axis); }
    // Subtracting first keeps the digits of a mesh that lies far from its file's origin.
    WRAP_FUNCTION Vector point(Vector position) const { return direction(minus(position, origin)); }
};
