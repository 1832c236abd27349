#include "io/read/3mf_looks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/lists.hpp"
#include "image/look.hpp"
#include "io/read/companions.hpp"

namespace texwrap::three_mf {
namespace {

using Kind = Group::Kind;

/// A layer of multi-properties on one triangle.
struct Layer {
    Coat coat;
    const Texture* texture = nullptr;
    std::array<glm::vec2, 3> uvs{};
    std::array<Rgba, 3> colors{};
};

template <class Value>
std::array<Value, 3> at_corners(const std::vector<Value>& values, const Triangle& entries) {
    return {values[entries.x], values[entries.y], values[entries.z]};
}

/// Alpha counts only in an upper layer.
std::array<Rgba, 3> opaque(std::array<Rgba, 3> colors) {
    for (Rgba& color : colors) color.a = 255;
    return colors;
}

std::vector<Coat> coats_at(const std::vector<Layer>& layers, int corner) {
    std::vector<Coat> coats;
    for (const Layer& layer : layers) {
        const Rgba color = layer.colors[corner];
        coats.emplace_back(layer.coat).color = {color.r, color.g, color.b, color.a};
    }
    return coats;
}

bool lie_alike(const Layer& one, const Layer& other) {
    return one.uvs == other.uvs && one.texture->sampling.edge_u == other.texture->sampling.edge_u &&
           one.texture->sampling.edge_v == other.texture->sampling.edge_v;
}

Material textured_material(const ImagePtr& image, const Texture& texture) {
    return {.name = short_name(to_utf8(from_utf8(image->name).stem())),
            .texture = image,
            .sampling = texture.sampling,
            .alpha_mode = AlphaMode::opaque};
}

}  // namespace

void Looks::notice_lack() {
    if (std::exchange(has_noticed_lack_, true)) return;
    package_.archive.source().notice("some faces refer to materials, colours or textures that it lacks");
}

const Group* Looks::group_of(const Model& model, const Property& property) {
    const auto found = model.groups.find(property.group);
    const std::uint32_t highest = std::max({property.entries.x, property.entries.y, property.entries.z});
    const Group* const group = found != model.groups.end() ? &found->second : nullptr;
    if (group != nullptr && highest < group->size() &&
        (group->kind != Kind::coordinates || model.textures.contains(group->source))) {
        return group;
    }
    notice_lack();
    return nullptr;
}

Look Looks::of(const Model& model, const Property& property) {
    const Group* const found = property.group == no_index ? nullptr : group_of(model, property);
    if (found == nullptr) return {};
    const Group& group = *found;
    if (group.kind == Kind::layers) return of_layers(model, group, property.entries);
    if (group.kind == Kind::coordinates) {
        return {textured_index(model.textures.at(group.source)), at_corners(group.uvs, property.entries)};
    }
    // CAD programs give each body's colour a group of its own.
    if (group.kind == Kind::colors && group.size() > 1) {
        return {.colors = opaque(at_corners(group.colors, property.entries))};
    }
    return {plain_index(model, group, property.entries.x)};
}

Look Looks::of_layers(const Model& model, const Group& group, const Triangle& entries) {
    std::vector<Layer> layers;
    for (std::size_t at = 0; at < group.members.size(); ++at) {
        Property property{group.members[at]};
        for (int corner = 0; corner < 3; ++corner) {
            const std::vector<std::uint32_t>& listed = group.layer_entries[entries[corner]];
            property.entries[corner] = at < listed.size() ? listed[at] : 0;
        }
        const Group* const found = group_of(model, property);
        if (found == nullptr || found->kind == Kind::layers) {
            notice_lack();
            continue;
        }
        const Group& member = *found;
        Layer layer{{.multiplies = group.multiplies[at]}};
        if (member.kind == Kind::coordinates) {
            layer.texture = &model.textures.at(member.source);
            layer.uvs = at_corners(member.uvs, property.entries);
            const int material = textured_index(*layer.texture);
            if (material < 0) continue;
            layer.coat.image = materials_[material].texture.get();
            layer.coat.ends_in_u = layer.texture->ends.x;
            layer.coat.ends_in_v = layer.texture->ends.y;
        } else if (member.kind == Kind::colors) {
            layer.colors = at_corners(member.colors, property.entries);
        } else {
            const int material = plain_index(model, member, property.entries.x);
            layer.colors.fill(to_pixel(materials_[material].color));
            layer.coat.is_material = true;
        }
        layers.push_back(layer);
    }
    if (layers.empty()) return {};

    const auto has_texture = [](const Layer& layer) { return layer.texture != nullptr; };
    if (std::ranges::none_of(layers, has_texture)) {
        const auto color_at = [&](int corner) { return blended_color(coats_at(layers, corner)); };
        return {.colors = {{color_at(0), color_at(1), color_at(2)}}};
    }
    const Layer top = *std::find_if(layers.rbegin(), layers.rend(), has_texture);
    if (std::erase_if(layers,
                      [&](const Layer& layer) { return has_texture(layer) && !lie_alike(layer, top); }) > 0) {
        add_once(package_.left_out, "lower texture layers with coordinates of their own");
    }
    if (layers.size() == 1) return {textured_index(*top.texture), top.uvs};
    if (layers.size() == 2 && layers[1].coat.multiplies && !layers[0].coat.is_material &&
        has_texture(layers[0]) != has_texture(layers[1])) {
        return {textured_index(*top.texture), top.uvs, opaque(layers[has_texture(layers[0]) ? 1 : 0].colors)};
    }
    const std::vector<Coat> coats = coats_at(layers, 0);
    if (coats != coats_at(layers, 1) || coats != coats_at(layers, 2)) {
        add_once(package_.left_out, "colour gradients among texture layers");
    }
    return {merged_index(coats, *top.texture), top.uvs};
}

ImagePtr Looks::image_of(const Texture& texture) {
    read::ZipArchive& archive = package_.archive;
    const auto [entry, is_new] = images_.try_emplace(read::ZipArchive::key_of(texture.path));
    if (!is_new) return entry->second;
    if (!archive.has(texture.path)) {
        archive.source().notice("the texture {} was not found", read::quoted_text(texture.path));
        return nullptr;
    }
    const std::string file = archive.unpack_whole(texture.path);
    return entry->second = read::Companions(archive.source())
                               .embedded_texture(as_bytes(file), percent_decoded(texture.path));
}

Material Looks::mixture(const Model& model, const Group& composites, std::uint32_t entry) {
    const std::vector<double>& shares = composites.shares[entry];
    const auto is_share = [](double share) { return share > 0 && std::isfinite(share); };
    const bool is_even = std::ranges::none_of(shares, is_share);
    // More materials than this are mixed by no printer, and each entry would walk them all.
    const std::size_t count = std::min<std::size_t>(composites.members.size(), 256);
    glm::dvec4 sum(0);
    double total = 0;
    for (std::size_t at = 0; at < count; ++at) {
        const Group* const bases = group_of(model, {composites.source, Triangle(composites.members[at])});
        if (bases == nullptr || bases->kind != Kind::base_materials) {
            notice_lack();
            continue;
        }
        const double share = is_even ? 1 : at < shares.size() && is_share(shares[at]) ? shares[at] : 0;
        sum += share * glm::dvec4(to_linear(to_color(bases->colors[composites.members[at]])));
        total += share;
    }
    return {.name = fmt::format("mixture {}", entry + 1),
            .color = std::isnormal(total) ? to_srgb(glm::vec4(sum / total)) : default_color};
}

int Looks::plain_index(const Model& model, const Group& group, std::uint32_t entry) {
    const auto [known, is_new] = plain_indices_.try_emplace({&group, entry});
    if (!is_new) return known->second;
    Material material;
    if (group.kind == Kind::composites) {
        material = mixture(model, group, entry);
        add_once(package_.left_out, "the proportions of mixed materials");
    } else {
        const Rgba color = group.colors[entry];
        material.color = glm::vec4(color) / 255.0F;
        material.name = group.kind == Kind::colors
                            ? fmt::format("{:02X}{:02X}{:02X}", color.r, color.g, color.b)
                            : group.names[entry];
    }
    // Nothing that is printed is invisible; some programs write 00 for no alpha.
    if (group.kind == Kind::colors || material.color.a == 0) material.color.a = 1;
    return known->second = add(std::move(material));
}

int Looks::textured_index(const Texture& texture) {
    const auto [known, is_new] = textured_indices_.try_emplace(&texture, -1);
    if (!is_new) return known->second;
    if (const ImagePtr image = image_of(texture)) known->second = add(textured_material(image, texture));
    return known->second;
}

int Looks::merged_index(const std::vector<Coat>& coats, const Texture& top) {
    // Each colour under a texture makes a bitmap of its own.
    constexpr std::uint64_t most_texels = 1 << 27;
    constexpr std::uint64_t least_texels = 1 << 16;
    std::pair key(&top, coats);
    if (const auto known = merged_indices_.find(key); known != merged_indices_.end()) return known->second;
    const glm::ivec2 size = blended_size(coats);
    const std::uint64_t texels = std::max<std::uint64_t>(least_texels, coats.size() * size.x * size.y);
    if (merged_texels_ + texels > most_texels) {
        add_once(package_.left_out, "some layers around textures");
        return textured_index(top);
    }
    package_.archive.source().poll();
    merged_texels_ += texels;
    const ImagePtr image = std::make_shared<const Image>(blended_image(coats));
    return merged_indices_[std::move(key)] = add(textured_material(image, top));
}

int Looks::add(Material material) {
    materials_.push_back(std::move(material));
    return static_cast<int>(materials_.size() - 1);
}

}  // namespace texwrap::three_mf
