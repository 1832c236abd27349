#include "io/image/stb.hpp"

#include <climits>
#include <cstring>

#include <fmt/core.h>
#include <stb_image.h>

namespace texwrap::bitmap {
namespace {

template <class Sample>
struct Unpacked {
    std::unique_ptr<Sample[], void (*)(void*)> samples{nullptr, stbi_image_free};
    int width = 0;
    int height = 0;
};

template <class Sample>
Unpacked<Sample> unpack(Sample* (*load)(const stbi_uc*, int, int*, int*, int*, int), int channels, Bytes file,
                        std::string_view format) {
    if (file.size() > INT_MAX) throw Error(fmt::format("the {} is past the limit of 2 GiB", format));
    Unpacked<Sample> result;
    result.samples.reset(
        load(file.data(), static_cast<int>(file.size()), &result.width, &result.height, nullptr, channels));
    if (result.samples) return result;
    const char* const reason = stbi_failure_reason();
    throw Error(fmt::format("pixels: the {} cannot be unpacked ({})", format,
                            reason != nullptr && *reason != 0 ? reason : "it is damaged"));
}

}  // namespace

Image unpack_with_stb(Bytes file, std::string_view format) {
    const Unpacked<stbi_uc> unpacked = unpack(stbi_load_from_memory, 4, file, format);
    Image image = blank_image(unpacked.width, unpacked.height);
    std::memcpy(&image.pixels[0].r, unpacked.samples.get(), image.pixels.size() * sizeof(Rgba));
    return image;
}

std::unique_ptr<float[], void (*)(void*)> unpack_floats_with_stb(Bytes file, std::string_view format) {
    return unpack(stbi_loadf_from_memory, 3, file, format).samples;
}

}  // namespace texwrap::bitmap
