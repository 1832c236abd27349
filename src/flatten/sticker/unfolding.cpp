#include "flatten/sticker/unfolding.hpp"

#include <bit>
#include <map>
#include <utility>

#include "core/disjoint_sets.hpp"

namespace texwrap {
namespace {

/// The cosine between a face and the trend before it, under which it is steep.
constexpr double steep_cosine = 0.75;
/// The distance that the trend remembers, as a share of the paper's size.
constexpr double trend_reach = 0.1;
/// A hollow is lined with paper if its surface is at most this many times the paper that spans it.
constexpr double deepest_lining = 1.8;

std::uint32_t next_of(std::uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

}  // namespace

Unfolding::Unfolding(const Skin& skin, const Tile& first, double crack_width, bool may_go_round,
                     const Phase& phase)
    : tiles{first}, skin_(skin), crack_width_(crack_width), may_go_round_(may_go_round), phase_(phase) {
    tile_of_[first.face.triangle] = 0;
}

glm::dvec2 Unfolding::point_on(std::uint32_t edge, double share) const {
    const FlatTriangle& flat = tiles[edge / 3].flat;
    return flat[edge % 3] + share * edge_of(flat, edge % 3);
}

glm::dvec3 Unfolding::position_of(std::uint32_t corner) const {
    return skin_.corners(tiles[corner / 3].face)[corner % 3];
}

std::optional<glm::dvec2> Unfolding::span_of(std::uint32_t edge) const {
    return rectangle_.span_of(point_on(edge, 0), point_on(edge, 1));
}

/// The point by which an edge is measured: its middle or, if it is long, where it is near the origin.
double Unfolding::inmost_share(std::uint32_t edge) const {
    const glm::dvec2 span = span_of(edge).value_or(glm::dvec2(0, 1));
    const glm::dvec2 from = point_on(edge, 0);
    const glm::dvec2 to = point_on(edge, 1);
    if (span == glm::dvec2(0, 1) && glm::dot(to - from, to - from) < glm::dot(from, from)) return 0.5;
    const double inset = 0.1 * (span.y - span.x);
    return std::clamp(nearest_share(glm::dvec2(0), from, to), span.x + inset, span.y - inset);
}

std::optional<Unfolding::Crossing> Unfolding::crossing_at(std::uint32_t edge, double share) const {
    const FaceEdge from{tiles[edge / 3].face, static_cast<int>(edge % 3)};
    if (const std::optional<FaceEdge> to = skin_.beyond(from)) return Crossing{*to};
    if (const std::optional<FaceEdge> to = skin_.beyond_crack(from, share, crack_width_))
        return Crossing{*to, true};
    return {};
}

/// Where the same point lies along the other face's edge.
double Unfolding::share_beyond(std::uint32_t edge, double share, const Crossing& crossing) const {
    if (!crossing.is_crack) return 1 - share;
    const glm::dmat3 other = skin_.corners(crossing.to.face);
    return nearest_share(glm::mix(position_of(edge), position_of(next_of(edge)), share),
                         other[crossing.to.edge], other[(crossing.to.edge + 1) % 3]);
}

/// True if joining the two edges would only close the fan round a vertex that is on the paper.
bool Unfolding::are_round_one_vertex(std::uint32_t edge, std::uint32_t other) const {
    for (const auto& [from, to] : {std::pair{edge, other}, std::pair{other, edge}}) {
        std::uint32_t spoke = next_of(from);
        while (spoke != to && tiles[spoke / 3].joints[spoke % 3] != no_index && spoke != from) {
            spoke = next_of(tiles[spoke / 3].joints[spoke % 3]);
            if (spoke == next_of(from)) break;
        }
        if (spoke == to && rectangle_.holds(point_on(from, 1))) return true;
    }
    return false;
}

/// Joins an edge to the tile that the face beyond it already has, and returns that one's edge. no_index if it
/// has no tile, or has it on the paper's other end.
std::uint32_t Unfolding::join(std::uint32_t edge, double share, const Crossing& crossing) {
    const glm::dvec2 here = point_on(edge, share);
    for (std::uint32_t t = tile_of_.get(crossing.to.face.triangle); t != no_index; t = tiles[t].twin) {
        if (tiles[t].face.is_back != crossing.to.face.is_back) continue;
        const std::uint32_t other = 3 * t + crossing.to.edge;
        const glm::dvec2 there = point_on(other, share_beyond(edge, share, crossing));
        const double apart = glm::distance(here, there);
        // Two fronts that meet far apart on the paper have gone right round. Curvature parts them a little
        // too.
        const double narrowest = std::min(rectangle_.size().x, rectangle_.size().y);
        const double way = glm::length(here) + glm::length(there);
        const double least = std::max(0.05 * narrowest, roughness_ > 1e-3 ? 0.4 * way : 0);
        if (may_go_round_ && apart > least && apart < 0.9 * girth && !are_round_one_vertex(edge, other)) {
            girth = apart;
            has_met_head_on = apart > std::min(0.75 * way, 0.6 * narrowest);
        }
        if (apart > girth / 2) {
            const Rectangle deep = rectangle_.grown(-0.1 * rectangle_.size());
            is_overrun = is_overrun || (deep.holds(here) && deep.holds(there));
            continue;
        }
        if (crossing.is_crack) {
            if (std::ranges::find(cracks, glm::uvec2(edge, other)) == cracks.end())
                cracks.emplace_back(edge, other);
        } else if (tiles[t].joints[crossing.to.edge] == no_index) {
            tiles[t].joints[crossing.to.edge] = edge;
            tiles[edge / 3].joints[edge % 3] = other;
            has_changed_ = true;
        }
        return other;
    }
    return no_index;
}

void Unfolding::enqueue(std::uint32_t edge) {
    if (tiles[edge / 3].joints[edge % 3] != no_index || !span_of(edge)) return;
    const auto distance = static_cast<float>(glm::length(point_on(edge, inmost_share(edge))));
    front_.push(std::uint64_t{std::bit_cast<std::uint32_t>(distance)} << 32 | edge);
}

/// Hinges a new tile on an edge. Where it also meets others it takes the mean of what they all ask for, which
/// keeps the gaps on a curved or noisy surface from adding up.
void Unfolding::add(std::uint32_t edge, double share, const Crossing& crossing, const Bearing& trend) {
    const std::uint32_t number = tiles.size();
    const glm::dmat3 corners = skin_.corners(crossing.to.face);
    const FlatTriangle shape = true_shape(corners);
    const auto turn_for = [&](int own, std::uint32_t other) {
        return turn_between(edge_of(shape, own), -edge_of(tiles[other / 3].flat, other % 3));
    };
    const int hinge = crossing.to.edge;
    glm::dvec2 turns = turn_for(hinge, edge);
    // A point of the shape, and where on the paper it belongs.
    glm::dvec2 anchors = shape[hinge] + share_beyond(edge, share, crossing) * edge_of(shape, hinge);
    glm::dvec2 places = point_on(edge, share);
    double count = 1;
    const auto posed = [&] {
        return shifted(turned(shifted(shape, -anchors / count), unit_turn(turns)), places / count);
    };
    std::uint32_t& last = tile_of_[crossing.to.face.triangle];
    tiles.push_back({crossing.to.face, shape, posed(), glm::uvec3(no_index), last, trend});
    last = number;
    if (crossing.is_crack) {
        cracks.emplace_back(edge, 3 * number + hinge);
    } else {
        tiles.back().joints[hinge] = edge;
        tiles[edge / 3].joints[edge % 3] = 3 * number + hinge;
    }
    for (const int k : {(hinge + 1) % 3, (hinge + 2) % 3}) {
        const std::optional<FaceEdge> to =
            span_of(3 * number + k) ? skin_.beyond({crossing.to.face, k}) : std::nullopt;
        if (!to || tile_of_.get(to->face.triangle) == no_index) continue;
        const double at = inmost_share(3 * number + k);
        const std::uint32_t other = join(3 * number + k, at, {*to});
        if (other == no_index) continue;
        const glm::dvec2 turn = turn_for(k, other);
        roughness_ += 0.03 * (std::min(glm::distance(unit_turn(turns), unit_turn(turn)), 0.5) - roughness_);
        turns += turn;
        anchors += shape[k] + at * edge_of(shape, k);
        places += point_on(other, 1 - at);
        ++count;
    }
    // Noise makes the hinges wander, so there the face also turns to lie as the trend sees it.
    for (int k = 0; k < 3 && roughness_ > 0.01; ++k) {
        const glm::dvec3 along = corners[(k + 1) % 3] - corners[k];
        const glm::dvec2 seen(glm::dot(along, trend.right),
                              glm::dot(along, glm::cross(trend.normal, trend.right)));
        turns += roughness_ * turn_between(edge_of(shape, k), seen);
    }
    tiles.back().flat = posed();
    area_ += rectangle_.area_within(tiles.back().flat);
    has_changed_ = true;
    for (int k = 0; k < 3; ++k) enqueue(3 * number + k);
    if (number % 4096 == 0) phase_.reach(0);
}

void Unfolding::cross(std::uint32_t edge, bool climbs) {
    if (tiles[edge / 3].joints[edge % 3] != no_index) return;
    const double share = inmost_share(edge);
    const std::optional<Crossing> crossing = crossing_at(edge, share);
    if (!crossing || join(edge, share, *crossing) != no_index) return;
    const glm::dmat3 corners = skin_.corners(crossing->to.face);
    const glm::dvec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Bearing before = tiles[edge / 3].trend;
    const glm::dvec3 normal = area == glm::dvec3(0) ? before.normal : unit(area);
    const bool is_steep = glm::dot(normal, before.normal) < steep_cosine - 4 * roughness_;
    if (is_steep && !climbs) return steep_.push_back(edge);
    // How far a walk gets across the face.
    const double step = glm::length(area) /
                        glm::distance(corners[crossing->to.edge], corners[(crossing->to.edge + 1) % 3]) / 2;
    const double fresh = step / (step + trend_reach * std::sqrt(rectangle_.area()));
    const glm::dvec3 trend =
        is_steep && roughness_ < 0.05 ? normal : unit(glm::mix(before.normal, normal, fresh));
    add(edge, share, *crossing, {trend, carried(before.right, before.normal, trend)});
}

void Unfolding::spread(bool climbs, double most_area) {
    while (!front_.empty() && !is_overrun && area_ <= most_area) {
        const auto edge = static_cast<std::uint32_t>(front_.top());
        front_.pop();
        cross(edge, climbs);
    }
    front_ = {};
}

std::vector<Unfolding::Crease> Unfolding::take_creases() {
    // Most have been reached some other way since.
    for (const std::uint32_t edge : std::exchange(steep_, {})) cross(edge, false);
    const std::vector<std::uint32_t> edges = std::exchange(steep_, {});
    struct Junction {
        std::uint32_t first;
        /// Edges that leave, less those that arrive.
        int surplus = 0;
    };
    std::map<std::uint64_t, Junction> junctions;
    DisjointSets chains(edges.size());
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
        for (const int end : {0, 1}) {
            if (!rectangle_.holds(point_on(edges[i], end))) continue;
            const std::uint64_t place = hash_point(position_of(end == 0 ? edges[i] : next_of(edges[i])));
            Junction& junction = junctions.try_emplace(place, Junction{i}).first->second;
            junction.surplus += 1 - 2 * end;
            chains.unite(junction.first, i);
        }
    }
    std::map<std::uint32_t, Crease> by_chain;
    for (std::uint32_t i = 0; i < edges.size(); ++i) by_chain[chains.leader_of(i)].edges.push_back(edges[i]);

