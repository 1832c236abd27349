#include <array>

#include "scene/parameters.hpp"

namespace texwrap {
namespace {

/// What each value does under one type.
struct TypeHelp {
    std::string_view type;
    std::string_view origin;
    std::string_view direction;
    std::string_view up;
    std::string_view texture_origin;
    std::string_view texture_scale;
};

constexpr std::string_view slides =
    "Slides the picture across the object, in whole pictures. -0.5, -0.5 centres it on the origin.";
constexpr std::string_view per_unit =
    "Pictures to a model unit, across and upward. 0.2 covers 5 units once; more tiles. v runs downward, so "
    "an "
    "upright picture has a negative sv.";
constexpr std::string_view turns_slide = "Turns the picture about the direction, like a slide in its holder.";
constexpr std::string_view to_seam = "Points at the seam, where the picture's left and right edges meet.";
constexpr std::string_view spins =
    "ou turns the picture round the axis and ov slides it along, in whole pictures.";
constexpr std::string_view the_eye =
    "The eye whose rays are reflected. In the camera frame, 0, 0, 0 is your own.";
constexpr std::string_view unused = "Not used: the coordinates come from the file.";

/// In the order of WrapType.
constexpr std::array<TypeHelp, 9> type_help{{
    {"Flat: parallel beams carry the picture straight through the object, as a slide projector would.",
     "The point where u and v are zero before the texture origin is taken off. Moving it along the beams "
     "changes nothing.",
     "The way that the beams travel.", turns_slide, slides, per_unit},
    {"Cylinder: beams run straight out from an axis. u goes round it and v along it.",
     "A point on the axis. v is measured from here.", "The cylinder's axis.", to_seam, spins,
     "su is the number of pictures round the axis; only a whole one meets at the seam. sv is pictures to a "
     "unit "
     "along it, negative for upright."},
    {"Sphere: beams run out from one point. u is the longitude and v runs from pole to pole.",
     "The centre that the beams leave from.", "Points at the pole where v starts.", to_seam, spins,
     "The number of pictures round the equator, and from pole to pole."},
    {"Chrome: each point shows the part of a panorama that it would mirror.", the_eye,
     "The panorama's upward axis.", "Turns the panorama about that axis.",
     "ou turns the panorama and ov slides it up or down, in whole pictures.",
     "The number of pictures round the horizon, and from pole to pole. The reflection is negated, so an "
     "upright "
     "panorama has a negative sv."},
    {"Sheet: flat, but faces that look away get the picture reversed, so that it reads rightly from both "
     "sides.",
     "The point about which the back is reversed, where u and v are zero before the texture origin is taken "
     "off.",
     "The way that the beams travel, from front to back.", turns_slide, slides, per_unit},
    {"Box: six flat projectors. Each face takes the one that it looks at most directly.",
     "The box's corner: the bottom left of its front.", "From the box's front to its back.",
     "Toward the box's top.", "Slides the picture on every side, in whole pictures.",
     "Pictures to a model unit on every side, across and upward."},
    {"Torus: beams run out from a ring. u goes round the ring and v round its tube.",
     "The centre of the ring.", "The axis through the hole.", to_seam,
     "ou turns the picture round the ring and ov round the tube, in whole pictures.",
     "The number of pictures round the ring, and round the tube."},
    {"Matcap: OpenGL's sphere map. Each point looks like the spot of a pictured ball that faces the same "
     "way.",
     the_eye, "The way that the pictured ball was seen.", "Turns the pictured ball, and so its lighting.",
     "Slides the pictured ball, in whole pictures.", "Scales the pictured ball. 1, 1 fills the bitmap."},
    {"Mesh: the texture coordinates that the file came with.", unused, unused, unused,
     "Subtracted from the file's coordinates after scaling.", "Multiplies the file's coordinates."},
}};

}  // namespace

std::string help_for(const Parameter& parameter, const Wrap& wrap) {
    const TypeHelp& help = type_help[static_cast<std::size_t>(wrap.type)];
    if (!parameter.fitted) return std::string(parameter.help);
    switch (*parameter.fitted) {
        case Value::type: return std::string(help.type);
        case Value::origin: return std::string(help.origin);
        case Value::direction: return std::string(help.direction);
        case Value::up: return std::string(help.up);
        case Value::texture_origin: return std::string(help.texture_origin);
        case Value::texture_scale: return std::string(help.texture_scale);
        default: return std::string(parameter.help);
    }
}

}  // namespace texwrap
