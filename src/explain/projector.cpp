#include "explain/projector.hpp"

#include <numbers>

#include "mesh/triangle.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

using Role = Stroke::Role;
constexpr float tau = 2 * std::numbers::pi_v<float>;

glm::vec3 to_model(const Projection& projection, glm::vec3 point) {
    return projection.origin + point * projection.basis;
}

/// Spans the parts that the current wrap covers, in wrap space. A sample of their corners is near enough to
/// draw.
Bounds object_in(const Scene& scene, const Projection& projection) {
    const Mesh& mesh = *scene.mesh.data;
    const std::vector<bool> chosen = choose_parts(mesh, target_of(scene, scene.current()).parts);
    const std::size_t stride = 1 + mesh.triangles.size() / 2003;
    std::vector<glm::vec3> points;
    for (std::size_t part = 0; part < chosen.size(); ++part) {
        const Part& run = mesh.parts[part];
        for (std::size_t t = 0; chosen[part] && t < run.triangle_count; t += stride) {
            const glm::mat3 corners = corner_values(mesh.positions, mesh.triangles[run.first_triangle + t]);
            for (int k = 0; k < 3; ++k) points.push_back(projection.basis * (corners[k] - projection.origin));
        }
    }
    return bounds_of(points);
}

/// The raw pair where u and v are both `at`. A scale of zero puts it far off, but not at infinity.
glm::vec2 raw_at(const Wrap& wrap, float at, float reach) {
    const glm::vec2 scale =
        glm::mix(wrap.texture_scale, glm::vec2(1e-20F), glm::equal(wrap.texture_scale, glm::vec2(0)));
    return glm::clamp((at + wrap.texture_origin) / scale, -1e3F * reach, 1e3F * reach);
}

glm::vec3 round_axis(float turn, float radius, float z) {
    return {radius * std::sin(tau * turn), radius * std::cos(tau * turn), z};
}

/// Collects strokes in wrap space.
class Sketch {
public:
    std::vector<Stroke> strokes;

    void line(Role role, glm::vec3 from, glm::vec3 to) { strokes.push_back({role, {from, to}}); }

    /// `point` maps 0 to 1 onto the curve.
    template <class Point>
    void curve(Role role, const Point& point) {
        constexpr int segments = 64;
        Stroke& stroke = strokes.emplace_back(Stroke{role, {}});
        for (int i = 0; i <= segments; ++i) stroke.points.push_back(point(static_cast<float>(i) / segments));
    }

    void rectangle(glm::vec2 low, glm::vec2 high, float z) {
        strokes.push_back(
            {Role::outline, {{low, z}, {high.x, low.y, z}, {high, z}, {low.x, high.y, z}, {low, z}}});
    }

    void box(glm::vec3 low, glm::vec3 high) {
        rectangle(low, high, low.z);
        rectangle(low, high, high.z);
        for (const float x : {low.x, high.x}) {
            for (const float y : {low.y, high.y}) line(Role::outline, {x, y, low.z}, {x, y, high.z});
        }
    }

    void cylinder(glm::vec2 low, glm::vec2 high, float radius) {
        const bool goes_round = std::abs(high.x - low.x) >= 1;
        if (goes_round) {
            high.x = 1;
            low.x = 0;
        }
        for (const float z : {low.y, high.y}) {
            curve(Role::outline, [&](float t) { return round_axis(glm::mix(low.x, high.x, t), radius, z); });
        }
        for (const float turn : {low.x, high.x}) {
            if (!goes_round) {
                line(Role::outline, round_axis(turn, radius, low.y), round_axis(turn, radius, high.y));
            }
        }
        line(Role::seam, round_axis(0, radius, low.y), round_axis(0, radius, high.y));
    }

    void sphere(glm::vec3 center, float radius, bool has_seam) {
        curve(Role::outline, [&](float t) { return center + round_axis(t, radius, 0); });
        for (const float turn : {0.75F, 0.5F, 0.25F, 0.0F}) {
            curve(turn == 0 && has_seam ? Role::seam : Role::outline, [&](float t) {
                return center +
                       round_axis(turn, radius * std::sin(tau * t / 2), radius * std::cos(tau * t / 2));
            });
        }
    }

    void torus(float ring, float tube) {
        const auto at = [&](float a, float b) {
            return round_axis(a, ring - tube * std::cos(tau * b), tube * std::sin(tau * b));
        };
        for (const float fixed : {0.75F, 0.5F, 0.25F, 0.0F}) {
            const Role role = fixed == 0 ? Role::seam : Role::outline;
            curve(role, [&](float t) { return at(t, fixed); });
            curve(role, [&](float t) { return at(fixed, t); });
        }
    }
};

}  // namespace

