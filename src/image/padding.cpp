#include "image/padding.hpp"

#include <algorithm>
#include <utility>

namespace texwrap {

void pad(Image& image, std::vector<std::uint8_t> known) {
    const std::uint32_t width = image.width;
    const auto for_neighbours = [&](std::uint32_t pixel, const auto& visit) {
        const std::uint32_t x = pixel % width;
        if (x > 0) visit(pixel - 1);
        if (x + 1 < width) visit(pixel + 1);
        if (pixel >= width) visit(pixel - width);
        if (pixel + width < known.size()) visit(pixel + width);
    };
    std::vector<std::uint32_t> rim;
    for (auto gap = known.begin(); (gap = std::find(gap, known.end(), 0)) != known.end(); ++gap) {
        for_neighbours(gap - known.begin(), [&](std::uint32_t next) {
            if (known[next] != 0) rim.push_back(next);
        });
    }
    while (!rim.empty()) {
        for (const std::uint32_t pixel : std::exchange(rim, {})) {
            for_neighbours(pixel, [&](std::uint32_t next) {
                if (std::exchange(known[next], 1) != 0) return;
                image.pixels[next] = image.pixels[pixel];
                rim.push_back(next);
            });
        }
    }
}

ImagePtr without_fringe(const ImagePtr& image) {
    const auto is_visible = [](Rgba pixel) { return pixel.a != 0; };
    if (std::ranges::all_of(image->pixels, is_visible)) return image;
    std::vector<std::uint8_t> visible(image->pixels.size());
    std::ranges::transform(image->pixels, visible.begin(), is_visible);
    Image padded{image->width, image->height, image->pixels, image->name};
    pad(padded, std::move(visible));
    for (std::size_t at = 0; at < padded.pixels.size(); ++at) padded.pixels[at].a = image->pixels[at].a;
    return padded.pixels == image->pixels ? image : std::make_shared<const Image>(std::move(padded));
}

}  // namespace texwrap
