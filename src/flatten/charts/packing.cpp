// Charts are placed by their outlines on a grid of cells, the largest first, each as near the top as it fits.

#include "flatten/packing.hpp"

#include <map>
#include <numeric>

#include "core/parallel.hpp"

namespace texwrap {
namespace {

/// Cells from `begin` up to `end`, in one row.
struct Run {
    int begin = 0;
    int end = 0;

    int length() const { return end - begin; }
};

constexpr std::array<glm::dvec2, 4> quarter_turns{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
/// A footprint of no more cells each way counts as a full box.
constexpr int tiny = 6;

/// The cells that a turned chart and its gutter touch.
struct Footprint {
    Footprint(const Chart& chart, glm::dvec2 turn, double gutter) {
        glm::dvec2 low(infinity);
        glm::dvec2 high(-infinity);
        std::vector<glm::dmat2> edges;
        for (const std::uint32_t number : chart.rim) {
            const glm::dmat2 edge = edges.emplace_back(glm::dmat2(turn.x, turn.y, -turn.y, turn.x) *
                                                       glm::dmat2(chart.edge(number)));
            low = glm::min(low, glm::min(edge[0], edge[1]));
            high = glm::max(high, glm::max(edge[0], edge[1]));
        }
        shift = gutter - low;
        size = glm::ceil(high + shift + gutter);
        rows.assign(size.y, is_tiny() ? Run{0, size.x} : Run{size.x, 0});
        for (const glm::dmat2& edge : edges) cover(edge[0] + shift, edge[1] + shift, gutter);
        widest = static_cast<int>(std::ranges::max_element(rows, {}, &Run::length) - rows.begin());
    }

    bool is_tiny() const { return size.x <= tiny && size.y <= tiny; }

    void cover(glm::dvec2 from, glm::dvec2 to, double gutter) {
        if (from.y > to.y) std::swap(from, to);
        const int last = std::min(size.y - 1, static_cast<int>(to.y + gutter));
        const double rise = std::max(to.y - from.y, 1e-12);
        for (int y = std::max(0, static_cast<int>(from.y - gutter)); y <= last; ++y) {
            const double one = glm::mix(from.x, to.x, std::clamp((y - gutter - from.y) / rise, 0.0, 1.0));
            const double other =
                glm::mix(from.x, to.x, std::clamp((y + 1 + gutter - from.y) / rise, 0.0, 1.0));
            rows[y].begin =
                std::min(rows[y].begin, std::max(0, static_cast<int>(std::min(one, other) - gutter)));
            rows[y].end =
                std::max(rows[y].end, std::min(size.x, static_cast<int>(std::max(one, other) + gutter) + 1));
        }
    }

    /// Moves the turned chart onto the cells.
    glm::dvec2 shift{0};
    glm::ivec2 size{0};
    std::vector<Run> rows;
    int widest = 0;
};

/// A strip of cells with no lower end.
class Strip {
public:
    explicit Strip(int width) : width_(width) {}

    /// The first place from row `first` up to `end` where it fits.
    std::optional<glm::ivec2> find(const Footprint& print, int first, int end) const {
        for (int y = first; y < end && print.size.x <= width_; ++y) {
            if (y + print.widest < height() && longest_[y + print.widest] < print.rows[print.widest].length())
                continue;
            // Rows are tried far apart, by a step that shares no factor with their number.
            int step = std::max(1, print.size.y * 3 / 8);
            while (std::gcd(step, print.size.y) != 1) ++step;
            int x = 0;
            for (int row = print.widest, fitting = 0; x + print.size.x <= width_;
                 row = (row + step) % print.size.y) {
                const int next = first_fit(y + row, print.rows[row], x);
                fitting = next == x ? fitting + 1 : 1;
                x = next;
                if (fitting == print.size.y && x + print.size.x <= width_) return glm::ivec2(x, y);
            }
        }
        return {};
    }

    void take(const Footprint& print, glm::ivec2 place) {
        free_.resize(std::max(height(), place.y + print.size.y), {{0, width_}});
        longest_.resize(free_.size(), width_);
        for (int row = 0; row < print.size.y; ++row) {
            const Run taken{place.x + print.rows[row].begin, place.x + print.rows[row].end};
            if (taken.length() <= 0) continue;
            std::vector<Run>& runs = free_[place.y + row];
            auto run = std::ranges::lower_bound(runs, taken.end, {}, &Run::end);
            run = runs.insert(run, {run->begin, taken.begin});
            run[1].begin = taken.end;
            std::erase_if(runs, [](Run each) { return each.length() == 0; });
            longest_[place.y + row] = runs.empty() ? 0 : std::ranges::max(runs, {}, &Run::length).length();
        }
    }

    int height() const { return static_cast<int>(free_.size()); }

private:
    /// The least shift from `x` on at which the run is free in row y, or the strip's width.
    int first_fit(int y, Run wanted, int x) const {
        if (y >= height() || wanted.length() <= 0) return x;
        for (const Run run : free_[y]) {
            if (run.end >= x + wanted.end && run.length() >= wanted.length())
                return std::max(x, run.begin - wanted.begin);
        }
        return width_;
    }

    int width_;
    std::vector<std::vector<Run>> free_;
    std::vector<int> longest_;
};

struct Layout {
    /// Cells to a chart unit.
    double scale = 0;
    /// Of the square that holds it, in cells.
    double side = infinity;
    double height = infinity;
    /// For each chart: takes (x, y, 1) to cells.
    std::vector<glm::dmat3x2> moves;
};

Layout lay_out(std::span<const Chart> charts, std::span<const std::uint32_t> order, int cells, double scale,
               double gutter, const Phase& phase) {
    Layout layout{.scale = scale, .moves = std::vector<glm::dmat3x2>(charts.size())};
    Strip strip(cells);
    // A box that did not fit above some row never will.
    std::map<std::pair<int, int>, int> first_rows;
    for (const std::uint32_t number : order) {
        phase.reach(0);
        std::optional<Footprint> best;
        glm::ivec2 place(0);
        for (const glm::dvec2 quarter : quarter_turns) {
            if (best && best->is_tiny()) break;
            const glm::dvec2 turn = quarter * scale;
            Footprint print(charts[number], turn, gutter);
            int unused = 0;
            int& first = print.is_tiny() ? first_rows[{print.size.x, print.size.y}] : unused;
            const int end = best ? place.y + best->size.y - print.size.y : strip.height() + 1;
            const std::optional<glm::ivec2> found = strip.find(print, first, end);
            if (!found) continue;
            place = *found;
            first = place.y;
            layout.moves[number] = {turn, glm::dvec2(-turn.y, turn.x), print.shift + glm::dvec2(place)};
            best = std::move(print);
        }
        if (!best || strip.height() > 2 * cells) return layout;
        strip.take(*best, place);
    }
    layout.height = strip.height();
    layout.side = std::max(cells, strip.height());
    return layout;
}

}  // namespace

double pack_charts(std::span<Chart> charts, int size, double gutter, const Phase& phase) {
    const auto count = static_cast<double>(charts.size());
    if (count * 4 * gutter * gutter > static_cast<double>(size) * size) return 0;
    const int cells = std::min(size, std::max(768, static_cast<int>(16 * std::sqrt(count))));
    double area = 0;
    double longest = 0;
    std::vector<double> bulks;
    for (const Chart& chart : charts) {
        glm::dvec2 box(0);
        for (const std::uint32_t edge : chart.rim) box = glm::max(box, glm::dvec2(chart.edge(edge)[0]));
        bulks.push_back(-(box.x * box.y + 0.2 * glm::dot(box, box)));
        longest = std::max({longest, box.x, box.y});
        area += chart.area;
    }
    std::vector<std::uint32_t> order(charts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t number) { return bulks[number]; });

