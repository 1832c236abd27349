#include "layers/printing.hpp"

#include <map>

#include "core/parallel.hpp"
#include "flatten/patch.hpp"
#include "image/padding.hpp"
#include "image/raster.hpp"
#include "layers/surface_point.hpp"
#include "mesh/patched_mesh.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// A piece with less of the label's area than this is too small to cut out.
constexpr double smallest_share = 0.01;
constexpr double most_pixels = 64e6;
constexpr double longest_side = 30'000;

/// A label's triangles, anticlockwise as seen from outside, with a vertex for each place and coordinate.
struct LabelMesh {
    LabelMesh(const WrappedMesh& wrapped, int layer) {
        const PatchedMesh patched{*wrapped.mesh, wrapped.wrapping};
        std::map<std::array<float, 5>, std::uint32_t> numbers;
        for (const TriangleRun& run : wrapped.wrapping.runs) {
            const PartLook& look = wrapped.looks[run.group];
            if (look.layer != layer) continue;
            material = look.material.value_or(Material());
            for (std::uint32_t t = run.first; t < run.first + run.count; ++t) {
                Triangle corners = patched.corners(t);
                for (int k = 0; k < 3; ++k) {
                    const glm::vec3 position = patched.position(corners[k]);
                    const glm::vec2 uv = patched.uv(corners[k]);
                    const auto [entry, is_new] = numbers.try_emplace(
                        {position.x, position.y, position.z, uv.x, uv.y}, positions.size());
                    corners[k] = entry->second;
                    if (!is_new) continue;
                    positions.emplace_back(position);
                    uvs.emplace_back(uv);
                }
                if (look.is_on_back != (patched.mesh.handedness == Handedness::left))
                    std::swap(corners.y, corners.z);
                if (corners.x != corners.y && corners.y != corners.z && corners.z != corners.x)
                    triangles.push_back(corners);
            }
        }
    }

    glm::dmat3 positions_of(Triangle at) const { return {positions[at.x], positions[at.y], positions[at.z]}; }

    /// The mean lengths on the surface of a step of 1 in u and in v.
    glm::dvec2 picture_size() const {
        glm::dvec3 sums(0);
        for (const Triangle at : triangles) {
            const FlatTriangle flat = corners_at(uvs, at);
            const glm::dmat3 corners = positions_of(at);
            const auto along = [&](int axis) {
                return glm::length((corners[1] - corners[0]) * (flat[2] - flat[0])[1 - axis] -
                                   (corners[2] - corners[0]) * (flat[1] - flat[0])[1 - axis]);
            };
            sums += glm::dvec3(along(0), along(1), 2 * std::abs(area_of(flat)));
        }
        return glm::dvec2(sums) / sums.z;
    }

    std::vector<glm::dvec3> positions;
    std::vector<glm::dvec2> uvs;
    std::vector<Triangle> triangles;
    Material material;
};

/// A sticker is printed as it is. `mesh` then gets its four corners as its coordinates.
FlatPatch as_rectangle(LabelMesh& mesh, glm::dvec2 steps) {
    std::vector<Strain> strains;
    for (const Triangle at : mesh.triangles) {
        const FlatTriangle shape = true_shape(mesh.positions_of(at));
        strains.emplace_back(
            scale_error(scales_of(shape, glm::dmat2(steps.x, 0, 0, steps.y) * corners_at(mesh.uvs, at))),
            area_of(shape));
    }
    mesh.uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    FlatPatch patch{{{0, 1, 2}, {0, 2, 3}},      {0, 1, 2, 3},        {}, {{0, 1, 2, 3}},
                    std::abs(steps.x * steps.y), usual_error(strains)};
    for (const glm::dvec2 uv : mesh.uvs) patch.points.push_back(uv * steps);
    return patch;
}

/// Leaves out the points that stray no further than `tolerance` from a line (Douglas and Peucker, 1973).
/// It adds those after the first.
void simplify(std::span<const glm::dvec2> path, double tolerance, std::vector<glm::dvec2>& kept) {
    const auto distance = [&](glm::dvec2 point) {
        return distance_to_segment(point, path.front(), path.back());
    };
    const std::size_t farthest = std::ranges::max_element(path, {}, distance) - path.begin();
    if (distance(path[farthest]) <= tolerance) return kept.push_back(path.back());
    simplify(path.first(farthest + 1), tolerance, kept);
    simplify(path.subspan(farthest), tolerance, kept);
}

/// A whole number of pixels to a texel or the reverse, so that a rectangle's picture stays as sharp as it
/// came.
glm::dvec2 pixel_size_for(glm::dvec2 texel, double wanted, glm::dvec2 extent) {
    glm::dvec2 size = texel / glm::ceil(texel / wanted - 1e-3);
    while (extent.x / size.x * extent.y / size.y > most_pixels ||
           std::max(extent.x / size.x, extent.y / size.y) > longest_side)
        size *= 2;
    return size;
}

