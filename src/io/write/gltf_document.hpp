#pragma once

#include <functional>
#include <map>

#include "io/common/gltf_json.hpp"
#include "io/write/plan.hpp"

namespace texwrap::writing {

using gltf::Json;

/// glTF names these things by their OpenGL constants.
enum GlCode : int {
    gl_unsigned_short = 5123,
    gl_unsigned_int = 5125,
    gl_float = 5126,
    gl_array_buffer = 34962,
    gl_element_array_buffer = 34963
};

/// A glTF file whose binary data is not yet laid out.
class GltfDocument {
public:
    struct View {
        std::size_t size = 0;
        std::function<void(Stream&)> write;
    };

    /// A bitmap or, where that has no image, the file of a picture that we cannot decode.
    struct Picture {
        ImagePtr image;
        std::string_view file;
    };

    /// Returns the item's index.
    std::size_t add(const char* list, Json item);
    std::size_t add_view(View view, Json json = Json::object());
    /// `bytes` must outlive the document.
    static View view_of(std::string_view bytes);
    /// `has_vertex_alpha` is of the triangles that will have it.
    std::size_t add_material(const Plan& plan, const PlannedMaterial& planned, bool has_vertex_alpha);

    /// Drops the items that nothing refers to, but for materials that are `spared`. It leaves all that an
    /// unknown extension might refer to.
    void prune(const std::vector<bool>& spared);

    Json root;
    /// One for each of the root's buffer views, and one for each of its images.
    std::vector<View> views;
    std::vector<Picture> pictures;

private:
    std::size_t add_once(const char* list, const Json& item);
    Json texture_info(const ImagePtr& image, const Map& map);

    std::map<std::string, std::size_t> known_;
    std::map<const Image*, std::size_t> picture_of_;
};

/// From the mesh's positions, as the plan gives them, to glTF's metres with y up.
glm::dmat4 to_gltf_axes(const Plan& plan, glm::dvec3 origin);
Json matrix_json(const glm::dmat4& matrix);

/// The mesh's glTF file with only what the wraps changed written anew. It plans the materials and bitmaps
/// that this needs. Null, with the plan unchanged, if the mesh has no original or was changed by other means.
std::shared_ptr<GltfDocument> over_original(Plan& plan);

}  // namespace texwrap::writing
