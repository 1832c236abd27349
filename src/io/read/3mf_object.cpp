#include "io/read/3mf_object.hpp"

#include <algorithm>
#include <utility>

#include "io/read/origin.hpp"

namespace texwrap::three_mf {
namespace {

/// Consecutive triangles of one name and material.
struct Run {
    /// As NamedRange::name. The number past the last name stands for the object's own.
    std::uint32_t name = 0;
    int material = -1;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Gives values to corners, and lists a value again only where it differs from its vertex's last.
template <class Value>
class CornerValues {
public:
    CornerValues(const Object& object, std::vector<Value>& values, std::vector<Triangle>& corners)
        : object_(object), values_(values), corners_(corners) {}

    void set(std::size_t triangle, const std::array<Value, 3>& given) {
        corners_.resize(object_.triangles.size(), Triangle(no_index));
        last_.resize(object_.positions.size(), no_index);
        for (int corner = 0; corner < 3; ++corner) {
            std::uint32_t& last = last_[object_.triangles[triangle][corner]];
            if (last == no_index || values_[last] != given[corner]) {
                last = values_.size();
                values_.push_back(given[corner]);
            }
            corners_[triangle][corner] = last;
        }
    }

private:
    const Object& object_;
    std::vector<Value>& values_;
    std::vector<Triangle>& corners_;
    std::vector<std::uint32_t> last_;
};

/// Also fills the coordinates and colours of `faces`. Of ranges that overlap, the one that starts first
/// counts.
std::vector<Run> find_runs(Object& object, const Model& model, Looks& looks, read::Faces& faces,
                           read::Source& source) {
    std::ranges::stable_sort(object.ranges, {}, &NamedRange::first_triangle);
    auto range = object.ranges.begin();
    CornerValues uvs(object, faces.mesh.uvs, faces.uv_corners);
    CornerValues colors(object, faces.mesh.colors, faces.color_corners);
    std::vector<Run> runs;
    Property looked_up;
    Look look;
    for (std::uint32_t at = 0; at < object.triangles.size(); ++at) {
        if (at % 65'536 == 0) source.poll();
        const Property& property = at < object.properties.size() ? object.properties[at] : object.property;
        if (property != looked_up) look = looks.of(model, looked_up = property);
        if (look.uvs) uvs.set(at, *look.uvs);
        if (look.colors) colors.set(at, *look.colors);

        while (range != object.ranges.end() && range->last_triangle < at) ++range;
        const bool is_in_range = range != object.ranges.end() && range->first_triangle <= at;
        const std::uint32_t name = is_in_range ? range->name : object.range_names.size();
        if (runs.empty() || runs.back().name != name || runs.back().material != look.material) {
            runs.push_back({name, look.material, at});
        }
        ++runs.back().count;
    }
    return runs;
}

void keep_in_order(std::vector<Triangle>& items, const std::vector<Run>& runs) {
    if (items.empty()) return;
    std::vector<Triangle> kept;
    kept.reserve(items.size());
    for (const Run& run : runs) kept.insert(kept.end(), &items[run.first], &items[run.first] + run.count);
    items = std::move(kept);
}

void choose_origin(Mesh& mesh, std::vector<glm::vec3> remainders) {
    mesh.origin = read::origin_for(mesh);
    if (mesh.origin == glm::dvec3(0)) return;
    remainders.resize(mesh.positions.size(), glm::vec3(0));
    for (std::size_t at = 0; at < remainders.size(); ++at) {
        mesh.positions[at] = glm::dvec3(mesh.positions[at]) - mesh.origin + glm::dvec3(remainders[at]);
    }
}

}  // namespace

read::Faces faces_of(Object& object, const Model& model, Looks& looks, read::Source& source) {
    // A file may change material face by face, and each run would count as a part.
    constexpr std::size_t few_runs = 256;
    read::Faces faces;
    std::vector<Run> runs = find_runs(object, model, looks, faces, source);
    object.properties = std::vector<Property>();
    faces.mesh.positions = std::move(object.positions);
    faces.mesh.triangles = std::move(object.triangles);

    const bool had_modifiers = std::erase_if(runs, [](const Run& run) { return run.name == no_index; }) > 0;
    const bool is_scattered = runs.size() > few_runs;
    if (is_scattered) {
        std::ranges::stable_sort(runs, {}, [](const Run& run) { return std::pair(run.name, run.material); });
    }
    if (had_modifiers || is_scattered) {
        for (auto* items : {&faces.mesh.triangles, &faces.uv_corners, &faces.color_corners}) {
            keep_in_order(*items, runs);
        }
    }
    std::size_t first = 0;
    for (const Run& run : runs) {
        const bool is_named = run.name < object.range_names.size();
        read::start_part(faces.mesh, std::exchange(first, first + run.count),
                         is_named ? object.range_names[run.name] : std::string_view(), run.material);
    }
    if (runs.empty()) return {};
    choose_origin(faces.mesh, std::move(object.remainders));
    return faces;
}

}  // namespace texwrap::three_mf