glm::vec3 projector_pivot(const Scene& scene, const Projection& projection) {
    if (follows_normals(projection.wrap)) return scene.mesh.bounds.center();
    if (!has_six_sides(projection.wrap) || projection.wrap.source != Source::position) {
        return projection.origin;
    }
    const glm::vec2 middle = raw_at(projection.wrap, 0.5F, static_cast<float>(scene.mesh.radius));
    return to_model(projection, {middle, middle.x});
}

std::vector<Stroke> projector_strokes(const Scene& scene, const Projection& projection) {
    const Wrap& wrap = projection.wrap;
    if (!has_formula(wrap)) return {};
    const auto radius = static_cast<float>(scene.mesh.radius);
    const Bounds object = object_in(scene, projection);
    const glm::vec3 pivot = projection.to_wrap_space(projector_pivot(scene, projection));
    const glm::vec2 low = raw_at(wrap, 0, std::max(radius, 1.0F));
    const glm::vec2 high = raw_at(wrap, 1, std::max(radius, 1.0F));
    const float girth = std::max(object.size().x, object.size().y) / 2;

    Sketch sketch;
    if (wrap.source != Source::position || emitter_of(wrap) == Emitter::point) {
        sketch.sphere(pivot, 1.02F * std::max(girth, object.size().z / 2), seams_of(wrap).x);
    } else if (emitter_of(wrap) == Emitter::axis) {
        sketch.cylinder(low, high, 1.03F * std::min(object.size().x, object.size().y) / 2);
    } else if (emitter_of(wrap) == Emitter::ring) {
        sketch.torus(wrap.radius, 0.52F * object.size().z);
    } else if (side_count(wrap) == 6) {
        sketch.box({low, low.x}, {high, high.x});
    } else {
        // The slide stands in front of the object, and its corners' beams pass through.
        sketch.box({low, object.min.z - 0.02F * radius}, {high, object.max.z});
    }
    // The arrows start where the projector ends, clear of the object.
    Bounds drawn{pivot, pivot};
    for (const Stroke& stroke : sketch.strokes) {
        for (const glm::vec3& point : stroke.points) drawn.max = glm::max(drawn.max, point);
    }
    const glm::vec3 top(pivot.x, seams_of(wrap).x ? std::max(drawn.max.y, girth) : drawn.max.y, pivot.z);
    const glm::vec3 end(pivot.x, pivot.y, drawn.max.z);
    sketch.line(Role::up, top, top + glm::vec3(0, 0.2F * radius, 0));
    sketch.line(Role::direction, end, end + glm::vec3(0, 0, 0.2F * radius));
    for (Stroke& stroke : sketch.strokes) {
        for (glm::vec3& point : stroke.points) point = to_model(projection, point);
    }
    return sketch.strokes;
}

std::optional<Beam> beam_through(const Scene& scene, const Projection& projection, glm::vec3 point,
                                 glm::vec3 normal) {
    const Wrap& wrap = projection.wrap;
    if (!has_formula(wrap)) return {};
    const auto radius = static_cast<float>(scene.mesh.radius);
    if (follows_normals(wrap)) {
        const float outward = row_of(wrap).reflection < 0 ? -1 : 1;
        return Beam{point, point + outward * radius * projection.entity(point, normal) * projection.basis};
    }
    const glm::vec3 local = projection.to_wrap_space(point);
    const int side = projection.side(normal);
    const bool is_parallel = !seams_of(wrap).x || side != 0;
    if (wrap.source == Source::position && is_parallel) {
        const int axis = side_count(wrap) == 6 ? std::array{2, 0, 1}[side / 2] : 2;
        const Bounds object = object_in(scene, projection);
        Beam beam{local, local};
        beam.from[axis] = object.min[axis] - 0.6F * radius;
        beam.to[axis] = object.max[axis] + 0.3F * radius;
        return Beam{to_model(projection, beam.from), to_model(projection, beam.to)};
    }
    glm::vec3 start(0);
    if (wrap.source == Source::position && emitter_of(wrap) == Emitter::axis) start.z = local.z;
    if (wrap.source == Source::position && emitter_of(wrap) == Emitter::ring) {
        start = wrap.radius * unit_or({local.x, local.y, 0}, {0, 1, 0});
    }
    return Beam{to_model(projection, start),
                to_model(projection, local + 0.5F * radius * unit_or(local - start, {0, 1, 0}))};
}

Slice slice_of(const Scene& scene, const Projection& projection) {
    const glm::mat3 axes = glm::transpose(projection.basis);
    const int axis = static_cast<int>(scene.view.slice_axis);
    const auto radius = static_cast<float>(scene.mesh.radius);
    const Bounds object = object_in(scene, projection);
    const glm::vec3 half = glm::max(object.size() / 2.0F, 0.25F * radius);
    const auto side = [&](int index) { return axes[index % 3] * (half[index % 3] + 0.2F * radius); };
    return {to_model(projection, object.center()) + scene.view.slice * side(axis), side(axis + 1),
            side(axis + 2), side(axis)};
}

}  // namespace texwrap
