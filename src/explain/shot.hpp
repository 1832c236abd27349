#pragma once

#include <optional>

#include <texwrap/findings.hpp>
#include <texwrap/scene.hpp>

#include "explain/label_shape.hpp"
#include "explain/probe.hpp"
#include "scene/camera.hpp"

namespace texwrap {

/// Everything that a picture depends on. Equal shots give equal pictures.
struct Shot {
    Scene scene;
    /// Null while the scene has no mesh.
    std::shared_ptr<const WrappedMesh> wrapped;
    /// The current wrap's bitmap as it is used, or null.
    ImagePtr picture;
    /// The current wrap's, which may be ahead of `wrapped` during a drag.
    std::optional<Projection> projection;
    /// The current wrap's label, where `wrapped` lacks it.
    std::shared_ptr<const DraftLabel> draft;
    /// Of `wrapped`. Without them there is no overlay.
    std::shared_ptr<const Findings> findings;
    /// What an export would bake, which the UV view then shows in place of the bitmap.
    std::shared_ptr<const Atlas> atlas;
    std::optional<Probe> probe;
    /// A point of the picture, with u and v from 0 to 1, to light up wherever it lands.
    std::optional<glm::vec2> spot;

    glm::ivec2 size{1};
    /// Pixels to a point, for lines and text.
    float scale = 1;
    bool smooth_edges = true;
    /// False while a label's own handles take the projector's place.
    bool shows_projector = true;

    /// Takes the scene, with the picture and the projection of its current wrap, which `layers` were made
    /// from. Throws Error for a bad value, and then keeps its last projection.
    void show(const Scene& shown, std::span<const Layer> layers) {
        scene = shown;
        const Layer& current = layers[scene.current_index()];
        picture = current.material.texture;
        if (scene.mesh.data) {
            projection = project(current.wrap, *scene.mesh.data, pose_of(scene), scene.mesh.index.get());
        }
    }

    /// Of the current wrap. Empty unless that is a label.
    LabelShape label_shape() const {
        if (draft) return shape_of(draft->grid);
        return wrapped && scene.current().label ? shape_of(*wrapped, static_cast<int>(scene.current_index()))
                                                : LabelShape();
    }

    bool operator==(const Shot&) const = default;
};

/// True if the scene's view is one of the atlas that its export would have.
inline bool shows_atlas(const Scene& scene, const WrappedMesh& wrapped) {
    return scene.view.mode == ViewMode::uv && has_atlas(wrapped, bake_options_of(scene));
}

}  // namespace texwrap
