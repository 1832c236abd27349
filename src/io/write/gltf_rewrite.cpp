// From glTF to glTF: the file as it was, with new primitives only where a wrap changed something.

#include <algorithm>
#include <set>

#include "core/lists.hpp"
#include "io/write/gltf_patch.hpp"

namespace texwrap::writing {
namespace {

using gltf::member;

/// Stands for a primitive's own material among the numbers of the baked mesh's.
constexpr int own_material = -2;

/// What has become of one placed primitive.
struct Fate {
    /// Triangles of the baked mesh, by their material.
    std::map<int, std::vector<std::uint32_t>> surface;
    std::map<int, std::vector<std::uint32_t>> sheets;
    bool is_rewrapped = false;

    bool is_replaced() const {
        return is_rewrapped || surface.size() != 1 || !surface.contains(own_material);
    }
};

bool is_as_read(const Mesh& loaded, const gltf::Asset& asset) {
    const auto same_run = [](const Part& a, const Part& b) {
        return a.name == b.name && a.triangle_count == b.triangle_count;
    };
    return std::ranges::equal(loaded.parts, asset.parts, same_run) &&
           gltf::checksum_of(loaded) == asset.checksum;
}

/// True if the baked mesh is the loaded one but for cuts, coordinates, materials and sheets. Its uncut
/// triangles tell.
bool is_only_wrapped(const Descent& descent, std::span<const Part> parts) {
    const Mesh& baked = descent.baked;
    const Mesh& loaded = descent.loaded;
    if (&baked == &loaded) return true;
    if (baked.lineage.source_triangles.size() != baked.triangles.size() || baked.normals.empty() ||
        baked.colors.empty() != loaded.colors.empty() || baked.handedness != loaded.handedness ||
        baked.origin != loaded.origin ||
        std::ranges::max(baked.lineage.source_triangles) >= loaded.triangles.size()) {
        return false;
    }
    constexpr std::uint32_t none = ~0U;
    constexpr std::uint32_t several = none - 1;
    std::vector<std::uint32_t> piece_of(loaded.triangles.size(), none);
    for (const Part& part : parts) {
        for (std::uint32_t t = part.first_triangle;
             !part.is_sheet && t < part.first_triangle + part.triangle_count; ++t) {
            std::uint32_t& piece = piece_of[descent.source_of(t)];
            piece = piece == none ? t : several;
        }
    }
    for (std::size_t source = 0; source < piece_of.size(); ++source) {
        if (piece_of[source] == none) return false;
        for (int k = 0; k < 3 && piece_of[source] != several; ++k) {
            const std::uint32_t now = baked.triangles[piece_of[source]][k];
            const std::uint32_t before = loaded.triangles[source][k];
            // A label's vertices are white.
            const bool keeps_color = baked.colors.empty() || baked.colors[now] == loaded.colors[before] ||
                                     baked.colors[now] == Rgba(255);
            if (baked.positions[now] != loaded.positions[before] ||
                baked.normals[now] != loaded.normals[before] || !keeps_color)
                return false;
        }
    }
    return true;
}

/// True if a corner that the triangle shares with its source has other coordinates now.
bool has_new_uvs(const Descent& descent, std::uint32_t triangle) {
    const Triangle before = descent.loaded.triangles[descent.source_of(triangle)];
    for (int k = 0; k < 3; ++k) {
        const std::uint32_t now = descent.baked.triangles[triangle][k];
        bool is_shared = false;
        bool is_kept = false;
        for (const std::uint32_t vertex : {before.x, before.y, before.z}) {
            if (descent.loaded.positions[vertex] != descent.baked.positions[now]) continue;
            is_shared = true;
            is_kept = is_kept || descent.loaded_uv(vertex) == descent.baked_uv(now);
        }
        if (is_shared && !is_kept) return true;
    }
    return false;
}

const Material* material_as_read(const Descent& descent, const gltf::PlacedPrimitive& placed) {
    const int index = descent.asset.parts[part_of(descent.loaded, placed.first_triangle)].material;
    return index < 0 ? nullptr : &descent.asset.materials[index];
}

std::vector<Fate> fates_of(const Descent& descent, std::span<const Part> parts) {
    const std::vector<gltf::PlacedPrimitive>& placed = descent.asset.placed;
    std::vector<Fate> fates(placed.size());
    for (const Part& part : parts) {
        const std::uint32_t end = part.first_triangle + part.triangle_count;
        for (std::uint32_t t = part.first_triangle; t < end;) {
            const auto next = std::ranges::upper_bound(placed, descent.source_of(t), {},
                                                       &gltf::PlacedPrimitive::first_triangle);
            const std::uint32_t first_source = next[-1].first_triangle;
            const std::uint32_t end_source = next == placed.end() ? ~0U : next->first_triangle;
            const Material* const own = material_as_read(descent, next[-1]);
            const bool is_own =
                !part.is_sheet &&
                (part.material < 0 ? own == nullptr
                                   : own != nullptr && *own == descent.baked.materials[part.material]);
            Fate& fate = fates[next - 1 - placed.begin()];
            auto& triangles =
                (part.is_sheet ? fate.sheets : fate.surface)[is_own ? own_material : part.material];
            for (; t < end && descent.source_of(t) >= first_source && descent.source_of(t) < end_source;
                 ++t) {
                triangles.push_back(t);
                fate.is_rewrapped = fate.is_rewrapped || (is_own && has_new_uvs(descent, t));
            }
        }
    }
    // What a node flattens cannot be taken back to the primitive's space.
    for (std::size_t at = 0; at < fates.size(); ++at) {
        if (!std::isnormal(glm::determinant(placed[at].transform))) fates[at] = {{{own_material, {}}}};
    }
    return fates;
}

class Rewriter {
public:
    Rewriter(Plan& plan, const Descent& descent, GltfDocument& document)
        : plan_(plan),
          descent_(descent),
          asset_(descent.asset),
          document_(document),
          patches_(plan, descent, document) {}

