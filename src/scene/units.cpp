#include "scene/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include <fmt/core.h>

namespace texwrap {
namespace {

struct NamedUnit {
    std::string_view symbol;
    double metres;
    /// `file` for one that only a file can state.
    UnitChoice choice = UnitChoice::file;
};

constexpr std::array<NamedUnit, 8> named_units{{{"µm", 1e-6},
                                                {"mm", 0.001, UnitChoice::mm},
                                                {"cm", 0.01, UnitChoice::cm},
                                                {"m", 1, UnitChoice::m},
                                                {"km", 1000},
                                                {"in", 0.0254, UnitChoice::in},
                                                {"ft", 0.3048, UnitChoice::ft},
                                                {"yd", 0.9144}}};

/// Empty where there is none. Files keep units as floats, but a survey foot, 2e-6 longer, is not a foot.
std::string_view symbol_of(double metres) {
    for (const NamedUnit& unit : named_units) {
        if (std::abs(metres / unit.metres - 1) < 5e-7) return unit.symbol;
    }
    return {};
}

}  // namespace

double unit_of(const Scene& scene) {
    if (scene.unit == UnitChoice::file) return scene.mesh.data ? scene.mesh.data->unit : 0;
    return std::ranges::find(named_units, scene.unit, &NamedUnit::choice)->metres;
}

std::string unit_name(double metres) {
    if (metres == 0) return "unknown";
    return symbol_of(metres).empty() ? fmt::format("{:.7g} m", metres) : std::string(symbol_of(metres));
}

std::string unit_suffix(double metres) {
    if (metres == 0) return "units";
    return symbol_of(metres).empty() ? fmt::format("(×{:.4g} m)", metres) : unit_name(metres);
}

std::string per_unit(double metres) {
    return "per " + (metres == 0 ? "unit" : unit_name(metres));
}

std::string point_text(glm::vec3 position, const Scene& scene) {
    const double steps = std::pow(10, std::max(std::ceil(3 - std::log10(scene.mesh.radius)), 0.0));
    // Adding zero turns -0 into 0.
    const glm::dvec3 point =
        glm::round((scene.mesh.data->origin + glm::dvec3(position)) * steps) / steps + 0.0;
    return fmt::format("{:.12g}, {:.12g}, {:.12g} {}", point.x, point.y, point.z,
                       unit_suffix(unit_of(scene)));
}

}  // namespace texwrap
