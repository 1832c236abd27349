#include "io/image/icc.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include <lcms2.h>

namespace texwrap::bitmap {
namespace {

using IccProfile = std::shared_ptr<void>;
using Transform = std::shared_ptr<void>;

constexpr cmsUInt32Number intent = INTENT_RELATIVE_COLORIMETRIC;

[[noreturn]] void fail_as_damaged() {
    throw Error("it is damaged");
}

IccProfile owned(cmsHPROFILE profile) {
    if (profile == nullptr) fail_as_damaged();
    return {profile, cmsCloseProfile};
}

cmsColorSpaceSignature signature_of(ColorModel model) {
    constexpr std::array signatures{cmsSigGrayData, cmsSigRgbData, cmsSigCmykData};
    return signatures[static_cast<int>(model)];
}

/// From DeepPixel.
Transform transform_between(const IccProfile& from, ColorModel model, const IccProfile& to,
                            cmsUInt32Number to_format, cmsUInt32Number flags = 0) {
    const int channels = channel_count(model);
    const cmsUInt32Number format = COLORSPACE_SH(_cmsLCMScolorSpace(signature_of(model))) | BYTES_SH(2) |
                                   CHANNELS_SH(channels) | EXTRA_SH(std::tuple_size_v<DeepPixel> - channels);
    auto* const transform = cmsCreateTransform(from.get(), format, to.get(), to_format, intent,
                                               flags | cmsFLAGS_BLACKPOINTCOMPENSATION);
    if (transform == nullptr) fail_as_damaged();
    return {transform, cmsDeleteTransform};
}

/// How a ramp of greys, from all levels 0 to all full, and then a grid of colours look under the profile.
std::vector<cmsCIELab> probe(const IccProfile& profile, ColorModel model, bool with_colors) {
    std::vector<DeepPixel> pixels;
    for (int level = 0; level <= full_level; level += 5 * 257) pixels.emplace_back().fill(level);
    for (int i = 0; with_colors && i < 6 * 6 * 6; ++i) {
        const glm::u16vec3 levels(glm::ivec3(i / 36, i / 6 % 6, i % 6) * (full_level / 5));
        pixels.push_back({levels.r, levels.g, levels.b});
    }
    std::vector<cmsCIELab> looks(pixels.size());
    const Transform transform =
        transform_between(profile, model, owned(cmsCreateLab4Profile(nullptr)), TYPE_Lab_DBL);
    cmsDoTransform(transform.get(), pixels.data(), looks.data(), pixels.size());
    return looks;
}

/// A profile whose tables were wiped still opens, and would make the picture one flat colour.
void require_contrast(const IccProfile& profile, ColorModel model) {
    const std::vector<cmsCIELab> greys = probe(profile, model, false);
    if (!(std::abs(greys.back().L - greys.front().L) > 25)) fail_as_damaged();
}

/// The many sRGB profiles differ in their rounding, by less than the eye can tell.
bool looks_like(const IccProfile& profile, ColorModel model, const IccProfile& srgb) {
    if (model == ColorModel::inks) return false;
    const bool with_colors = model == ColorModel::rgb;
    return std::ranges::equal(probe(profile, model, with_colors), probe(srgb, ColorModel::rgb, with_colors),
                              [](const cmsCIELab& a, const cmsCIELab& b) { return cmsDeltaE(&a, &b) < 1; });
}

template <class Tag>
const Tag& tag_of(const IccProfile& profile, cmsTagSignature signature) {
    const void* const tag = cmsReadTag(profile.get(), signature);
    if (tag == nullptr) fail_as_damaged();
    return *static_cast<const Tag*>(tag);
}

/// From linear RGB to XYZ.
glm::dmat3 primaries_of(const IccProfile& profile) {
    const auto primary = [&](cmsTagSignature signature) {
        const auto& xyz = tag_of<cmsCIEXYZ>(profile, signature);
        return glm::dvec3(xyz.X, xyz.Y, xyz.Z);
    };
    return {primary(cmsSigRedColorantTag), primary(cmsSigGreenColorantTag), primary(cmsSigBlueColorantTag)};
}

/// The light of each 16-bit level.
std::vector<float> table_of(const IccProfile& profile, cmsTagSignature signature) {
    const cmsToneCurve* const curve = &tag_of<cmsToneCurve>(profile, signature);
    std::vector<float> lights(full_level + 1);
    for (std::size_t level = 0; level < lights.size(); ++level) {
        lights[level] = cmsEvalToneCurveFloat(curve, static_cast<float>(level) / full_level);
        if (!(std::abs(lights[level]) < 1e6F)) fail_as_damaged();
    }
    return lights;
}

/// For 16-bit levels Little CMS either interpolates in a coarse grid, which is wrong in the shadows and near
/// the edge of sRGB, or works out every curve for every pixel.
ToSrgb by_curves_and_matrix(const IccProfile& profile, const IccProfile& srgb) {
    return [matrix = glm::mat3(glm::inverse(primaries_of(srgb)) * primaries_of(profile)),
            red = table_of(profile, cmsSigRedTRCTag), green = table_of(profile, cmsSigGreenTRCTag),
            blue = table_of(profile, cmsSigBlueTRCTag)](std::span<const DeepPixel> stored, Rgba* shown) {
        for (const DeepPixel& pixel : stored) {
            *shown++ = srgb_of_light(matrix * glm::vec3(red[pixel[0]], green[pixel[1]], blue[pixel[2]]));
        }
    };
}

ToSrgb by_table_of_greys(const IccProfile& profile, const IccProfile& srgb) {
    std::vector<DeepPixel> levels(full_level + 1);
    for (std::size_t level = 0; level < levels.size(); ++level) levels[level][0] = level;
    std::vector<Rgba> greys(levels.size());
    cmsDoTransform(transform_between(profile, ColorModel::grey, srgb, TYPE_RGBA_8, cmsFLAGS_NOOPTIMIZE).get(),
                   levels.data(), greys.data(), levels.size());
    return [greys = std::move(greys)](std::span<const DeepPixel> stored, Rgba* shown) {
        for (const DeepPixel& pixel : stored) *shown++ = greys[pixel[0]];
    };
}

}  // namespace

ToSrgb icc_conversion(Bytes bytes, ColorModel model) {
    const IccProfile profile = owned(cmsOpenProfileFromMem(bytes.data(), bytes.size()));
    if (cmsGetColorSpace(profile.get()) != signature_of(model)) {
        constexpr std::array names{"grey", "RGB", "CMYK"};
        throw Error(std::string("it is not for ") + names[static_cast<int>(model)] + " pixels");
    }
    require_contrast(profile, model);
    const IccProfile srgb = owned(cmsCreate_sRGBProfile());
    if (looks_like(profile, model, srgb)) return {};
    if (model == ColorModel::grey) return by_table_of_greys(profile, srgb);
    const bool has_grid = cmsIsTag(profile.get(), cmsSigAToB0Tag) || cmsIsTag(profile.get(), cmsSigAToB1Tag);
    if (model == ColorModel::rgb && !has_grid) return by_curves_and_matrix(profile, srgb);
    return [transform = transform_between(profile, model, srgb, TYPE_RGBA_8)](
               std::span<const DeepPixel> stored, Rgba* shown) {
        cmsDoTransform(transform.get(), stored.data(), shown, stored.size());
    };
}

}  // namespace texwrap::bitmap
