#include "io/read/gltf_materials.hpp"

#include <cmath>

#include <fmt/core.h>

#include "core/lists.hpp"
#include "io/common/gl_codes.hpp"

namespace texwrap::read::gltf {
namespace {

float number(const Json& object, const char* key, float usual) {
    return member(object, key).is_null() ? usual : object[key].get<float>();
}

Sampling sampling_of(const Json& sampler, const File& file) {
    const auto index = [&](const auto& codes, const char* key) {
        return index_in(codes, file.whole(sampler, key, 0));
    };
    Sampling sampling;
    if (const auto edge = index(gl_edges, "wrapS")) sampling.edge_u = static_cast<Edge>(*edge);
    if (const auto edge = index(gl_edges, "wrapT")) sampling.edge_v = static_cast<Edge>(*edge);
    if (index(gl_filters, "magFilter") == static_cast<std::size_t>(MagFilter::nearest)) {
        sampling.mag_filter = MagFilter::nearest;
    }
    if (const auto min = index(gl_filters, "minFilter")) sampling.min_filter = static_cast<MinFilter>(*min);
    return sampling;
}

UvTransform transform_of(const Json& json) {
    const glm::vec2 scale = numbers(json, "scale", glm::vec2(1));
    const float cosine = std::cos(number(json, "rotation", 0));
    const float sine = std::sin(number(json, "rotation", 0));
    return {scale.x * glm::vec2(cosine, -sine), scale.y * glm::vec2(sine, cosine),
            numbers(json, "offset", glm::vec2(0))};
}

}  // namespace

glm::vec4 to_srgb(const glm::vec4& linear) {
    const auto encode = [](float value) {
        if (value >= 1) return 1.0F;
        return value > 0.0031308F ? 1.055F * std::pow(value, 1 / 2.4F) - 0.055F : 12.92F * value;
    };
    return {encode(linear.r), encode(linear.g), encode(linear.b), linear.a};
}

MaterialUse Materials::use_of(const Json& index) {
    if (index.is_null()) return {};
    const std::size_t at = file_.index_into("materials", index);
    if (!uses_.contains(at)) uses_[at] = convert(file_.item("materials", index));
    return uses_[at];
}

MaterialUse Materials::convert(const Json& json) {
    const Json& glossy = extension(json, "KHR_materials_pbrSpecularGlossiness");
    const Json& pbr = member(json, "pbrMetallicRoughness");
    const Json& main = glossy.is_null() ? member(pbr, "baseColorTexture") : member(glossy, "diffuseTexture");
    const Json& transform = extension(main, "KHR_texture_transform");
    MaterialUse use{static_cast<int>(whole_.materials.size()),
                    file_.whole(transform, "texCoord", file_.whole(main, "texCoord", 0))};
    if (!transform.is_null()) use.uv_transform = transform_of(transform);
    use.opaque = text(json, "alphaMode") != "BLEND" && text(json, "alphaMode") != "MASK";

    Material material{.name = std::string(text(json, "name")), .texture = texture(main)};
    material.color = to_srgb(numbers(glossy, "diffuseFactor", numbers(pbr, "baseColorFactor", glm::vec4(1))));
    material.emissive = to_srgb(numbers(json, "emissiveFactor", glm::vec4(0)));
    material.metallic = glossy.is_null() ? number(pbr, "metallicFactor", 1) : 0;
    material.roughness =
        glossy.is_null() ? number(pbr, "roughnessFactor", 1) : 1 - number(glossy, "glossinessFactor", 1);
    material.maps[Slot::normal].image = texture(member(json, "normalTexture"));
    material.maps[Slot::emissive].image = texture(member(json, "emissiveTexture"));
    material.maps[Slot::occlusion].image = texture(member(json, "occlusionTexture"));
    material.maps[Slot::roughness].image = texture(member(pbr, "metallicRoughnessTexture"));
    material.maps[Slot::metallic] = material.maps[Slot::roughness];
    if (use.opaque) {
        material.color.a = 1;
        material.texture = without_alpha(material.texture);
    }
    const Json& sampler =
        member(main.is_null() ? main : file_.item("textures", member(main, "index")), "sampler");
    if (!sampler.is_null()) material.sampling = sampling_of(file_.item("samplers", sampler), file_);
    whole_.materials.push_back(std::move(material));
    return use;
}

ImagePtr Materials::texture(const Json& reference) {
    if (reference.is_null()) return nullptr;
    const Json& source = member(file_.item("textures", member(reference, "index")), "source");
    if (source.is_null()) {
        file_.source().notice("a texture in a format such as WebP or KTX was left out");
        return nullptr;
    }
    const std::size_t image = file_.index_into("images", source);
    if (!images_.contains(image)) images_[image] = load(image);
    return images_[image];
}

ImagePtr Materials::load(std::size_t image) {
    const Json& json = file_.root()["images"][image];
    const std::string_view uri = text(json, "uri");
    const auto data = file_.inline_data(uri);
    if (!data && !uri.empty()) return file_.companions().texture(uri);
    const std::string_view name = text(json, "name");
    return file_.companions().embedded_texture(
        as_bytes(data ? *data : file_.view(member(json, "bufferView"))),
        name.empty() ? fmt::format("image{}", image) : name);
}

/// An opaque material ignores its texture's alpha, which often holds something else.
ImagePtr Materials::without_alpha(const ImagePtr& image) {
    const auto [entry, is_new] = opaque_images_.try_emplace(image, image);
    if (is_new && image && has_transparency(*image)) {
        Image opaque = *image;
        opaque.encoded.clear();
        for (Rgba& pixel : opaque.pixels) pixel.a = 255;
        entry->second = std::make_shared<const Image>(std::move(opaque));
    }
    return entry->second;
}

}  // namespace texwrap::read::gltf