void paint(PrintedPiece& piece, const FlatPatch& patch, const LabelMesh& mesh, glm::dvec2 pixel, double bleed,
           const Phase& phase) {
    const glm::dvec2 margin = glm::ceil(bleed / pixel);
    const glm::ivec2 size(glm::max(glm::ceil(piece.size / pixel - 0.01), 1.0) + 2.0 * margin);
    piece.picture_box = {-margin * pixel, (glm::dvec2(size) - margin) * pixel};
    piece.picture = {size.x, size.y, std::vector(static_cast<std::size_t>(size.x) * size.y, Rgba(0))};
    const auto in_pixels = [&](FlatTriangle corners) {
        for (int k = 0; k < 3; ++k) corners[k] = corners[k] / pixel + margin;
        return corners;
    };
    std::vector<std::uint8_t> is_inked(piece.picture.pixels.size());
    const ByteCodec& codec = ByteCodec::of(Encoding::color);
    PaintMaker maker;
    const Paint paint = maker.paint_of(mesh.material);
    for (const Triangle at : patch.triangles) {
        const FlatTriangle pixels = in_pixels(corners_at(patch.points, at));
        if (area_of(pixels) == 0) continue;
        const Facet facet{.positions = glm::dmat3(pixels), .pixels = pixels};
        const FacetLook look(
            paint, corners_at(mesh.uvs, {patch.vertices[at.x], patch.vertices[at.y], patch.vertices[at.z]}),
            facet);
        parallel_blocks(size.y, std::abs(area_of(pixels)) > 1e5 ? 64 : size.y,
                        [&](int first_row, int end_row) {
                            phase.reach(0.5F);
                            for_each_pixel(pixels, {0, first_row}, {size.x, end_row},
                                           [&](int x, int y, glm::vec3 weights) {
                                               piece.picture.at(x, y) = codec.pixel(look.at(weights).color);
                                               is_inked[static_cast<std::size_t>(y) * size.x + x] = 1;
                                           });
                        });
    }
    pad(piece.picture, is_inked);

    // The bleed is a broad stroke along the cut line, with square ends.
    const double reach = std::max(bleed, 0.5 * std::max(pixel.x, pixel.y));
    for (const std::vector<glm::dvec2>& line : piece.cut_lines) {
        for (std::size_t i = 0; i < line.size(); ++i) {
            const glm::dvec2 along = reach * unit_turn(line[(i + 1) % line.size()] - line[i]);
            const glm::dvec2 from = line[i] - along;
            const glm::dvec2 to = line[(i + 1) % line.size()] + along;
            const glm::dvec2 side = turned(along, {0, 1});
            for (const FlatTriangle& half : {FlatTriangle(from - side, to - side, to + side),
                                             FlatTriangle(from - side, to + side, from + side)}) {
                for_each_pixel(in_pixels(half), {0, 0}, size, [&](int x, int y, glm::dvec3) {
                    is_inked[static_cast<std::size_t>(y) * size.x + x] = 1;
                });
            }
        }
    }
    for (std::size_t at = 0; at < is_inked.size(); ++at) {
        if (is_inked[at] == 0) piece.picture.pixels[at] = Rgba(255, 255, 255, 0);
    }
}

/// Moves the patch onto the page, and finds its box and its cut lines.
PrintedPiece outline_of(FlatPatch& patch, double tolerance) {
    Rectangle box{glm::dvec2(infinity), glm::dvec2(-infinity)};
    for (const glm::dvec2 point : patch.points) box = {glm::min(box.min, point), glm::max(box.max, point)};
    for (glm::dvec2& point : patch.points) point = {point.x - box.min.x, box.max.y - point.y};
    PrintedPiece piece{.size = box.size(), .error = patch.error};
    for (const std::vector<std::uint32_t>& rim : patch.rims) {
        std::vector<glm::dvec2> path;
        path.reserve(rim.size() + 1);
        for (const std::uint32_t point : rim) path.push_back(patch.points[point]);
        // From a corner, since the first point stays.
        std::rotate(path.begin(),
                    std::ranges::min_element(path, {}, [](glm::dvec2 point) { return point.x + point.y; }),
                    path.end());
        path.push_back(path.front());
        simplify(path, tolerance, piece.cut_lines.emplace_back());
        if (piece.cut_lines.back().size() < 3) piece.cut_lines.pop_back();
    }
    return piece;
}

}  // namespace

std::vector<PrintedPiece> printed_pieces(const WrappedMesh& wrapped, int layer, double bleed,
                                         double pixel_size, const Phase& phase) {
    LabelMesh mesh(wrapped, layer);
    if (mesh.triangles.empty()) return {};
    const Wrap& wrap = wrapped.projections[layer].wrap;
    const glm::dvec2 scale(wrap.texture_scale);
    // To the right and upward, for a step of 1 in u and in v.
    const glm::dvec2 steps = is_laid(wrap) ? 1.0 / scale : glm::sign(scale) * mesh.picture_size();
    std::vector<glm::dvec2> guess(mesh.uvs.size());
    std::ranges::transform(mesh.uvs, guess.begin(), [&](glm::dvec2 uv) { return uv * steps; });
    std::vector<FlatPatch> patches =
        is_laid(wrap) ? std::vector{as_rectangle(mesh, steps)}
                      : flatten_patches(mesh.positions, mesh.triangles, guess, phase.part(0, 0.5F));
    std::ranges::stable_sort(patches, std::greater(), &FlatPatch::area);
    double area = 0;
    for (const FlatPatch& patch : patches) area += patch.area;

    const ImagePtr& artwork = mesh.material.texture;
    const glm::dvec2 texel =
        glm::abs(steps) / (artwork ? glm::dvec2(artwork->width, artwork->height) : glm::dvec2(1));
    std::vector<PrintedPiece> pieces;
    for (FlatPatch& patch : patches) {
        if (!pieces.empty() && patch.area < smallest_share * area) break;
        PrintedPiece& piece = pieces.emplace_back(outline_of(patch, pixel_size / 10));
        piece.share = patch.area / area;
        paint(piece, patch, mesh, pixel_size_for(texel, pixel_size, piece.size + 2 * bleed), bleed,
              phase.part(0.5F, 1));
    }
    return pieces;
}

}  // namespace texwrap
