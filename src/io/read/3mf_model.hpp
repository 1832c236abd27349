#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/read/faces.hpp"
#include "io/read/zip_archive.hpp"

/// One model part of a 3MF archive as it is written. What its numbers refer to is unchecked.
namespace texwrap::three_mf {

using read::no_index;

/// A build item or a component.
struct Reference {
    std::uint32_t object = 0;
    /// Of the model part that has the object. Empty for this one.
    std::string path;
    glm::dmat4 transform{1};
    std::string name;
};

struct NamedRange {
    std::uint32_t first_triangle = 0;
    std::uint32_t last_triangle = 0;
    /// Into Object::range_names, or no_index for a slicer's modifier, which is no part of the shape.
    std::uint32_t name = 0;
};

/// An entry of a property group for each corner of a triangle.
struct Property {
    std::uint32_t group = no_index;
    Triangle entries{0};

    bool operator==(const Property&) const = default;
};

struct Object {
    std::string name;
    std::vector<glm::vec3> positions;
    /// What the floats miss of each position, up to the last that lies far out.
    std::vector<glm::vec3> remainders;
    std::vector<Triangle> triangles;
    /// Empty, or one for each triangle up to the last that differs from `property`.
    std::vector<Property> properties;
    Property property;
    std::vector<NamedRange> ranges;
    std::vector<std::string> range_names;
    std::vector<Reference> components;
    bool is_modifier = false;
};

struct Texture {
    std::string path;
    Sampling sampling;
    /// Along u and v: as an upper layer, it is clear outside 0..1.
    glm::bvec2 ends{false};
};

struct Group {
    enum class Kind { base_materials, composites, colors, coordinates, layers };

    Kind kind = Kind::colors;
    /// The texture of coordinates, or the base materials of composites.
    std::uint32_t source = no_index;
    /// The base materials that composites mix, or the groups of layers, lowest first.
    std::vector<std::uint32_t> members;
    /// For each layer, whether it multiplies those below and does not cover them.
    std::vector<bool> multiplies;

    // The entries, as far as the kind has them.
    std::vector<std::string> names;
    std::vector<Rgba> colors;
    std::vector<glm::vec2> uvs;
    /// One share for each member; missing ones are 0.
    std::vector<std::vector<double>> shares;
    /// One entry for each member; missing ones are 0.
    std::vector<std::vector<std::uint32_t>> layer_entries;

    std::size_t size() const { return colors.size() + uvs.size() + shares.size() + layer_entries.size(); }
};

struct Model {
    std::string path;
    /// In metres.
    std::optional<double> unit;
    std::string copyright;
    /// By their ids.
    std::map<std::uint32_t, Object> objects;
    std::map<std::uint32_t, Group> groups;
    std::map<std::uint32_t, Texture> textures;
    std::vector<Reference> build;
};

/// What the model parts of one archive share.
struct Package {
    read::ZipArchive archive;
    /// For Mesh::left_out.
    std::vector<std::string> left_out;
    /// Resources, references and ranges so far, which count against limits::placements.
    std::uint64_t listed = 0;

    void count_listed();
};

Model read_model(Package& package, std::string_view path);

/// Takes names from the project files of PrusaSlicer, Bambu Studio and their forks, and removes or marks the
/// volumes that only steer the slicer.
void apply_slicer_project(Package& package, Model& root);

/// A name is copied for each of its uses, so a huge one must not be kept.
inline std::string short_name(std::string_view name) {
    return std::string(name.substr(0, 256));
}

inline constexpr std::string_view modifiers_left_out = "a slicer's modifiers and negative volumes";

}  // namespace texwrap::three_mf
