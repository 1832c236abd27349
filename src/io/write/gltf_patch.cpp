#include "io/write/gltf_patch.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "image/maps.hpp"
#include "io/write/stream.hpp"
#include "mesh/triangle.hpp"

namespace texwrap::writing {
namespace {

using gltf::Accessor;

/// A vertex of a patch, as a blend of the primitive's.
struct Blend {
    std::uint32_t baked = 0;
    /// The one with the largest share comes first.
    Triangle corners{0};
    glm::vec3 weights{1, 0, 0};
    /// It lies exactly on that one.
    bool is_corner = true;

    glm::vec4 of(const Accessor& accessor) const {
        if (is_corner) return accessor[corners.x];
        return glm::mat3x4(accessor[corners.x], accessor[corners.y], accessor[corners.z]) * weights;
    }
};

/// The shares of the corners in the point of their plane that is nearest, kept within the triangle.
glm::vec3 weights_at(const glm::dmat3& corners, glm::dvec3 point) {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    glm::dvec3 areas;
    for (int k = 0; k < 3; ++k) {
        areas[k] = std::max(
            0.0, glm::dot(normal, glm::cross(corners[(k + 1) % 3] - point, corners[(k + 2) % 3] - point)));
    }
    const double whole = areas.x + areas.y + areas.z;
    return whole > 0 ? areas / whole : glm::dvec3(1, 0, 0);
}

/// `hint` is the corner that the vertex is, if the triangle was not cut.
Blend blend_at(const Descent& descent, std::uint32_t vertex, std::uint32_t source, Triangle in_file,
               int hint) {
    const glm::mat3 corners = corner_values(descent.loaded.positions, descent.loaded.triangles[source]);
    const glm::vec3 point = descent.baked.positions[vertex];
    for (const int k : {hint, (hint + 1) % 3, (hint + 2) % 3}) {
        if (corners[k] == point) return {vertex, Triangle(in_file[k])};
    }
    Blend blend{vertex, in_file, weights_at(corners, point), false};
    for (const int k : {1, 2}) {
        if (blend.weights[k] <= blend.weights[0]) continue;
        std::swap(blend.weights[0], blend.weights[k]);
        std::swap(blend.corners[0], blend.corners[k]);
    }
    return blend;
}

template <class Value>
std::size_t add_accessor(GltfDocument& document, std::vector<Value> values, int components, int type,
                         int target) {
    constexpr std::array shapes{"SCALAR", "VEC2", "VEC3", "VEC4"};
    const auto kept = std::make_shared<const std::vector<Value>>(std::move(values));
    const std::string_view bytes(reinterpret_cast<const char*>(kept->data()), kept->size() * sizeof(Value));
    const std::size_t view = document.add_view(
        {bytes.size(), [kept, bytes](Stream& out) { out.text(bytes); }}, {{"target", target}});
    return document.add("accessors", {{"bufferView", view},
                                      {"count", kept->size() / components},
                                      {"type", shapes.at(components - 1)},
                                      {"componentType", type}});
}

/// Adds attributes of a patch's vertices.
class AttributeWriter {
public:
    AttributeWriter(GltfDocument& document, std::span<const Blend> blends)
        : document_(document), blends_(blends) {}

    /// `value_of` gives a vector of at least so many floats for a Blend.
    template <class ValueOf>
    void add(Json& attributes, const std::string& name, int components, const ValueOf& value_of) {
        std::vector<float> values(blends_.size() * components);
        parallel_for(blends_.size(), 1 << 14, [&](std::size_t at) {
            const auto value = value_of(blends_[at]);
            for (int i = 0; i < std::min(components, value.length()); ++i) {
                values[at * components + i] = std::isfinite(value[i]) ? value[i] : 0;
            }
        });
        Json range;
        if (name == "POSITION" && components == 3) {
            const Bounds box = bounds_of({reinterpret_cast<const glm::vec3*>(values.data()), blends_.size()});
            range = {{"min", {box.min.x, box.min.y, box.min.z}}, {"max", {box.max.x, box.max.y, box.max.z}}};
        }
        attributes[name] = add_accessor(document_, std::move(values), components, gl_float, gl_array_buffer);
        if (!range.is_null()) document_.root["accessors"].back().update(range);
    }

    /// Whole numbers, such as those of features, name things and are not blended.
    void add_blended(Json& attributes, const std::string& name, const Accessor& from) {
        const bool is_label =
            name.starts_with("_FEATURE_ID") ||
            (name.starts_with('_') && from.type != read::Scalar::float32 && from.full_scale == 1);
        add(attributes, name, from.components,
            [&](const Blend& blend) { return is_label ? from[blend.corners.x] : blend.of(from); });
    }

