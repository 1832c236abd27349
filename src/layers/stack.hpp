#pragma once

#include <functional>
#include <optional>

#include <texwrap/layer.hpp>
#include <texwrap/mesh_index.hpp>

#include "core/phase.hpp"
#include "wrap/group_wrap.hpp"

namespace texwrap {

/// A mesh with the layers so far, and the steps that add one. Each step acts on the chosen groups, and keeps
/// the surface's shape and its closed edges.
class LayerStack {
public:
    LayerStack(const MeshPtr& mesh, Wrapping storage, const MeshIndex* given_index);

    /// These are built if the caller gave no index, when they are first needed.
    const MeshIndex& index();
    const Adjacency& adjacency();
    /// Null where there is none yet.
    const MeshIndex* index_at_hand() const { return own_index_ ? &*own_index_ : given_index_; }

    /// Moves triangles into new groups, one for each old group and kind, and makes those the chosen ones.
    /// They keep their looks, and the list gets their new numbers. Returns the kind of each group.
    std::vector<int> regroup(TriangleList& triangles, std::span<const int> kinds);

    Cutter cutter;
    /// One of each for each group.
    std::vector<PartLook> looks;
    std::vector<bool> chosen;

private:
    const MeshPtr& mesh_;
    const MeshIndex* given_index_;
    std::optional<MeshIndex> own_index_;
    std::optional<Adjacency> own_adjacency_;
};

/// Splits triangles until wrapping them errs by at most `tolerance` texels, of a bitmap of that size.
void refine(LayerStack& stack, const GroupWrap& wrap, glm::vec2 texels, float tolerance, const Phase& phase);

}  // namespace texwrap
