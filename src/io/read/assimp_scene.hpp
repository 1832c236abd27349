#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/read/guard.hpp"
#include "io/read/nodes.hpp"

namespace texwrap::read {

/// What we keep of an Assimp scene, in a form that can leave the guarded process. Its indices are unchecked.
struct AssimpScene {
    /// Its faces come from add_face, and every corner may have a vertex of its own.
    struct Object : Mesh {
        std::uint32_t material = 0;

        void fields(Parcel& parcel) {
            parcel(positions, normals, uvs, colors, triangles, polygons, material);
        }
    };

    struct Frame : Node {
        void fields(Parcel& parcel) { parcel(name, transform, geometries, children); }
    };

    struct Texture {
        /// Empty for the colour and the opacity.
        std::optional<Slot> slot;
        bool is_opacity = false;
        std::string path;
        /// Into `embedded`, or no_index.
        std::uint32_t embedded = no_index;

        void fields(Parcel& parcel) { parcel(slot, is_opacity, path, embedded); }
    };

    struct ImportedMaterial : Material {
        std::vector<Texture> textures;

        void fields(Parcel& parcel) {
            parcel(name, color, sampling, specular, emissive, shininess, textures);
        }
    };

    std::vector<Object> objects;
    /// The first is the root.
    std::vector<Frame> frames;
    std::vector<ImportedMaterial> materials;
    /// Bitmap files.
    std::vector<std::string> embedded;
    std::vector<std::string> left_out;
    UpAxis up_axis = UpAxis::y;
    /// As Mesh::unit.
    double unit = 0;

    void fields(Parcel& parcel) { parcel(objects, frames, materials, embedded, left_out, up_axis, unit); }
};

/// Throws Error with Assimp's reason. On a damaged file it may also abort, crash or never return.
AssimpScene import_with_assimp(std::string_view content, const std::string& extension);

}  // namespace texwrap::read
