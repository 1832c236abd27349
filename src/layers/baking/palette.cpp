#include "layers/baking/palette.hpp"

#include "flatten/plane.hpp"
#include "mesh/winding.hpp"

namespace texwrap {

Palette::Palette(const WrappedMesh& wrapped, const BakeOptions& options)
    : wrapped_(wrapped), bare_(bare_material(*wrapped.mesh)) {
    const auto paint_of = [&](const Material& material, int layer, std::optional<std::size_t> level) {
        Paint paint = maker_.paint_of(material);
        paint.projection = layer >= 0 ? &wrapped.projections[layer] : nullptr;
        paint.level = level;
        paint.radius = options.radius;
        if (options.effect == Effect::bump ? material.texture != nullptr : layer >= 0)
            paint.effect = options.effect;
        return paint;
    };
    for (const PartLook& look : wrapped.looks) {
        std::vector<Paint>& paints = paints_.emplace_back();
        paints.push_back(paint_of(look.material ? *look.material : bare_, look.layer, {}));
        for (const Coat& coat : look.beneath)
            paints.insert(paints.begin() + 1, paint_of(coat.material, coat.layer, coat.level));
    }
}

void Palette::prepare(std::span<const Paint> paints) {
    for (const Paint& paint : paints) {
        if (paint.is_blended() && is_inward_.empty()) is_inward_ = wound_inward(*wrapped_.mesh);
        if (paint.texture != nullptr) paint.texture->complete();
        for (Pyramid* const map : paint.maps) {
            if (map != nullptr) map->complete();
        }
    }
}

namespace {

glm::mat3x2 uvs_of(const Paint& paint, const PatchedMesh& patched, Triangle corners) {
    return paint.level ? patched.covered_uvs(corners, *paint.level) : patched.uvs(corners);
}

/// Texels to a unit, on a triangle of this true shape.
double density_of(const Paint& paint, const glm::mat3x2& uvs, const glm::mat3x2& second_uvs,
                  const glm::mat3x2& shape) {
    // Enough for the finest grain of wood.
    constexpr double solid_texels = 400;
    const Material& material = *paint.material;
    double most = paint.is_solid() ? solid_texels / paint.radius : 0;
    const auto include = [&](const ImagePtr& image, const Sampling& sampling, const glm::mat3x2& corners) {
        if (!image) return;
        // The edges of hard texels need more than one pixel for each.
        const double sharpness = sampling.mag_filter == MagFilter::nearest ? 4 : 1;
        const double texels = std::abs(area_of(corners)) * image->width * image->height;
        most = std::max(most, sharpness * std::sqrt(texels / area_of(shape)));
    };
    if (!paint.is_solid()) include(material.texture, material.sampling, uvs);
    for (const Map& map : std::span(material.maps).first(paint.maps.size()))
        include(map.image, map.sampling,
                glm::mat2(map.transform) * (map.is_on_second_uvs ? second_uvs : uvs));
    return most;
}

}  // namespace

void Brush::load(std::uint32_t triangle, const glm::mat3x2& pixels) {
    const PatchedMesh patched = palette_.patched();
    const Triangle corners = patched.corners(triangle);
    facet_ = {patched.positions(corners), patched.normals(corners), pixels};
    facet_.is_wound_inward = palette_.is_wound_inward(patched.source(triangle));
    for (int k = 0; k < 3; ++k) {
        facet_.second_uvs[k] = patched.second_uv(corners[k]);
        if (!patched.mesh.colors.empty())
            facet_.colors[k] = ByteCodec::of(Encoding::color).value(patched.color(corners[k]));
    }
    looks_.clear();
    for (const Paint& paint : palette_.paints_of(patched.group(triangle)))
        looks_.emplace_back(paint, uvs_of(paint, patched, corners), facet_);
}

void Brush::load(std::span<const Paint> paints, const Facet& facet, const glm::mat3x2& uvs) {
    facet_ = facet;
    looks_.clear();
    for (const Paint& paint : paints) looks_.emplace_back(paint, uvs, facet_);
}

SurfacePoint Brush::at(glm::vec3 weights) const {
    SurfacePoint point = looks_.front().at(weights);
    for (std::size_t next = 1; next < looks_.size() && point.color.a < 0.999F; ++next)
        point = over(point, looks_[next].at(weights));
    return point;
}

double wanted_density(const Palette& palette, std::span<const std::uint32_t> triangles) {
    const PatchedMesh patched = palette.patched();
    const std::size_t stride = 1 + triangles.size() / 5000;
    double area = 0;
    double texels = 0;
    for (std::size_t at = 0; at < triangles.size(); at += stride) {
        const Triangle corners = patched.corners(triangles[at]);
        const glm::mat3x2 shape = true_shape(patched.positions(corners));
        if (!(area_of(shape) > 0)) continue;
        const glm::mat3x2 second_uvs(patched.second_uv(corners.x), patched.second_uv(corners.y),
                                     patched.second_uv(corners.z));
        // Vertex colours need a few texels for each triangle.
        double most = patched.color(corners.x) == patched.color(corners.y) &&
                              patched.color(corners.x) == patched.color(corners.z)
                          ? 0
                          : std::sqrt(4 / area_of(shape));
        for (const Paint& paint : palette.paints_of(patched.group(triangles[at]))) {
            glm::mat3x2 uvs = uvs_of(paint, patched, corners);
            // A blend strikes every face nearly square on.
            for (int k = 0; k < 3 && paint.is_blended(); ++k)
                uvs[k] = shape[k] * paint.projection->wrap.texture_scale;
            most = std::max(most, density_of(paint, uvs, second_uvs, shape));
        }
        area += area_of(shape);
        texels += area_of(shape) * most * most;
    }
    return area > 0 ? std::sqrt(texels / area) : 0;
}

}  // namespace texwrap
