#pragma once

#include "mesh/sites.hpp"

/// Finding room for a sticker: surface that is in view, with no edge, step or crease, and not much curved
/// both ways at once.
namespace texwrap {

struct Room {
    Site site;
    /// Of the widest picture that fits about it.
    double width = 0;
    /// That width, less for a slope and for a place off the middle.
    double score = 0;
};

/// `view` has the unit vectors to the right, upward and ahead as columns. `seen` spans the surface along
/// them. `aspect` is the picture's width over its height. Empty if there is nothing to see.
std::optional<Room> calmest_room(const SiteFinder& sites, const glm::dmat3& view, const Bounds& seen,
                                 double aspect);
/// The room about one point.
double room_at(const SiteFinder& sites, const glm::dmat3& view, glm::dvec3 point, double aspect);

}  // namespace texwrap
