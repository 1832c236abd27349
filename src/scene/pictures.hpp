#pragma once

#include <texwrap/scene.hpp>

namespace texwrap {

/// How a bitmap is changed before it is used.
struct Treatment {
    Rows rows = Rows::upright;
    Channels channels = Channels::rgba;
    Resize resize = Resize::none;
    /// As gloss needs to become roughness, and DirectX's normals OpenGL's.
    bool inverts_green = false;

    bool operator==(const Treatment&) const = default;
};

/// The picture with the row at v = 0 on top. It is the same object where nothing changes.
ImagePtr treated(const ImagePtr& image, const Treatment& treatment);

/// Turns a scene's wraps into layers. It remembers the pictures of the last call, so that equal wraps give
/// equal layers and no picture is treated twice.
class LayerMaker {
public:
    /// A wrap with no bitmap gets the test grid, unless `grid_stands_in` is false or the mesh's own look is
    /// meant.
    std::vector<Layer> layers_of(const Scene& scene, bool grid_stands_in = true);

private:
    struct Entry {
        ImagePtr original;
        Treatment treatment;
        ImagePtr picture;
    };
    std::vector<Entry> entries_;
};

/// The bitmap that the wrap shows, before treatment. Null where the mesh's own materials or a plain colour
/// show.
ImagePtr bitmap_shown(const Scene& scene, const SceneWrap& wrap);

/// The wrap's roughness or metallic factor: the user's, or 1 beside a map, or the material's.
float factor_of(const SceneWrap& wrap, Slot slot);

}  // namespace texwrap
