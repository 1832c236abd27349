#include "explain/shot.hpp"

#include "scene/camera.hpp"

namespace texwrap {

void Shot::show(const Scene& shown, std::span<const Layer> layers) {
    scene = shown;
    const Layer& current = layers[scene.current_index()];
    picture = current.material.texture;
    if (scene.mesh.data)
        projection = project(current.wrap, *scene.mesh.data, pose_of(scene), scene.mesh.index.get());
}

}  // namespace texwrap
