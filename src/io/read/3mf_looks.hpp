#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "io/read/3mf_coats.hpp"
#include "io/read/3mf_model.hpp"

namespace texwrap::three_mf {

/// How one triangle looks, in a Mesh's terms.
struct Look {
    int material = -1;
    std::optional<std::array<glm::vec2, 3>> uvs;
    std::optional<std::array<Rgba, 3>> colors;
};

/// Turns 3MF's properties into materials, coordinates and vertex colours. The models must stay in place.
class Looks {
public:
    /// Appends to `materials` as they come into use.
    Looks(Package& package, std::vector<Material>& materials) : package_(package), materials_(materials) {}

    /// What the model lacks is passed over, with a notice.
    Look of(const Model& model, const Property& property);

private:
    void notice_lack();
    /// Null unless the model has the group, the entries and any texture of theirs.
    const Group* group_of(const Model& model, const Property& property);
    Look of_layers(const Model& model, const Group& group, const Triangle& entries);

    ImagePtr image_of(const Texture& texture);
    Material mixture(const Model& model, const Group& composites, std::uint32_t entry);
    /// These give indices into the materials.
    int plain_index(const Model& model, const Group& group, std::uint32_t entry);
    int textured_index(const Texture& texture);
    int merged_index(const std::vector<Coat>& coats, const Texture& top);
    int add(Material material);

    Package& package_;
    std::vector<Material>& materials_;
    std::map<std::string, ImagePtr> images_;
    std::map<std::pair<const Group*, std::uint32_t>, int> plain_indices_;
    std::map<const Texture*, int> textured_indices_;
    std::map<std::pair<const Texture*, std::vector<Coat>>, int> merged_indices_;
    std::uint64_t merged_texels_ = 0;
    bool has_noticed_lack_ = false;
};

}  // namespace texwrap::three_mf