    // A layout that is this much too high is shrunk to fit, gutters and all.
    constexpr double slack = 1.04;
    const double margin = slack * gutter * cells / size;
    const double largest = (cells - 2 * margin - 1) / std::max(longest, 1e-30);
    double scale = std::min(largest, cells * std::sqrt(0.76 / std::max(area, 1e-60)));
    Layout best;
    for (int round = 0;
         round < 16 && (best.moves.empty() || (round < 2 && std::abs(best.height / cells - 1) > 0.015));
         ++round) {
        std::array<Layout, 2> tries;
        parallel_each(tries.size(), [&](std::size_t at) {
            tries.at(at) = lay_out(charts, order, cells,
                                   scale * (at == 0      ? 1
                                            : round == 0 ? 0.97
                                                         : 0.99),
                                   margin, phase.part(1 - 1.0F / static_cast<float>(1 + round), 1));
        });
        const double height = std::min(2.0 * cells, tries[0].height);
        scale = std::min(largest, scale * std::pow(cells / height, round < 2 ? 0.52 : 1.0));
        for (Layout& layout : tries) {
            if (layout.side <= slack * cells && layout.scale / layout.side > best.scale / best.side)
                best = std::move(layout);
        }
    }
    if (best.moves.empty()) return 0;
    parallel_each(charts.size(), [&](std::size_t number) {
        const glm::dmat3x2 move = best.moves[number] * (size / best.side);
        for (glm::mat3x2& corners : charts[number].corners) {
            for (int k = 0; k < 3; ++k) corners[k] = move * glm::dvec3(corners[k], 1);
        }
    });
    return best.scale * size / best.side;
}

}  // namespace texwrap