    void run(std::vector<Fate> fates) {
        start_from_original();
        plan_new_materials(fates);
        std::vector<bool> unused_materials(member(asset_.json, "materials").size(), true);
        gltf::for_each_reference(document_.root, "materials",
                                 [&](const Json& index) { unused_materials[index] = false; });

        std::map<std::size_t, std::vector<std::size_t>> touched;
        for (std::size_t at = 0; at < fates.size(); ++at) {
            if (fates[at].is_replaced() || !fates[at].sheets.empty())
                touched[asset_.placed[at].holder].push_back(at);
        }
        std::vector<std::size_t> nodes;
        nodes.reserve(touched.size());
        for (const auto& [holder, uses] : touched) nodes.push_back(node_of(holder));
        std::map<Json, int> users;
        for (const Json& node : document_.root["nodes"]) ++users[member(node, "mesh")];
        auto node = nodes.begin();
        for (const auto& [holder, uses] : touched) {
            const std::size_t index = asset_.primitives[asset_.placed[uses.front()].primitive].mesh;
            Json mesh = rewritten_mesh(asset_.json["meshes"][index], uses, fates);
            // The last node to leave a mesh takes its number along.
            if (--users[index] == 0) {
                document_.root["meshes"][index] = std::move(mesh);
            } else {
                document_.root["nodes"][*node]["mesh"] = document_.add("meshes", std::move(mesh));
            }
            ++node;
        }
        turn_and_scale();
        document_.prune(unused_materials);
        list_bitmaps();
    }

private:
    void start_from_original() {
        document_.root = asset_.json;
        for (const std::string_view bytes : asset_.views)
            document_.views.push_back(GltfDocument::view_of(bytes));
        for (std::size_t at = 0; at < asset_.images.size(); ++at) {
            document_.pictures.push_back({asset_.images[at], asset_.image_files[at]});
        }
    }

    /// Leaves the plan an empty part for each material that the file did not have.
    void plan_new_materials(std::span<const Fate> fates) {
        for (const Fate& fate : fates) {
            for (const auto* lists : {&fate.surface, &fate.sheets}) {
                for (const auto& [material, triangles] : *lists) {
                    if (material != own_material)
                        new_materials_[material].has_vertex_alpha |= has_vertex_alpha(triangles);
                }
            }
        }
        plan_.parts.clear();
        for (const auto& [material, entry] : new_materials_) plan_.parts.push_back({.material = material});
        plan_materials(plan_);
        auto part = plan_.parts.begin();
        for (auto& [material, entry] : new_materials_) entry.planned = &plan_.materials[part++->material];
    }

    bool has_vertex_alpha(std::span<const std::uint32_t> triangles) const {
        const Mesh& baked = descent_.baked;
        return !baked.colors.empty() && std::ranges::any_of(triangles, [&](std::uint32_t t) {
            const Triangle corners = baked.triangles[t];
            return (baked.colors[corners.x].a & baked.colors[corners.y].a & baked.colors[corners.z].a) != 255;
        });
    }

    /// An instance that is to differ from the others needs a node, and so then do they.
    std::size_t node_of(std::size_t holder) {
        const std::size_t node_count = asset_.json["nodes"].size();
        if (holder < node_count) return holder;
        const std::size_t parent = asset_.instances[holder - node_count].node;
        if (instance_nodes_.contains(holder)) return instance_nodes_[holder];
        Json shared;
        for (const char* key : {"mesh", "weights", "skin"}) {
            if (!asset_.json["nodes"][parent].contains(key)) continue;
            shared[key] = asset_.json["nodes"][parent][key];
            document_.root["nodes"][parent].erase(key);
        }
        gltf::erase_extension(document_.root["nodes"][parent], "EXT_mesh_gpu_instancing");
        const std::span instances(
            std::ranges::lower_bound(asset_.instances, parent, {}, &gltf::Instance::node),
            std::ranges::upper_bound(asset_.instances, parent, {}, &gltf::Instance::node));
        for (const gltf::Instance& instance : instances) {
            shared["matrix"] = matrix_json(instance.transform);
            const std::size_t node = document_.add("nodes", shared);
            document_.root["nodes"][parent]["children"].push_back(node);
            instance_nodes_[node_count + (&instance - asset_.instances.data())] = node;
        }
        return instance_nodes_[holder];
    }