    std::vector<Crease> creases;
    for (auto& [chain, crease] : by_chain) {
        const auto starts_it = [&](std::uint32_t edge) {
            const auto junction = junctions.find(hash_point(position_of(edge)));
            return junction == junctions.end() || junction->second.surplus > 0;
        };
        const auto start = std::ranges::find_if(crease.edges, starts_it);
        const auto end_of = [&](std::uint32_t edge, int end) {
            return point_on(edge, span_of(edge).value_or(glm::dvec2(0, 1))[end]);
        };
        const glm::dvec2 origin = end_of(start != crease.edges.end() ? *start : crease.edges.front(), 0);
        glm::dvec2 chord(0);
        double length = 0;
        for (const std::uint32_t edge : crease.edges) {
            chord += end_of(edge, 1) - end_of(edge, 0);
            length += glm::distance(end_of(edge, 0), end_of(edge, 1));
            crease.hollow -= area_of({origin, end_of(edge, 0), end_of(edge, 1)});
        }
        // Half a disc has 0.39 times the square of its chord, and a quarter of a circle cuts off 0.14.
        if (crease.hollow < 0.2 * glm::dot(chord, chord)) crease.hollow = 0;
        // A slit from the paper's edge is a step that tapers away, and the paper can open to take it in.
        if (start != crease.edges.end() && crease.hollow < 0.02 * length * length)
            crease.slack = 0.04 * length * std::sqrt(rectangle_.area());
        creases.push_back(std::move(crease));
    }
    return creases;
}

/// Tries to go down into a hollow, or up over a knob, and takes it all back if that needs too much paper,
/// or comes out at the back.
void Unfolding::line_or_bridge(const Crease& crease) {
    const std::uint32_t first_new = tiles.size();
    const auto before = std::tuple(area_, roughness_, girth, has_met_head_on, has_changed_);
    const double speck = 3e-4 * rectangle_.area();
    const double most_area = area_ + deepest_lining * crease.hollow + crease.slack + speck;
    for (const std::uint32_t edge : crease.edges) enqueue(edge);
    spread(true, most_area);
    const glm::dvec3 outward = tiles[crease.edges.front() / 3].trend.normal;
    double behind = 0;
    for (const Tile& tile : std::span(tiles).subspan(first_new)) {
        const glm::dvec3 normal = unit(face_normal(skin_.corners(tile.face)));
        if (glm::dot(normal, outward) < -0.7) behind += rectangle_.area_within(tile.flat);
    }
    if (area_ <= most_area && behind < speck && !is_overrun) return;

    for (; tiles.size() > first_new; tiles.pop_back()) {
        tile_of_[tiles.back().face.triangle] = tiles.back().twin;
        for (int k = 0; k < 3; ++k) {
            const std::uint32_t other = tiles.back().joints[k];
            if (other != no_index) tiles[other / 3].joints[other % 3] = no_index;
        }
    }
    std::erase_if(cracks, [&](glm::uvec2 pair) { return std::max(pair.x, pair.y) >= 3 * first_new; });
    std::tie(area_, roughness_, girth, has_met_head_on, has_changed_) = before;
    is_overrun = false;
    for (const std::uint32_t edge : crease.edges) {
        rims_.insert({hash_point(position_of(edge)), hash_point(position_of(next_of(edge)))});
    }
}

bool Unfolding::cover(const Rectangle& rectangle) {
    rectangle_ = rectangle;
    has_changed_ = false;
    // No surface that paper could lie on has this much within the paper's outline.
    const double most_area = 8 * rectangle.area();
    for (std::uint32_t edge = 0; edge < 3 * tiles.size(); ++edge) enqueue(edge);
    spread(false, most_area);
    while (!steep_.empty() && !is_overrun && area_ <= most_area) {
        std::vector<Crease> creases = take_creases();
        std::erase_if(creases, [&](const Crease& crease) {
            return std::ranges::any_of(crease.edges, [&](std::uint32_t edge) {
                return rims_.contains(hash_point(position_of(edge))) ||
                       rims_.contains(hash_point(position_of(next_of(edge))));
            });
        });
        spread(false, most_area);
        for (const Crease& crease : creases) {
            if (crease.hollow > 0 && !is_overrun) line_or_bridge(crease);
        }
        for (const Crease& crease : creases) {
            for (const std::uint32_t edge : crease.edges) {
                if (crease.hollow == 0) cross(edge, true);
            }
        }
        spread(false, most_area);
    }
    is_overrun = is_overrun || area_ > most_area;
    return has_changed_;
}

}  // namespace texwrap
