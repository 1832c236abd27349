#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/write/packed_text.hpp"
#include "io/write/plan.hpp"

namespace texwrap::writing {

/// The materials, colours and coordinates of a plan as 3MF's property groups. A triangle takes its look from
/// one group: a texture's, the vertex colours, or the base materials.
class Properties {
public:
    explicit Properties(const Plan& plan);

    /// A mesh without any look gets no property, so that the slicer shows its own.
    bool is_empty() const { return groups_.empty(); }
    bool uses_extension() const { return !colors_.empty() || !textures_.empty(); }
    /// Their resources have the ids from 1 to this.
    std::uint32_t last_id() const { return last_id_; }
    /// How many items write() will pass to PackedText::items.
    std::size_t item_count() const;

    std::uint32_t group_of(const Part& run) const { return groups_[run.material]; }
    bool has_base_material(const Part& run) const { return group_of(run) == bases_id_; }
    Triangle entries_of(const Part& run, std::size_t triangle) const {
        return has_base_material(run) ? Triangle(base_entries_[run.material]) : entries_[triangle];
    }

    /// `bitmap_paths` are those of the plan's bitmaps in the archive.
    void write(PackedText& out, const std::vector<std::string>& bitmap_paths) const;

private:
    struct Texture {
        /// Its group of coordinates has the next one.
        std::uint32_t id = 0;
        int bitmap = 0;
        std::string attributes;
        /// Those whose coordinates it lists.
        std::vector<std::uint32_t> vertices;
    };

    void choose_groups();
    void list_coordinates();
    void list_colors();

    const Plan& plan_;
    std::uint32_t last_id_ = 0;
    /// 0 where there is no such group.
    std::uint32_t bases_id_ = 0;
    std::uint32_t colors_id_ = 0;
    /// For each of the plan's materials.
    std::vector<std::uint32_t> groups_;
    std::vector<std::uint32_t> base_entries_;
    std::vector<Texture> textures_;
    std::vector<Rgba> colors_;
    /// For each triangle of a texture or of vertex colours.
    std::vector<Triangle> entries_;
};

}  // namespace texwrap::writing
