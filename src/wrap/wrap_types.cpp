#include "wrap/wrap_types.hpp"

#include <array>

namespace texwrap {
namespace {

using enum Emitter;

Terms plane_terms(int side) {
    return {side == 1 ? "-x" : "x", "y"};
}

Terms cylinder_terms(int side) {
    return side == 0 ? Terms{"turn(x, y)", "z"} : Terms{"-x / 2R", side == 1 ? "-y / 2R" : "y / 2R"};
}

Terms sphere_terms(int /*side*/) {
    return {"turn(x, y)", "polar(x, y, z)"};
}

Terms box_terms(int side) {
    return {side / 2 == 1 ? "z" : "x", side / 2 == 2 ? "z" : "y", {side == 1 || side == 3, side != 5}};
}

Terms triplanar_terms(int side) {
    constexpr std::array<Terms, 6> terms{
        {{"x", "y"}, {"-x", "y"}, {"z", "y"}, {"-z", "y"}, {"x", "z"}, {"x", "-z"}}};
    return terms.at(side);
}

constexpr std::string_view slides =
    "Slides the picture across the object, in whole pictures. -0.5, -0.5 centres it on the origin.";
constexpr std::string_view per_unit =
    "Pictures to a model unit, across and upward. 0.2 covers 5 units once; more tiles. v runs downward, so "
    "an upright picture has a negative sv.";
constexpr std::string_view turns_slide = "Turns the picture about the direction, like a slide in its holder.";
constexpr std::string_view to_seam = "Points at the seam, where the picture's left and right edges meet.";
constexpr std::string_view spins =
    "ou turns the picture round the axis and ov slides it along, in whole pictures.";
constexpr std::string_view the_eye =
    "The eye whose rays are reflected. In the camera frame, 0, 0, 0 is your own.";
constexpr std::string_view unused = "Not used: the coordinates come from the file.";

// clang-format off
constexpr std::array<TypeRow, 11> rows{{
    {.name = "flat", .emitter = plane, .takes_label = true, .b_rises = true,
     .call_constant = "D3DRMWRAP_FLAT", .terms = plane_terms,
     .help = {"Flat: parallel beams carry the picture straight through the object, as a slide projector "
     "would.",
     "The point where u and v are zero before the texture origin is taken off. Moving it along the beams "
     "changes nothing.", "The way that the beams travel.", turns_slide, slides, per_unit}},
    {.name = "cylinder", .emitter = axis, .takes_label = true, .takes_caps = true, .b_rises = true,
     .call_constant = "D3DRMWRAP_CYLINDER", .terms = cylinder_terms,
     .help = {"Cylinder: beams run straight out from an axis. u goes round it and v along it.",
     "A point on the axis. v is measured from here.", "The cylinder's axis.", to_seam, spins,
     "su is the number of pictures round the axis; only a whole one meets at the seam. sv is pictures to a "
     "unit along it, negative for upright."}},
    {.name = "sphere", .emitter = point, .call_constant = "D3DRMWRAP_SPHERE", .terms = sphere_terms,
     .help = {"Sphere: beams run out from one point. u is the longitude and v runs from pole to pole.",
     "The centre that the beams leave from.", "Points at the pole where v starts.", to_seam, spins,
     "The number of pictures round the equator, and from pole to pole."}},
    {.name = "chrome", .emitter = point, .reflection = -1, .b_rises = true,
     .call_constant = "D3DRMWRAP_CHROME", .terms = sphere_terms,
     .help = {"Chrome: each point shows the part of a panorama that it would mirror.", the_eye,
     "The panorama's upward axis.", "Turns the panorama about that axis.",
     "ou turns the panorama and ov slides it up or down, in whole pictures.",
     "The number of pictures round the horizon, and from pole to pole. The reflection is negated, so an "
     "upright panorama has a negative sv."}},
    {.name = "sheet", .emitter = plane, .sides = 2, .b_rises = true, .call_constant = "D3DRMWRAP_SHEET",
     .terms = plane_terms,
     .help = {"Sheet: flat, but faces that look away get the picture reversed, so that it reads rightly "
     "from both sides.",
     "The point about which the back is reversed, where u and v are zero before the texture origin is taken "
     "off.", "The way that the beams travel, from front to back.", turns_slide, slides, per_unit}},
    {.name = "box", .emitter = plane, .sides = 6, .call_constant = "D3DRMWRAP_BOX", .terms = box_terms,
     .help = {"Box: six flat projectors. Each face takes the one that it looks at most directly.",
     "The box's corner: the bottom left of its front.", "From the box's front to its back.",
     "Toward the box's top.", "Slides the picture on every side, in whole pictures.",
     "Pictures to a model unit on every side, across and upward."}},
    {.name = "torus", .emitter = ring,
     .terms = [](int) { return Terms{"turn(x, y)", "turn round the tube"}; },
     .help = {"Torus: beams run out from a ring. u goes round the ring and v round its tube.",
     "The centre of the ring.", "The axis through the hole.", to_seam,
     "ou turns the picture round the ring and ov round the tube, in whole pictures.",
     "The number of pictures round the ring, and round the tube."}},
    {.name = "matcap", .emitter = disc, .reflection = 1,
     .terms = [](int) { return Terms{"x / m + 0.5", "0.5 - y / m"}; },
     .help = {"Matcap: OpenGL's sphere map. Each point looks like the spot of a pictured ball that faces "
     "the same way.", the_eye, "The way that the pictured ball was seen.",
     "Turns the pictured ball, and so its lighting.", "Slides the pictured ball, in whole pictures.",
     "Scales the pictured ball. 1, 1 fills the bitmap."}},
    {.name = "mesh", .emitter = none, .help = {"Mesh: the texture coordinates that the file came with.",
     unused, unused, unused, "Subtracted from the file's coordinates after scaling.",
     "Multiplies the file's coordinates."}},
    {.name = "sticker", .emitter = plane, .takes_label = true, .is_laid = true, .b_rises = true,
     .terms = [](int) { return Terms{"across the surface", "up the surface"}; },
     .help = {"Sticker: one copy of the picture follows the surface, as paper would, at its true size.",
     "The sticker's centre. The nearest point of the surface is taken.",
     "Into the surface. It picks the side of a sheet that is open on both.",
     "Toward the picture's top, at its centre.",
     "Slides the picture along the surface, in whole pictures. -0.5, -0.5 centres it on the origin.",
     "Pictures to a model unit along the surface, across and upward. An upright picture has a negative sv."}},
    {.name = "triplanar", .emitter = plane, .sides = 6, .is_blended = true, .b_rises = true, .terms = triplanar_terms,
     .help = {"Triplanar: three flat projectors, blended by the normal, so that a material covers any shape without a seam.",
     "The point where u and v are zero before the texture origin is taken off.", "The way that the front projector's beams travel.",
     "Toward the top of the pictures on the front and the sides.", "Slides the picture on every side, in whole pictures.", per_unit}},
}};
// clang-format on

}  // namespace

std::span<const TypeRow> type_rows() {
    return rows;
}

const TypeRow& row_of(const Wrap& wrap) {
    return rows.at(static_cast<std::size_t>(wrap.type));
}

}  // namespace texwrap