    /// A new vertex follows the joints that weigh most on its triangle's corners.
    void add_skin(Json& attributes, const gltf::Attributes& own) {
        std::vector<std::pair<const Accessor*, const Accessor*>> sets;
        while (own.contains(fmt::format("JOINTS_{}", sets.size())) &&
               own.contains(fmt::format("WEIGHTS_{}", sets.size()))) {
            sets.emplace_back(&own.at(fmt::format("JOINTS_{}", sets.size())),
                              &own.at(fmt::format("WEIGHTS_{}", sets.size())));
        }
        std::vector joints(sets.size(), std::vector<std::uint16_t>(4 * blends_.size()));
        std::vector weights(sets.size(), std::vector<float>(4 * blends_.size()));
        for (std::size_t at = 0; at < blends_.size() && !sets.empty(); ++at) {
            const std::vector<std::pair<float, std::uint16_t>> strongest = influences_on(blends_[at], sets);
            for (std::size_t i = 0; i < strongest.size(); ++i) {
                std::tie(weights[i / 4][4 * at + i % 4], joints[i / 4][4 * at + i % 4]) = strongest[i];
            }
        }
        for (std::size_t set = 0; set < sets.size(); ++set) {
            attributes[fmt::format("JOINTS_{}", set)] =
                add_accessor(document_, std::move(joints[set]), 4, gl_unsigned_short, gl_array_buffer);
            attributes[fmt::format("WEIGHTS_{}", set)] =
                add_accessor(document_, std::move(weights[set]), 4, gl_float, gl_array_buffer);
        }
    }

private:
    /// Weights that add up to 1, and their joints. There are at most four for each set.
    static std::vector<std::pair<float, std::uint16_t>> influences_on(
        const Blend& blend, std::span<const std::pair<const Accessor*, const Accessor*>> sets) {
        std::vector<std::pair<float, std::uint16_t>> influences;
        for (int k = 0; k < 3; ++k) {
            for (std::size_t i = 0; i < 4 * sets.size(); ++i) {
                const auto [joints, weights] = sets[i / 4];
                const float weight = blend.weights[k] * (*weights)[blend.corners[k]][static_cast<int>(i % 4)];
                const float number = (*joints)[blend.corners[k]][static_cast<int>(i % 4)];
                if (!(weight > 0 && weight < 1e30F && number >= 0 && number < 65'536)) continue;
                const auto joint = static_cast<std::uint16_t>(number);
                const auto known =
                    std::ranges::find(influences, joint, &std::pair<float, std::uint16_t>::second);
                (known != influences.end() ? *known : influences.emplace_back(0, joint)).first += weight;
            }
        }
        std::ranges::sort(influences, std::greater());
        influences.resize(std::min(influences.size(), 4 * sets.size()));
        float sum = 0;
        for (const auto& [weight, joint] : influences) sum += weight;
        for (auto& [weight, joint] : influences) weight /= sum;
        return influences;
    }

    GltfDocument& document_;
    std::span<const Blend> blends_;
};

/// Adds the attributes that the baked mesh decides: place, coordinates and colours.
void add_baked_attributes(const Descent& descent, const Patch& patch, AttributeWriter& writer,
                          Json& attributes) {
    const Mesh& baked = descent.baked;
    const gltf::Primitive& primitive = descent.asset.primitives[patch.placed->primitive];
    const glm::dmat4 to_local = glm::inverse(patch.placed->transform);
    const glm::dmat3 to_local_normal = glm::transpose(glm::dmat3(patch.placed->transform));
    const Accessor& positions = primitive.attributes.at("POSITION");
    // A new point follows from its place alone, so the patches on both sides of a cut agree on it.
    writer.add(attributes, "POSITION", 3, [&](const Blend& blend) -> glm::vec3 {
        return blend.is_corner ? blend.of(positions)
                               : glm::vec4(to_local * glm::dvec4(baked.positions[blend.baked], 1));
    });
    if (patch.has_normals) {
        writer.add(attributes, "NORMAL", 3, [&](const Blend& blend) {
            const glm::vec3 normal = baked.normals[blend.baked];
            return to_local_normal == glm::dmat3(1) ? normal
                                                    : unit_or(unit(to_local_normal * normal), normal);
        });
    }
    if (patch.has_own_material && patch.is_rewrapped) {
        const UvTransform undo = after_undoing(primitive.coordinates.transform, UvTransform(1));
        writer.add(attributes, fmt::format("TEXCOORD_{}", primitive.coordinates.set), 2,
                   [&](const Blend& blend) { return undo * glm::vec3(descent.baked_uv(blend.baked), 1); });
    }
    if (patch.has_own_material) return;
    writer.add(attributes, "TEXCOORD_0", 2,
               [&](const Blend& blend) { return descent.baked_uv(blend.baked); });
    if (!baked.second_uvs.empty() && std::ranges::any_of(patch.material->maps, &Map::is_on_second_uvs)) {
        writer.add(attributes, "TEXCOORD_1", 2,
                   [&](const Blend& blend) { return baked.second_uvs[blend.baked]; });
    }
    if (primitive.attributes.contains("COLOR_0") && !patch.material->is_label && !baked.colors.empty()) {
        writer.add(attributes, "COLOR_0", 4, [&](const Blend& blend) {
            return ByteCodec::of(Encoding::color).value(baked.colors[blend.baked]);
        });
    }
}

glm::vec4 unit_tangent(glm::vec3 direction, float sign) {
    return {unit_or(direction, {1, 0, 0}), sign < 0 ? -1 : 1};
}

}  // namespace

Json PatchWriter::add(const Patch& patch) {
    const Mesh& baked = descent_.baked;
    const gltf::Primitive& primitive = descent_.asset.primitives[patch.placed->primitive];
    const glm::dmat3 axes(patch.placed->transform);
    const bool is_mirrored = glm::determinant(axes) < 0;
    const auto in_file_order = [&](Triangle corners) {
        return is_mirrored ? Triangle(corners.x, corners.z, corners.y) : corners;
    };
    std::vector<Blend> blends;
    std::vector<std::uint32_t> indices;
    indices.reserve(3 * patch.triangles.size());
    for (const std::uint32_t triangle : patch.triangles) {
        const std::uint32_t source = descent_.source_of(triangle);
        Triangle corners = baked.triangles[triangle];
        for (int k = 0; k < 3; ++k) {
            std::uint32_t& number = numbers_[corners[k]];
            if (number == unnumbered) {
                number = blends.size();
                const Triangle in_file =
                    in_file_order(primitive.triangles[source - patch.placed->first_triangle]);
                blends.push_back(blend_at(descent_, corners[k], source, in_file, k));
            }
            corners[k] = number;
        }
        corners = in_file_order(corners);
        indices.insert(indices.end(), {corners.x, corners.y, corners.z});
    }
    for (const Blend& blend : blends) numbers_[blend.baked] = unnumbered;

    Json json{{"indices",
               add_accessor(document_, std::move(indices), 1, gl_unsigned_int, gl_element_array_buffer)}};
    Json& attributes = json["attributes"];
    AttributeWriter writer(document_, blends);
    add_baked_attributes(descent_, patch, writer, attributes);
    writer.add_skin(attributes, primitive.attributes);
    const Map& normal_map = patch.material->maps[Slot::normal];
    const auto tangents = primitive.attributes.find("TANGENT");
    const bool keeps_tangents =
        patch.has_own_material && (!patch.is_rewrapped || normal_map.is_on_second_uvs);
    if (keeps_tangents && tangents != primitive.attributes.end()) {
        writer.add(attributes, "TANGENT", 4, [&](const Blend& blend) {
            return unit_tangent(blend.of(tangents->second), tangents->second[blend.corners.x].w);
        });
    } else if (!keeps_tangents && normal_map.image && patch.has_normals && !baked.uvs.empty()) {
        if (tangents_.empty()) tangents_ = tangents_of(plan_);
        const glm::dmat3 to_local = glm::inverse(axes);
        writer.add(attributes, "TANGENT", 4, [&](const Blend& blend) {
            const glm::vec4 tangent = tangents_[blend.baked];
            return unit_tangent(unit(to_local * glm::dvec3(tangent)), is_mirrored ? -tangent.w : tangent.w);
        });
    }
    for (const auto& [name, accessor] : primitive.attributes) {
        const bool is_settled = attributes.contains(name) || name == "TANGENT" ||
                                name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_") ||
                                (name.starts_with("COLOR_") && patch.material->is_label);
        if (!is_settled) writer.add_blended(attributes, name, accessor);
    }
    for (const gltf::Attributes& target : primitive.targets) {
        Json& moved = json["targets"].emplace_back(Json::object());
        for (const auto& [name, accessor] : target) {
            const bool still_fits = keeps_tangents || name == "POSITION" || name == "NORMAL";
            if (still_fits && attributes.contains(name)) writer.add_blended(moved, name, accessor);
        }
        if (moved.empty()) writer.add(moved, "POSITION", 3, [](const Blend&) { return glm::vec3(0); });
    }
    return json;
}

}  // namespace texwrap::writing
