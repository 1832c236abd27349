#include "image/tiling.hpp"

#include <algorithm>
#include <array>

namespace texwrap {
namespace {

/// Points along each side of the picture that are looked at, and the blocks that they are gathered in.
constexpr int samples = 128;
constexpr int blocks = 8;
/// Levels of difference that nobody sees.
constexpr float unseen = 4;

float difference(glm::vec4 one, glm::vec4 other) {
    const glm::vec4 levels = glm::abs(one - other);
    return std::max({levels.r, levels.g, levels.b, levels.a});
}

/// True if the step from the last column or row to the first is no harsher than steps within.
bool meets_itself(const Image& image, int axis) {
    const glm::ivec2 size(image.width, image.height);
    const auto step_after = [&](int line) {
        float sum = 0;
        for (int i = 0; i < samples; ++i) {
            glm::ivec2 here((2 * i + 1) * size[1 - axis] / (2 * samples));
            glm::ivec2 next = here;
            here[axis] = line;
            next[axis] = (line + 1) % size[axis];
            sum += difference(image.at(here.x, here.y), image.at(next.x, next.y));
        }
        return sum / samples;
    };
    // The harshest, since a pattern of tiles may have its joints at the edge and on a few lines within.
    float harshest = 0;
    for (int line = 0; line + 1 < size[axis]; ++line) harshest = std::max(harshest, step_after(line));
    return step_after(size[axis] - 1) <= 1.2F * harshest + unseen;
}

struct Block {
    glm::vec4 mean{0};
    float contrast = 0;
};

Block block_at(const Image& image, int column, int row) {
    constexpr int side = samples / blocks;
    std::array<glm::vec4, side * side> colors;
    Block block;
    for (int i = 0; i < side * side; ++i) {
        const glm::ivec2 sample = glm::ivec2(column, row) * side + glm::ivec2(i % side, i / side);
        const glm::ivec2 pixel = (2 * sample + 1) * glm::ivec2(image.width, image.height) / (2 * samples);
        block.mean += (colors[i] = image.at(pixel.x, pixel.y)) / static_cast<float>(colors.size());
    }
    for (const glm::vec4 color : colors)
        block.contrast += difference(color, block.mean) / static_cast<float>(colors.size());
    return block;
}

}  // namespace

bool tiles(const Image& image) {
    if (!meets_itself(image, 0) || !meets_itself(image, 1)) return false;
    std::array<Block, blocks * blocks> all;
    for (int i = 0; i < blocks * blocks; ++i) all[i] = block_at(image, i % blocks, i / blocks);
    // A plain border meets itself too. So the change from block to block must be alike across the edges and
    // within, and so must the contrast.
    glm::vec2 across_edges(0);
    glm::vec2 within(0);
    float rim_contrast = 0;
    float inner_contrast = 0;
    for (int i = 0; i < blocks * blocks; ++i) {
        const glm::ivec2 at(i % blocks, i / blocks);
        for (int axis = 0; axis < 2; ++axis) {
            const glm::ivec2 next = (at + glm::ivec2(1 - axis, axis)) % blocks;
            const float step = difference(all[i].mean, all[next.y * blocks + next.x].mean);
            (next[axis] == 0 ? across_edges : within)[axis] +=
                step / (next[axis] == 0 ? blocks : blocks * (blocks - 1));
        }
        const bool is_rim = at.x % (blocks - 1) == 0 || at.y % (blocks - 1) == 0;
        (is_rim ? rim_contrast : inner_contrast) +=
            all[i].contrast / (is_rim ? 4 * (blocks - 1) : (blocks - 2) * (blocks - 2));
    }
    const auto are_alike = [](float one, float other) {
        return std::max(one, other) <= 2 * std::min(one, other) + unseen;
    };
    return are_alike(rim_contrast, inner_contrast) && are_alike(across_edges.x, within.x) &&
           are_alike(across_edges.y, within.y);
}

}  // namespace texwrap
