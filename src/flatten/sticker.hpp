#pragma once

#include "core/phase.hpp"
#include "flatten/plane.hpp"
#include "flatten/skin.hpp"
#include "mesh/sites.hpp"

namespace texwrap {

/// A sheet of paper, and where on a surface it is to be stuck.
struct Sticking {
    /// Where the paper's origin goes.
    Site site;
    /// A direction of space, and the unit direction on the paper that is to point that way at the site.
    glm::dvec3 up{0, 1, 0};
    glm::dvec2 up_on_paper{0, 1};
    /// In model units, with x and y anticlockwise about the site's normal.
    Rectangle paper;

    /// The way that the paper's x runs at the site, across a unit normal.
    glm::dvec3 right_across(glm::dvec3 normal) const {
        const glm::dvec3 upward = unit(across(up, normal));
        return up_on_paper.y * glm::cross(upward, normal) + up_on_paper.x * upward;
    }
};

struct StuckFace {
    Face face;
    /// Where its corners lie on the paper. They may reach far beyond it.
    FlatTriangle on_paper;
};

struct Stuck {
    /// A triangle comes twice where the paper's two ends meet on it.
    std::vector<StuckFace> faces;
    /// The scale error that 95% of the paper stays within. It is 0 where every length is true.
    double error = 0;
    /// The share of the paper that lies on the surface.
    double coverage = 0;
};

/// Lays the paper along the surface, so that it neither folds nor shows any spot twice. It bridges holes and
/// what stands too steeply out of them, and ends where the surface does. Throws Error, with the cause as a
/// clause that starts with "it", if it cannot lie there.
Stuck stick(const Cutter& cutter, const std::vector<bool>& chosen, const SiteFinder& sites,
            const Sticking& sticking, const Phase& phase);

}  // namespace texwrap
