// The labels of a scene, flat and at their true size, as pages to print.

#include <fmt/format.h>

#include "core/text.hpp"
#include "io/pages.hpp"
#include "layers/printing.hpp"
#include "scene/camera.hpp"
#include "scene/opening.hpp"
#include "scene/pictures.hpp"
#include "scene/units.hpp"

namespace texwrap {
namespace {

// In millimetres.
constexpr double coarsest_pixel = 25.4 / 300;
constexpr double margin = 10;
constexpr double narrowest_page = 130;
constexpr double line_spacing = 4.5;
constexpr int bar_length = 50;
/// A scale error under this is within what printers and scissors do.
constexpr double unnoticed = 0.005;

Page page_of(PrintedPiece piece, double millimetres, double bleed, const std::vector<std::string>& caption) {
    const glm::dvec2 size = millimetres * piece.size;
    const glm::dvec2 start(margin + bleed);
    Page page{.picture = std::move(piece.picture),
              .picture_start = start + millimetres * piece.picture_box.min,
              .picture_size = millimetres * piece.picture_box.size(),
              .cut_lines = std::move(piece.cut_lines)};
    for (Page::CutLine& line : page.cut_lines) {
        for (glm::dvec2& point : line) point = start + millimetres * point;
    }
    glm::dvec2 pen(margin, start.y + size.y + bleed + margin);
    page.rules.push_back({pen, pen + glm::dvec2(bar_length, 0)});
    for (int mark = 0; mark <= bar_length; mark += 10) {
        page.rules.push_back(
            {pen + glm::dvec2(mark, 0), pen + glm::dvec2(mark, mark % bar_length == 0 ? -3 : -1.5)});
    }
    page.texts.push_back({pen + glm::dvec2(bar_length + 3, 0),
                          fmt::format("{} mm. Print at 100%, and check this bar.", bar_length)});
    pen.y += 2;
    for (const std::string& line : caption) page.texts.push_back({pen += glm::dvec2(0, line_spacing), line});
    page.size = glm::ceil(glm::dvec2(std::max(size.x + 2 * start.x, narrowest_page), pen.y + margin));
    return page;
}

}  // namespace

std::span<const std::string_view> template_extensions() {
    static constexpr std::array<std::string_view, 2> extensions{".pdf", ".svg"};
    return extensions;
}

Notices export_template(const Scene& scene, const std::filesystem::path& path, Progress* progress) {
    const auto refusal = [&](std::string_view cause) {
        return Error(fmt::format("{}: {}", to_utf8(path), cause));
    };
    require_complete(scene);
    if (!has_extension(path, template_extensions()))
        throw refusal("a template's name must end in .pdf or .svg");
    std::vector<Layer> layers = LayerMaker().layers_of(scene);
    if (std::ranges::none_of(layers, is_label))
        throw refusal("a template shows labels, and the scene has none; add one (--label)");
    const double millimetres = 1000 * unit_of(scene);
    if (millimetres == 0)
        throw refusal(
            "a template is printed at true size, and the mesh states no unit; set its unit (--unit mm, cm, "
            "m, in or ft)");

    std::shared_ptr<const MeshIndex> index =
        scene.mesh.index ? scene.mesh.index : std::make_shared<const MeshIndex>(scene.mesh.data);
    std::vector<Page> pages;
    Notices notices;
    for (int number = 0; number < std::ssize(layers); ++number) {
        if (!is_label(layers[number])) continue;
        // Each is laid alone, so that it is whole under later ones, and finely, so that it is true between
        // vertices.
        for (Layer& layer : layers) layer.hidden = &layer != &layers[number];
        const ImagePtr& artwork = layers[number].material.texture;
        layers[number].refine = std::max(0.5F, artwork ? static_cast<float>(artwork->width) / 2000 : 0);
        WrappedMesh wrapped;
        apply_layers(scene.mesh.data, layers, wrapped, {pose_of(scene), index.get(), progress});
        notices.insert(notices.end(), wrapped.notices.begin(), wrapped.notices.end());
        std::vector<PrintedPiece> pieces = printed_pieces(wrapped, number, scene.bleed / millimetres,
                                                          coarsest_pixel / millimetres, {progress});

        const std::string label =
            layers.size() > 1 ? fmt::format("The label of wrap {}", number + 1) : "The label";
        double printed = 0;
        for (PrintedPiece& piece : pieces) {
            const std::string name =
                pieces.size() == 1
                    ? label
                    : fmt::format("{}, piece {} of {},", label, &piece - pieces.data() + 1, pieces.size());
            std::vector caption{
                fmt::format("{} is {:.1f} x {:.1f} mm.", name, millimetres * piece.size.x,
                            millimetres * piece.size.y),
                fmt::format("Cut along the magenta line. The bleed is {:g} mm.", scene.bleed)};
            if (piece.error > unnoticed) {
                caption.push_back(fmt::format(
                    "The surface cannot be flattened: it must stretch or gather by up to {:.1f}%.",
                    100 * piece.error));
                notices.push_back(
                    fmt::format("{} lies on a surface that cannot be flattened, so it must stretch or gather "
                                "by up to {:.1f}%.",
                                name, 100 * piece.error));
            }
            printed += piece.share;
            pages.push_back(page_of(std::move(piece), millimetres, scene.bleed, caption));
        }
        if (printed < 0.995) {
            notices.push_back(fmt::format("{} has {:.0f}% of its area in crumbs, which were left out.", label,
                                          100 * (1 - printed)));
        }
    }
    save_pages(pages, path, {input_files(scene), progress});
    if (scene.unit == UnitChoice::file && scene.mesh.data->is_unit_assumed) {
        notices.push_back(
            fmt::format("The mesh states no unit, so it was assumed to be in {}. If that is wrong, set its "
                        "unit (--unit).",
                        unit_name(unit_of(scene))));
    }
    name_outside_files(scene, notices);
    return notices;
}

}  // namespace texwrap
