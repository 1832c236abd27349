#include <algorithm>
#include <type_traits>

#include "scene/parameters.hpp"
#include "scene/pictures.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// Reads or writes the field behind a row. The accessors differ only in this pointer, so that the table makes
/// one pair of functions for each type of field and not for each row.
template <class Field>
using Access = Field& (*)(Scene&, std::size_t);

template <class Field>
constexpr bool is_file = std::is_same_v<Field, SceneBitmap> || std::is_same_v<Field, SceneMesh>;

/// A colour's alpha stays 1.
template <class Vector>
constexpr int settable_length = std::min(Vector::length(), 3);

template <class Field>
Setting to_setting(const Field& field, const std::vector<std::string_view>& choices) {
    if constexpr (std::is_same_v<Field, bool> || std::is_same_v<Field, Names>) {
        return field;
    } else if constexpr (is_file<Field>) {
        return field.source;
    } else if constexpr (std::is_enum_v<Field>) {
        return std::string(choices[static_cast<std::size_t>(field)]);
    } else if constexpr (std::is_arithmetic_v<Field>) {
        return Numbers{static_cast<double>(field)};
    } else {
        return Numbers(&field.x, &field.x + settable_length<Field>);
    }
}

template <class Field>
Field from_setting(const Setting& setting, const std::vector<std::string_view>& choices) {
    if constexpr (std::is_same_v<Field, bool> || std::is_same_v<Field, Names>) {
        return std::get<Field>(setting);
    } else if constexpr (is_file<Field>) {
        return {std::get<std::string>(setting)};
    } else if constexpr (std::is_enum_v<Field>) {
        return static_cast<Field>(std::ranges::find(choices, std::get<std::string>(setting)) -
                                  choices.begin());
    } else if constexpr (std::is_arithmetic_v<Field>) {
        return static_cast<Field>(std::get<Numbers>(setting)[0]);
    } else {
        Field field(1);
        for (int i = 0; i < settable_length<Field>; ++i) {
            field[i] = static_cast<float>(std::get<Numbers>(setting)[i]);
        }
        return field;
    }
}

