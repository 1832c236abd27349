#include "layers/stack.hpp"

#include <map>

namespace texwrap {

LayerStack::LayerStack(const MeshPtr& mesh, Wrapping storage, const MeshIndex* given_index)
    : cutter(*mesh, std::move(storage)), mesh_(mesh), given_index_(given_index) {
    looks.reserve(mesh->parts.size());
    for (const Part& part : mesh->parts) {
        looks.push_back({.part = looks.size()});
        if (part.material >= 0) looks.back().material = mesh->materials.at(part.material);
    }
}

const MeshIndex& LayerStack::index() {
    return index_at_hand() != nullptr ? *index_at_hand() : own_index_.emplace(mesh_);
}

const Adjacency& LayerStack::adjacency() {
    if (own_adjacency_) return *own_adjacency_;
    return index_at_hand() != nullptr ? index_at_hand()->adjacency() : own_adjacency_.emplace(*mesh_);
}

std::vector<int> LayerStack::regroup(TriangleList& triangles, std::span<const int> kinds) {
    const PatchedMesh patched = cutter.patched();
    using Key = std::pair<std::uint32_t, int>;
    std::vector<Key> keys(triangles.size());
    std::map<Key, std::uint32_t> groups;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        keys[i] = {patched.group(triangles[i]), kinds[i]};
        if (i == 0 || keys[i] != keys[i - 1]) groups.try_emplace(keys[i]);
    }
    std::vector<int> group_kinds(looks.size());
    chosen.assign(looks.size(), false);
    for (auto& [key, group] : groups) {
        group = looks.size();
        looks.push_back(PartLook(looks[key.first]));
        group_kinds.push_back(key.second);
        chosen.push_back(true);
    }
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        cutter.change(triangles[i], patched.corners(triangles[i]), groups[keys[i]]);
        if (cutter.is_replaced(triangles[i])) triangles[i] = patched.triangle_count() - 1;
    }
    return group_kinds;
}

}  // namespace texwrap
