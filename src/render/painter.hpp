#pragma once

#include "explain/shot.hpp"
#include "render/canvas.hpp"
#include "render/gpu_mesh.hpp"
#include "scene/camera.hpp"

namespace texwrap {

/// The GL state that every pass draws with.
struct Painter {
    Programs programs;
    Textures textures;
    Canvas canvas{programs, textures};
    GpuMesh mesh;
};

/// A rectangle of the shot, and the eye that fills it.
struct Stage {
    Stage(const Shot& whole_shot, const Rect& part)
        : shot(whole_shot), rect(part), camera(shot.scene, part.size()) {}

    /// Directs drawing to the rectangle and tells a program of surface.vert where the eye is.
    void aim(const Program& program) const;

    const Shot& shot;
    Rect rect;
    Camera camera;
};

}  // namespace texwrap