template <class Field>
Parameter row(Scope scope, Access<Field> access, Parameter parameter) {
    parameter.scope = scope;
    parameter.whole = std::is_same_v<Field, int>;
    const Setting sample = to_setting(Field{}, parameter.choices);
    if (const auto* numbers = std::get_if<Numbers>(&sample)) {
        parameter.kind = Kind::numbers;
        parameter.count = static_cast<int>(numbers->size());
    } else if (std::holds_alternative<std::string>(sample)) {
        parameter.kind = std::is_enum_v<Field> ? Kind::choice : Kind::file;
    } else if (std::holds_alternative<Names>(sample)) {
        parameter.kind = Kind::names;
    }
    parameter.get = [access, choices = parameter.choices](const Scene& scene, std::size_t wrap) {
        return to_setting(access(const_cast<Scene&>(scene), wrap), choices);
    };
    parameter.set = [access, choices = parameter.choices](Scene& scene, std::size_t wrap,
                                                          const Setting& setting) {
        access(scene, wrap) = from_setting<Field>(setting, choices);
    };
    return parameter;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a path of members.
// clang-format off
#define IN_SCENE(field) Scope::scene, +[](Scene& scene, std::size_t) -> auto& { return scene.field; }
#define IN_WRAP(field) Scope::wrap, +[](Scene& scene, std::size_t i) -> auto& { return scene.wraps[i].field; }
#define IN_VIEW(field) Scope::view, +[](Scene& scene, std::size_t) -> auto& { return scene.view.field; }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

bool can_have_caps(const SceneWrap& each) {
    return row_of(each.wrap).takes_caps && !each.label;
}

bool has_radius(const SceneWrap& each) {
    return emitter_of(each.wrap) == Emitter::ring || (each.wrap.caps && can_have_caps(each));
}

std::vector<std::string_view> type_choices() {
    std::vector<std::string_view> names;
    for (const TypeRow& type : type_rows()) names.push_back(type.name);
    names.push_back(auto_type);
    return names;
}

Parameter box_side(std::string_view key, std::string_view label, std::string_view help) {
    return {.key = key,
            .label = label,
            .help = help,
            .applies = [](const SceneWrap& each) { return has_six_sides(each.wrap); },
            .needs = "a box"};
}

/// The origin is more than its floats.
Parameter origin_row(Parameter parameter) {
    parameter = row(IN_WRAP(wrap.origin), std::move(parameter));
    parameter.get = [](const Scene& scene, std::size_t wrap) -> Setting {
        const glm::dvec3 origin = exact_origin(scene.wraps[wrap].wrap);
        return Numbers{origin.x, origin.y, origin.z};
    };
    parameter.set = [](Scene& scene, std::size_t wrap, const Setting& setting) {
        const auto& numbers = std::get<Numbers>(setting);
        set_exact_origin(scene.wraps[wrap].wrap, {numbers[0], numbers[1], numbers[2]});
    };
    return parameter;
}

Parameter factor_row(Slot slot, Parameter parameter) {
    parameter = row(IN_WRAP(material.roughness), std::move(parameter));
    parameter.get = [slot](const Scene& scene, std::size_t wrap) {
        return Numbers{factor_of(scene.wraps[wrap], slot)};
    };
    parameter.set = [field = parameter.optional](Scene& scene, std::size_t wrap, const Setting& setting) {
        scene.wraps[wrap].*field = static_cast<float>(std::get<Numbers>(setting)[0]);
    };
    return parameter;
}

// Choices are in the order of their enums.
// clang-format off
void add_scene_rows(std::vector<Parameter>& rows) {
    rows.push_back(row(IN_SCENE(mesh), {"mesh", "Mesh", "The mesh file."}));
    rows.push_back(row(IN_SCENE(up_axis), {.key = "up-axis", .label = "Up axis",
        .help = "Which way is up for the camera, for fitting and in glTF. A file's own is z for STL, else y.",
        .choices = {"file", "y", "z"}, .reshapes = true}));
    rows.push_back(row(IN_SCENE(unit), {.key = "unit", .label = "Unit",
        .help = "What one unit of the mesh is. Values and positions stay in the file's units. A file's own is what it "
                "states, or mm for STL; else it is unknown, and exported as 1 m.",
        .choices = {"file", "mm", "cm", "m", "in", "ft"}}));
    rows.push_back(row(IN_SCENE(rows), {.key = "rows", .label = "Rows",
        .help = "Upright shows a picture alike in every format. Stored puts the file's first row at v = 0, as in 1997.",
        .choices = {"upright", "stored"}}));
    rows.push_back(row(IN_SCENE(bake), {.key = "bake", .label = "Bake",
        .help = "Exports the look as one atlas (texture) or as vertex colours. Auto bakes only what the format cannot hold.",
        .choices = {"auto", "texture", "vertices"}}));
    rows.push_back(row(IN_SCENE(bake_size), {.key = "bake-size", .label = "Atlas size",
        .help = "Pixels along the side of a baked atlas. 0 takes what keeps the picture's detail, up to 4096.",
        .components = "n", .least = 0, .most = 8192}));
    rows.push_back(row(IN_SCENE(bleed), {.key = "bleed", .label = "Bleed (mm)",
        .help = "How many millimetres the picture runs past the cut line in a template.", .components = "mm", .least = 0, .most = 50}));
    rows.push_back(row(IN_SCENE(compare_with), {"compare-with", "Compare with",
        "A real .ppm to show beside the .bmp in the compare view."}));
}

void add_projector_rows(std::vector<Parameter>& rows) {
    rows.push_back(row(IN_WRAP(bitmap), {"bitmap", "Bitmap", "The picture."}));
    rows.push_back(row(IN_WRAP(wrap.type), {.key = "type", .label = "Type",
        .help = "The projector's shape. Auto picks the one that measures best on the surface, for a picture or for a bitmap that tiles.",
        .choices = type_choices(),
        .fitted = Value::type, .reshapes = true}));
    rows.push_back(row(IN_WRAP(wrap.frame), {.key = "frame", .label = "Frame",
        .help = "What the projector is fixed to: the object, the still world, or the camera.",
        .choices = {"object", "world", "camera"}, .fitted = Value::frame}));
    rows.push_back(origin_row({.key = "origin", .label = "Origin",
        .help = "Where the projector stands.", .components = "x,y,z", .fitted = Value::origin, .is_length = true}));
    rows.push_back(row(IN_WRAP(wrap.direction), {.key = "direction", .label = "Direction",
        .help = "The projector's z axis. Its length does not matter.", .components = "x,y,z", .fitted = Value::direction}));
    rows.push_back(row(IN_WRAP(wrap.up), {.key = "up", .label = "Up",
        .help = "The projector's y axis, once it is made perpendicular to the direction.", .components = "x,y,z",
        .fitted = Value::up}));
    rows.push_back(row(IN_WRAP(wrap.texture_origin), {.key = "texture-origin", .label = "Texture origin",
        .help = "Subtracted from u and v after scaling.", .components = "ou,ov", .fitted = Value::texture_origin}));
    rows.push_back(row(IN_WRAP(wrap.texture_scale), {.key = "texture-scale", .label = "Texture scale",
        .help = "Pictures to a unit, or to a turn. A negative one mirrors.", .components = "su,sv",
        .fitted = Value::texture_scale}));
    rows.push_back(row(IN_WRAP(wrap.source), {.key = "source", .label = "Source",
        .help = "What is fed to the shape: the point, its normal, the ray to it from the centroid, or the reflected "
                "ray from the origin.",
        .choices = {"position", "normal", "centroid", "reflection"}, .reshapes = true,
        .applies = [](const SceneWrap& each) { return source_of(each.wrap) == each.wrap.source; },
        .needs = "a type other than chrome, matcap, mesh, sticker or triplanar"}));
    rows.push_back(row(IN_WRAP(wrap.seams), {.key = "seams", .label = "Seams",
        .help = "Repair gives triangles at seams and poles their own corners. None shows the raw formula.",
        .choices = {"repair", "none"}}));
    rows.push_back(row(IN_WRAP(wrap.caps), {.key = "caps", .label = "Caps",
        .help = "Gives a cylinder's ends a flat, unmirrored picture.", .fitted = Value::caps,
        .applies = can_have_caps, .needs = "a cylinder that is no label"}));
    rows.push_back(row(IN_WRAP(wrap.radius), {.key = "radius", .label = "Radius",
        .help = "The radius of a torus's ring, or of the picture on a cap.", .components = "r", .least = 0,
        .fitted = Value::radius, .is_length = true, .applies = has_radius, .needs = "a torus or caps"}));
    rows.push_back(row(IN_WRAP(wrap.two_sided), {.key = "two-sided", .label = "Two-sided",
        .help = "Reverses the picture on faces that look toward the axis or centre, so that an inner wall reads forwards.",
        .fitted = Value::two_sided, .applies = [](const SceneWrap& each) { return can_be_two_sided(each.wrap) && !each.label; },
        .needs = "a cylinder or sphere that is no label"}));
    rows.push_back(row(IN_WRAP(wrap.blend), {.key = "blend", .label = "Blend",
        .help = "How gradually triplanar fades from one projector to the next. At 0 it changes as sharply as a box.",
        .components = "share", .least = 0, .most = 1, .applies = [](const SceneWrap& each) { return is_blended(each.wrap); },
        .needs = "--type triplanar"}));
    rows.push_back(row(IN_WRAP(label), {.key = "label", .label = "Label",
        .help = "One copy of the picture, on the outer surface. Under Auto it is a sticker, unless a flat or cylinder "
                "label is exact there.",
        .reshapes = true}));
    rows.push_back(row(IN_WRAP(wrap.rotation), {.key = "rotate", .label = "Rotate",
        .help = "Turns a label about its centre, anticlockwise as seen from outside. At 0 it is upright.",
        .components = "degrees", .least = -36000, .most = 36000,
        .applies = [](const SceneWrap& each) { return each.label; }, .needs = "a label"}));
    rows.push_back(row(IN_WRAP(parts), {.key = "part", .label = "Parts",
        .help = "A part to wrap, by name; give it once for each. With none, all are wrapped.", .reshapes = true}));
    rows.push_back(row(IN_WRAP(refine), {.key = "refine", .label = "Refine",
        .help = "Splits triangles until no point is more than this many texels from the exact projection. 0 is off.",
        .components = "texels", .least = 0, .most = 1e6}));
}

void add_picture_rows(std::vector<Parameter>& rows) {
    rows.push_back(row(IN_WRAP(side_bitmaps[0]), box_side("box-front", "Front", "A box's bitmap for faces toward its -z.")));
    rows.push_back(row(IN_WRAP(side_bitmaps[1]), box_side("box-back", "Back", "A box's bitmap for faces toward its +z.")));
    rows.push_back(row(IN_WRAP(side_bitmaps[2]), box_side("box-right", "Right", "A box's bitmap for faces toward its +x.")));
    rows.push_back(row(IN_WRAP(side_bitmaps[3]), box_side("box-left", "Left", "A box's bitmap for faces toward its -x.")));
    rows.push_back(row(IN_WRAP(side_bitmaps[4]), box_side("box-top", "Top", "A box's bitmap for faces toward its +y.")));
    rows.push_back(row(IN_WRAP(side_bitmaps[5]), box_side("box-bottom", "Bottom", "A box's bitmap for faces toward its -y.")));
    rows.push_back(row(IN_WRAP(back_bitmap), {"back-bitmap", "Back faces", "A second bitmap, for back faces."}));
    rows.push_back(row(IN_WRAP(material.sampling.edge_u), {.key = "edge-u", .label = "Beyond u",
        .help = "What shows where u is outside 0 to 1.", .choices = {"repeat", "clamp", "mirror"}}));
    rows.push_back(row(IN_WRAP(material.sampling.edge_v), {.key = "edge-v", .label = "Beyond v",
        .help = "What shows where v is outside 0 to 1.", .choices = {"repeat", "clamp", "mirror"}}));
    rows.push_back(row(IN_WRAP(material.sampling.mag_filter), {.key = "mag-filter", .label = "Magnify",
        .help = "The filter where a texel is larger than a pixel.", .choices = {"nearest", "linear"}}));
    rows.push_back(row(IN_WRAP(material.sampling.min_filter), {.key = "min-filter", .label = "Minify",
        .help = "The filter where a texel is smaller than a pixel: within a mipmap level, then between levels.",
        .choices = {"nearest", "linear", "nearest-mipmap-nearest", "linear-mipmap-nearest", "nearest-mipmap-linear",
                    "linear-mipmap-linear"}}));
    rows.push_back(row(IN_WRAP(material.sampling.anisotropy), {.key = "anisotropy", .label = "Anisotropy",
        .help = "The most samples along a slanted pixel. More keeps a surface sharp at a grazing angle.",
        .components = "n", .least = 1, .most = 16}));
    rows.push_back(row(IN_WRAP(material.combine), {.key = "combine", .label = "Combine",
        .help = "Modulate multiplies the lit colour by the texel. Decal lays the texel over it, unlit. Blend goes "
                "from it to the blend colour as the texel brightens.",
        .choices = {"modulate", "decal", "blend"}}));
    rows.push_back(row(IN_WRAP(material.color), {.key = "color", .label = "Base colour",
        .help = "The lit colour that the picture is combined with. With no bitmap, a plain surface.", .components = "r,g,b", .least = 0, .most = 1}));
    rows.push_back(row(IN_WRAP(material.blend_color), {.key = "blend-color", .label = "Blend colour",
        .help = "The colour of white texels under blend.", .components = "r,g,b", .least = 0, .most = 1,
        .applies = [](const SceneWrap& each) { return each.material.combine == Combine::blend; }, .needs = "--combine blend"}));
    rows.push_back(row(IN_WRAP(channels), {.key = "channels", .label = "Read as",
        .help = "Which of the bitmap's channels are used.",
        .choices = {"rgba", "rgb", "luminance", "luminance-alpha", "red", "green", "blue"}}));
    rows.push_back(row(IN_WRAP(resize), {.key = "power-of-two", .label = "Power of two",
        .help = "Resizes each side of the bitmap to the power of two above or below, as old hardware needed.",
        .choices = {"none", "up", "down"}}));
}

void add_material_rows(std::vector<Parameter>& rows) {
    rows.push_back(factor_row(Slot::roughness, {.key = "roughness", .label = "Roughness",
        .help = "From a mirror's polish at 0 to matt at 1. It multiplies its map, and beside one is 1 unless it is set.",
        .components = "share", .least = 0, .most = 1, .optional = &Layer::roughness}));
    rows.push_back(factor_row(Slot::metallic, {.key = "metallic", .label = "Metallic",
        .help = "From paint at 0 to bare metal at 1. It multiplies its map, and beside one is 1 unless it is set.",
        .components = "share", .least = 0, .most = 1, .optional = &Layer::metallic}));
    rows.push_back(row(IN_WRAP(map_bitmaps[Slot::normal]), {"normal-map", "Normal map",
        "Tilts the surface at each point. Green is up, or down where the file's name says DX or DirectX."}));
    rows.push_back(row(IN_WRAP(map_bitmaps[Slot::roughness]), {"roughness-map", "Rough map",
        "Roughness, in grey or in green. A file that is named as gloss or smoothness is inverted."}));
    rows.push_back(row(IN_WRAP(map_bitmaps[Slot::metallic]), {"metallic-map", "Metal map",
        "Where the surface is metal, in grey or in blue."}));
    rows.push_back(row(IN_WRAP(map_bitmaps[Slot::occlusion]), {"occlusion-map", "Occlusion",
        "How much of the light from all around reaches each point, in grey or in red."}));
}

void add_view_rows(std::vector<Parameter>& rows) {
    rows.push_back(row(IN_VIEW(mode), {.key = "view", .label = "View",
        .help = "The object, .bmp beside .ppm, the triangles over the bitmap, the bitmap alone, or each shape with "
                "each source.",
        .choices = {"scene", "compare", "uv", "texture", "grid"}}));
    rows.push_back(row(IN_VIEW(wrap), {.key = "wrap", .label = "Wrap",
        .help = "Which of a scene's wraps is shown in the panel and takes the options. A scene file remembers it.", .components = "n", .least = 1,
        .most = 1e6}));
    rows.push_back(row(IN_VIEW(steps), {.key = "steps", .label = "Steps",
        .help = "Steps of the animation, each 0.04 radians.", .components = "n", .least = -1e7, .most = 1e7}));
    rows.push_back(row(IN_VIEW(turning), {"turning", "Turning", "Whether the window's animation runs."}));
    rows.push_back(row(IN_VIEW(orbit), {.key = "orbit", .label = "Orbit",
        .help = "Degrees that the eye moves from the front.", .components = "right,up"}));
    rows.push_back(row(IN_VIEW(zoom), {.key = "zoom", .label = "Zoom",
        .help = "How many times nearer the eye comes.", .components = "factor", .least = 0.01, .most = 100}));
    rows.push_back(row(IN_VIEW(pan), {.key = "pan", .label = "Pan",
        .help = "Shifts the object in the view, in its radii.", .components = "right,up", .least = -1e3, .most = 1e3}));
    rows.push_back(row(IN_VIEW(object_scale), {.key = "object-scale", .label = "Object scale",
        .help = "Draws the object larger or smaller. Coordinates and exports stay as they are.", .components = "factor",
        .least = 0.05, .most = 20}));
    rows.push_back(row(IN_VIEW(background), {.key = "background", .label = "Background",
        .help = "Brightness of the bitmap behind the object. 0 hides it.", .components = "share", .least = 0, .most = 1}));
    rows.push_back(row(IN_VIEW(wireframe), {"wireframe", "Wireframe", "Draws the triangles' edges."}));
    rows.push_back(row(IN_VIEW(gizmo), {"gizmo", "Projector", "Draws the projector, its seam in orange and its up in green."}));
    rows.push_back(row(IN_VIEW(per_pixel), {"per-pixel", "Per pixel",
        "Draws the exact projection at each pixel, in place of coordinates blended between vertices."}));
    rows.push_back(row(IN_VIEW(mipmap_tint), {"mipmap-tint", "Tint mipmap levels", "Gives each mipmap level its own colour."}));
    rows.push_back(row(IN_VIEW(overlay), {.key = "overlay", .label = "Overlay",
        .help = "Colours the surface by a finding.", .choices = {"none", "faults", "stretch", "density", "error"}}));
    rows.push_back(row(IN_VIEW(effect), {.key = "effect", .label = "Effect",
        .help = "A solid of marble or wood in place of the bitmap, or the bitmap as bumps. An export bakes it.",
        .choices = {"none", "marble", "wood", "bump"}}));
    rows.push_back(row(IN_VIEW(solid), {"solid", "Colour solid",
        "Shows a slice through the colours that fill wrap space, and some of the projector's beams."}));
    rows.push_back(row(IN_VIEW(slice_axis), {.key = "slice-axis", .label = "Slice across",
        .help = "The axis of wrap space that the slice moves along.", .choices = {"x", "y", "z"}}));
    rows.push_back(row(IN_VIEW(slice), {.key = "slice", .label = "Slice",
        .help = "Where the slice lies, from one side of the object to the other.", .components = "place", .least = -1,
        .most = 1}));
    rows.push_back(row(IN_VIEW(uv_pan), {.key = "uv-pan", .label = "UV pan",
        .help = "Moves the middle of the UV view.", .components = "u,v"}));
    rows.push_back(row(IN_VIEW(uv_zoom), {.key = "uv-zoom", .label = "UV zoom",
        .help = "The UV view's magnification.", .components = "factor", .least = 1e-3, .most = 1e3}));
}
// clang-format on

}  // namespace

std::span<const Parameter> parameters() {
    static const std::vector<Parameter> table = [] {
        std::vector<Parameter> rows;
        add_scene_rows(rows);
        add_projector_rows(rows);
        add_picture_rows(rows);
        add_material_rows(rows);
        add_view_rows(rows);
        return rows;
    }();
    return table;
}

}  // namespace texwrap
