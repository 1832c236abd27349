// The wrap formulas, written once in the common subset of C++ and GLSL. This file is compiled three ways:
// over floats, over Highway vectors and into the per-pixel shaders.
//
// Whoever includes it supplies WRAP_FUNCTION, the number type Num, and abs, min, max, sqrt and
// choose(condition, if_true, if_false). It branches only on settings, never on a Num, and uses only operations
// that IEEE 754 rounds alike everywhere.

// The numbers of WrapType and Source.
const int type_flat = 0;
const int type_cylinder = 1;
const int type_sphere = 2;
const int type_chrome = 3;
const int type_sheet = 4;
const int type_box = 5;
const int type_torus = 6;
const int type_matcap = 7;
const int type_sticker = 9;
const int type_triplanar = 10;
const int source_position = 0;
const int source_normal = 1;
const int source_centroid = 2;
const int source_reflection = 3;

struct Vector { Num x; Num y; Num z; };
struct Pair { Num a; Num b; };
struct Settings { int type; int source; bool caps; Num radius; Pair texture_origin; Pair texture_scale; };

WRAP_FUNCTION Vector make_vector(Num x, Num y, Num z) {
    Vector v; v.x = x; v.y = y; v.z = z;
    return v;
}

WRAP_FUNCTION Pair make_pair(Num a, Num b) {
    Pair p; p.a = a; p.b = b;
    return p;
}

WRAP_FUNCTION Num inner(Vector p, Vector q) { return p.x * q.x + p.y * q.y + p.z * q.z; }
WRAP_FUNCTION Vector scaled(Vector v, Num factor) { return make_vector(v.x * factor, v.y * factor, v.z * factor); }
WRAP_FUNCTION Vector minus(Vector p, Vector q) { return make_vector(p.x - q.x, p.y - q.y, p.z - q.z); }
WRAP_FUNCTION Num from_axis(Vector v) { return sqrt(v.x * v.x + v.y * v.y); }

// v along the axes x, y and z.
WRAP_FUNCTION Vector in_basis(Vector v, Vector x, Vector y, Vector z) {
    return make_vector(inner(v, x), inner(v, y), inner(v, z));
}

// Zero stays zero.
WRAP_FUNCTION Vector unit(Vector v) { return scaled(v, Num(1.0f) / max(sqrt(inner(v, v)), Num(1e-30f))); }

// The angle from +y toward +x, in turns from 0 to 1; 0 at the origin. Within 1e-7 of atan2.
WRAP_FUNCTION Num turn(Num x, Num y) {
    Num across = abs(x);
    Num along = abs(y);
    Num t = min(across, along) / max(max(across, along), Num(1e-37f));
    Num s = t * t;
    Num s2 = s * s;
    // An odd minimax polynomial for atan(t) / 2pi on [0, 1], by Estrin's scheme so that few steps wait for each other.
    Num angle = t * ((Num(0.159154324f) + s * Num(-0.0530262381f)) +
                     s2 * ((Num(0.0315251168f) + s * Num(-0.021061515f)) +
                           s2 * ((Num(0.0126724952f) + s * Num(-0.0053482726f)) + s2 * Num(0.0010841288f))));
    angle = choose(across > along, Num(0.25f) - angle, angle);
    angle = choose(y < Num(0.0f), Num(0.5f) - angle, angle);
    return choose(x < Num(0.0f), Num(1.0f) - angle, angle);
}

// What the shape is fed. Both arguments are in wrap space. Chrome takes the negated reflection.
WRAP_FUNCTION Vector entity_of(Settings settings, Vector position, Vector normal) {
    if (settings.source == source_position) return position;
    if (settings.source == source_normal) return unit(normal);
    Vector eye_ray = unit(position);
    if (settings.source == source_centroid) return eye_ray;
    Vector bounce = scaled(normal, Num(2.0f) * inner(eye_ray, normal) / max(inner(normal, normal), Num(1e-30f)));
    if (settings.type == type_chrome) return minus(bounce, eye_ray);
    return minus(eye_ray, bounce);
}

// Which picture a face gets, from its normal in wrap space. Projection::side lists the numbers.
WRAP_FUNCTION Num side_of(Settings settings, Vector n) {
    Num zero = Num(0.0f);
    if (settings.type == type_sheet) return choose(n.z > zero, Num(1.0f), zero);
    if (settings.type == type_box || settings.type == type_triplanar) {
        Num x_or_y = choose(abs(n.x) > abs(n.y), choose(n.x > zero, Num(2.0f), Num(3.0f)),
                            choose(n.y > zero, Num(4.0f), Num(5.0f)));
        return choose(max(abs(n.x), abs(n.y)) > abs(n.z), x_or_y, choose(n.z > zero, Num(1.0f), zero));
    }
    if (settings.caps) {
        return choose(n.z * n.z > n.x * n.x + n.y * n.y, choose(n.z > zero, Num(1.0f), Num(2.0f)), zero);
    }
    return zero;
}

