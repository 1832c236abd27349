#include "io/read/3mf_coats.hpp"

#include <vector>

#include "core/parallel.hpp"
#include "image/color_space.hpp"
#include "image/resizing.hpp"

namespace texwrap::three_mf {
namespace {

/// `color_of` takes the number of a coat.
template <class ColorOf>
Rgba blend(std::span<const Coat> coats, const ColorOf& color_of) {
    const ByteCodec& codec = ByteCodec::of(Encoding::color);
    const auto laid_over = [](glm::vec4 top, glm::vec4 below) {
        return glm::mix(below, glm::vec4(glm::vec3(top), 1), top.a);
    };
    const glm::vec4 ground(glm::vec3(codec.value(color_of(0))), 1);
    const bool is_on_material = coats[0].is_material && coats.size() > 1;
    glm::vec4 sum = is_on_material ? codec.value(color_of(1)) : ground;
    for (std::size_t at = is_on_material ? 2 : 1; at < coats.size(); ++at) {
        const glm::vec4 color = codec.value(color_of(at));
        sum = coats[at].multiplies ? sum * color : laid_over(color, sum);
    }
    return codec.pixel({glm::vec3(is_on_material ? laid_over(sum, ground) : sum), 1});
}

Rgba own_color(const Coat& coat) {
    return {coat.color[0], coat.color[1], coat.color[2], coat.color[3]};
}

}  // namespace

Rgba blended_color(std::span<const Coat> coats) {
    return blend(coats, [&](std::size_t at) { return own_color(coats[at]); });
}

glm::ivec2 blended_size(std::span<const Coat> coats) {
    glm::ivec2 size(0);
    for (const Coat& coat : coats) {
        if (coat.image != nullptr) size = glm::max(size, {coat.image->width, coat.image->height});
    }
    return size;
}

Image blended_image(std::span<const Coat> coats) {
    const glm::ivec2 size = blended_size(coats);
    Image result{size.x, size.y, std::vector<Rgba>(static_cast<std::size_t>(size.x) * size.y)};
    std::vector<Image> pictures(coats.size());
    for (std::size_t at = 0; at < coats.size(); ++at) {
        if (coats[at].image == nullptr) continue;
        pictures[at] = resized(*coats[at].image, size.x, size.y);
        result.name = coats[at].image->name;
    }
    parallel_for(size.y, 16, [&](std::size_t row) {
        const int y = static_cast<int>(row);
        for (int x = 0; x < size.x; ++x) {
            result.at(x, y) = blend(coats, [&](std::size_t at) {
                const Coat& coat = coats[at];
                Rgba color = coat.image != nullptr ? pictures[at].at(x, y) : own_color(coat);
                if (coat.ends_in_u && (x == 0 || x == size.x - 1)) color.a = 0;
                if (coat.ends_in_v && (y == 0 || y == size.y - 1)) color.a = 0;
                return color;
            });
        }
    });
    return result;
}

}  // namespace texwrap::three_mf