    Json rewritten_mesh(Json mesh, std::span<const std::size_t> uses, std::vector<Fate>& fates) {
        Json added = Json::array();
        for (const std::size_t use : uses) {
            const gltf::PlacedPrimitive& placed = asset_.placed[use];
            const gltf::Primitive& primitive = asset_.primitives[placed.primitive];
            Fate& fate = fates[use];
            Json& json = mesh["primitives"].at(primitive.index);
            const Json original = json;
            Patch patch{.placed = &placed,
                        .is_rewrapped = fate.is_rewrapped,
                        .has_normals = primitive.attributes.contains("NORMAL") || fate.is_rewrapped ||
                                       !fate.surface.contains(own_material)};
            if (!fate.is_replaced()) fate.surface.clear();
            for (auto& [material, triangles] : fate.surface) {
                patch.triangles = std::move(triangles);
                (material == fate.surface.begin()->first ? json : added.emplace_back()) =
                    add_primitive(patch, material, original);
            }
            for (auto& [material, triangles] : fate.sheets) {
                patch.triangles = std::move(triangles);
                added.push_back(add_primitive(patch, material, original));
            }
        }
        for (Json& primitive : added) mesh["primitives"].push_back(std::move(primitive));
        return mesh;
    }

    Json add_primitive(Patch& patch, int material, const Json& original) {
        const Material none;
        const Material* const own = material_as_read(descent_, *patch.placed);
        patch.has_own_material = material == own_material;
        patch.material = !patch.has_own_material ? &new_materials_[material].planned->material
                         : own != nullptr        ? own
                                                 : &none;
        Json json = patches_.add(patch);
        patch.material = nullptr;
        if (original.contains("extras")) json["extras"] = original["extras"];
        if (!patch.has_own_material) {
            NewMaterial& entry = new_materials_[material];
            if (!entry.index)
                entry.index = document_.add_material(plan_, *entry.planned, entry.has_vertex_alpha);
            json["material"] = *entry.index;
        } else if (original.contains("material")) {
            json["material"] = original["material"];
        }
        for (const auto& item : member(original, "extensions").items()) {
            if (item.key() == "KHR_materials_variants") {
                if (patch.has_own_material) json["extensions"][item.key()] = item.value();
            } else if (item.key() != "KHR_draco_mesh_compression") {
                add_once(plan_.left_out, item.key() + " of the triangles that were wrapped");
            }
        }
        return json;
    }

    /// A unit or an up axis that the user has set goes into a new node above the scene.
    void turn_and_scale() {
        const glm::dmat4 transform = to_gltf_axes(plan_, glm::dvec3(0));
        if (transform == glm::dmat4(1)) return;
        Json& scenes = document_.root["scenes"];
        const Json tops = scenes[document_.root.value("scene", 0)]["nodes"];
        const std::size_t top =
            document_.add("nodes", {{"matrix", matrix_json(transform)}, {"children", tops}});
        const std::set<Json> moved(tops.begin(), tops.end());
        for (Json& scene : scenes) {
            if (!member(scene, "nodes").is_array()) continue;
            auto& nodes = scene["nodes"].get_ref<Json::array_t&>();
            if (std::erase_if(nodes, [&](const Json& node) { return moved.contains(node); }) > 0)
                nodes.emplace_back(top);
        }
    }

    void list_bitmaps() {
        plan_.bitmaps.clear();
        std::set<ImagePtr> listed{nullptr};
        for (const GltfDocument::Picture& picture : document_.pictures) {
            if (listed.insert(picture.image).second) plan_.bitmaps.push_back({picture.image});
        }
    }

    struct NewMaterial {
        const PlannedMaterial* planned = nullptr;
        bool has_vertex_alpha = false;
        /// In the document.
        std::optional<std::size_t> index;
    };

    Plan& plan_;
    const Descent& descent_;
    const gltf::Asset& asset_;
    GltfDocument& document_;
    PatchWriter patches_;
    std::map<int, NewMaterial> new_materials_;
    std::map<std::size_t, std::size_t> instance_nodes_;
};

}  // namespace

std::shared_ptr<GltfDocument> over_original(Plan& plan) try {
    const Mesh& loaded = plan.mesh.lineage.mesh ? *plan.mesh.lineage.mesh : plan.mesh;
    const auto* const asset = dynamic_cast<const gltf::Asset*>(loaded.original.get());
    if (asset == nullptr) return nullptr;
    const Descent descent{plan.mesh, loaded, *asset};
    if (plan.mirrored || !is_as_read(loaded, *asset) || !is_only_wrapped(descent, plan.parts)) {
        plan.left_out.emplace_back("the node tree (the mesh was changed)");
        return nullptr;
    }
    plan.left_out.clear();
    auto document = std::make_shared<GltfDocument>();
    Rewriter(plan, descent, *document).run(fates_of(descent, plan.parts));
    return document;
} catch (const Json::exception& error) {
    throw Error(std::string("the JSON of the original is not valid glTF: ") + error.what());
}

}  // namespace texwrap::writing
