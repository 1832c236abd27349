#pragma once

#include <texwrap/findings.hpp>

#include "core/task.hpp"
#include "explain/shot.hpp"
#include "scene/pictures.hpp"

namespace texwrap {

/// What is known about one wrapped mesh.
struct Inspection {
    std::shared_ptr<const WrappedMesh> wrapped;
    std::shared_ptr<const Findings> findings;
};

/// Keeps a scene's wrapped mesh and findings up to date. Each stage runs again only when its inputs differ,
/// and where a value is bad the last good result stays.
class LiveWrap {
public:
    LiveWrap();

    /// Call it once a frame. `inspects` asks for findings too.
    void update(const Scene& scene, bool inspects);
    void cancel();

    /// Null while the scene has no mesh.
    const std::shared_ptr<const WrappedMesh>& wrapped() const { return wrapped_; }
    /// The current wrap's, and its bitmap as it is used.
    const std::optional<Projection>& projection() const { return shot_.projection; }
    const ImagePtr& picture() const { return shot_.picture; }
    /// The scene as it is now, with the results that are ready. It has findings only for an overlay.
    Shot shot(const Scene& scene) const;
    /// The newest one of the scene's mesh, which on a large mesh lags behind wrapped(). May be null.
    std::shared_ptr<const Inspection> inspection() const;

    /// Why the picture is not that of the scene's values, or empty.
    const std::string& problem() const { return problem_; }

    /// Work that is still going on, or null.
    const Task* cutting() const { return cutting_.task(); }
    const Task* baking() const { return baking_.task(); }
    const Task* inspecting() const { return inspecting_.task(); }

private:
    struct Inputs {
        SceneMesh mesh;
        std::vector<Layer> layers;
        Pose pose;

        bool operator==(const Inputs&) const = default;
    };
    using Subject = std::shared_ptr<const WrappedMesh>;

    void wrap_at_once(const Inputs& inputs);
    void wrap_in_background(const Inputs& inputs, std::size_t current);
    void draft_label(const Inputs& inputs, std::size_t current);
    static std::shared_ptr<const WrappedMesh> cut(const Inputs& inputs, Progress& progress);

    LayerMaker layer_maker_;
    /// What wrapped_ was made from.
    Inputs shown_;
    std::shared_ptr<const WrappedMesh> wrapped_;
    /// Results whose memory is used again once nobody else holds them.
    std::vector<std::shared_ptr<WrappedMesh>> spares_;
    Shot shot_;
    std::string problem_;
    Latest<Inputs, WrappedMesh> cutting_;
    /// The other layers, which a draft of the current label lies over until that is laid.
    Latest<Inputs, WrappedMesh> underlay_;
    /// What Shot::draft was made from.
    std::pair<Inputs, std::size_t> drafted_;
    Latest<Subject, Inspection> inspecting_;
    Latest<std::pair<Subject, BakeOptions>, Atlas> baking_;
};

}  // namespace texwrap