// Triplanar's shares of the projections along x, y and z, from a normal in wrap space. They sum to 1. One fades out
// where its part of the normal falls `blend` short of the largest.
WRAP_FUNCTION Vector blend_weights(Vector n, Num blend) {
    Num largest = max(max(abs(n.x), abs(n.y)), max(abs(n.z), Num(1e-12f)));
    Num least = largest * (Num(1.0f) - max(blend, Num(1e-3f)));
    Vector over = make_vector(max(abs(n.x) - least, Num(0.0f)), max(abs(n.y) - least, Num(0.0f)), max(abs(n.z) - least, Num(0.0f)));
    return scaled(make_vector(over.x * over.x, over.y * over.y, over.z * over.z), Num(1.0f) / max(inner(over, over), Num(1e-30f)));
}

// The side that a normal has along each axis.
WRAP_FUNCTION Vector sides_along(Vector n) {
    Num zero = Num(0.0f);
    return make_vector(choose(n.x > zero, Num(2.0f), Num(3.0f)), choose(n.y > zero, Num(4.0f), Num(5.0f)), choose(n.z > zero, Num(1.0f), zero));
}

WRAP_FUNCTION Pair raw_pair_of(Settings settings, Vector e, Num side) {
    if (settings.type == type_flat || settings.type == type_sticker) return make_pair(e.x, e.y);
    if (settings.type == type_sheet) return make_pair(choose(side == Num(1.0f), Num(0.0f) - e.x, e.x), e.y);
    if (settings.type == type_triplanar) {
        Num across = choose(abs(side - Num(2.5f)) < Num(1.0f), e.z, e.x);
        return make_pair(choose(abs(side - Num(2.0f)) == Num(1.0f), Num(0.0f) - across, across),
                         choose(side > Num(3.5f), choose(side > Num(4.5f), Num(0.0f) - e.z, e.z), e.y));
    }
    if (settings.type == type_box) {
        return make_pair(choose(abs(side - Num(2.5f)) < Num(1.0f), e.z, e.x), choose(side > Num(3.5f), e.z, e.y));
    }
    if (settings.type == type_matcap) {
        Num toward_eye = Num(1.0f) - e.z;
        Num m = max(Num(2.0f) * sqrt(e.x * e.x + e.y * e.y + toward_eye * toward_eye), Num(1e-30f));
        return make_pair(e.x / m + Num(0.5f), Num(0.5f) - e.y / m);
    }
    Num around = turn(e.x, e.y);
    if (settings.type == type_torus) return make_pair(around, turn(e.z, settings.radius - from_axis(e)));
    if (settings.type != type_cylinder) return make_pair(around, Num(2.0f) * turn(from_axis(e), e.z));
    if (!settings.caps) return make_pair(around, e.z);
    // Each cap reads rightly from its own side, with the seam at the top of the upper one.
    Num per_unit = Num(0.5f) / max(settings.radius, Num(1e-20f));
    Num down = choose(side == Num(1.0f), Num(0.0f) - e.y, e.y);
    return make_pair(choose(side == Num(0.0f), around, Num(0.0f) - e.x * per_unit),
                     choose(side == Num(0.0f), e.z, down * per_unit));
}

WRAP_FUNCTION Pair uv_of(Settings settings, Pair raw, Num side) {
    Num u = settings.texture_scale.a * raw.a - settings.texture_origin.a;
    Num v = settings.texture_scale.b * raw.b - settings.texture_origin.b;
    if (settings.type == type_box) {
        return make_pair(choose(abs(side - Num(2.0f)) == Num(1.0f), Num(1.0f) - u, u),
                         choose(side == Num(5.0f), v, Num(1.0f) - v));
    }
    if (!settings.caps) return make_pair(u, v);
    // A cap is centred on the picture, and repeats it as often as the wall does.
    Num repeats = max(abs(settings.texture_scale.a), Num(1.0f));
    return make_pair(choose(side == Num(0.0f), u, Num(0.5f) + raw.a * repeats),
                     choose(side == Num(0.0f), v, Num(0.5f) + raw.b * repeats));
}
