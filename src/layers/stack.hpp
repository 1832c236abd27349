#pragma once

#include <functional>
#include <optional>

#include <texwrap/layer.hpp>
#include <texwrap/mesh_index.hpp>

#include "wrap/group_wrap.hpp"

namespace texwrap {

/// A stretch of some long work's progress.
struct Phase {
    Progress* progress = nullptr;
    float start = 0;
    float length = 1;

    Phase part(float from, float to) const { return {progress, start + from * length, (to - from) * length}; }
    /// Throws Cancelled if the work was.
    void reach(float share) const { report(progress, start + share * length); }
};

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
    /// They keep their looks. Returns the kind of each group.
    std::vector<int> regroup(const TriangleList& triangles, const std::function<int(std::uint32_t)>& kind_of);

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

/// The wrap that gives a label its coordinates. Throws Error for one that cannot carry a label.
Wrap label_wrap(const Wrap& wrap, Handedness handedness);

/// The kinds of a label's groups. Those in front can share a picture, since none lies over another.
enum Exposure : int { hidden, in_front, partly_hidden };

/// Cuts a label's outline into the surface, and chooses what is within it. `obstacles` are the parts that can
/// hide it. Returns each group's Exposure or, with the stack unchanged, nothing if it lands nowhere.
std::vector<int> cut_label(LayerStack& stack, const Projection& projection,
                           const std::vector<bool>& obstacles, const Phase& phase);

/// Splits triangles until wrapping them errs by at most `tolerance` texels, of a bitmap of that size.
void refine(LayerStack& stack, const GroupWrap& wrap, glm::vec2 texels, float tolerance, const Phase& phase);

}  // namespace texwrap
