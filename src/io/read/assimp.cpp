// FBX, COLLADA and 3DS, which Assimp reads in a guarded process.

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "io/read/assimp_scene.hpp"
#include "io/read/companions.hpp"
#include "io/read/mesh_formats.hpp"
#include "io/read/origin.hpp"
#include "io/read/phong.hpp"
#include "mesh/weld.hpp"

namespace texwrap::read {
namespace {

/// Points the corners that share a position at one vertex, so that those alike in all else become one.
Faces share_vertices(Mesh mesh) {
    Faces faces{std::move(mesh)};
    const std::vector<std::uint32_t> first = first_equal_points(faces.mesh.positions);
    faces.uv_corners = faces.normal_corners = faces.color_corners = faces.mesh.triangles;
    const auto shared = [&](std::uint32_t vertex) { return vertex < first.size() ? first[vertex] : vertex; };
    for (Triangle& corners : faces.mesh.triangles) {
        corners = {shared(corners.x), shared(corners.y), shared(corners.z)};
    }
    return faces;
}

std::vector<Material> load_materials(const AssimpScene& scene, Source& source) {
    Companions companions(source);
    std::map<std::pair<std::uint32_t, Profile>, ImagePtr> decoded;
    const auto load = [&](const AssimpScene::Texture& texture) {
        const Profile profile = texture.slot ? profile_for(*texture.slot) : Profile::apply;
        if (texture.embedded >= scene.embedded.size()) return companions.texture(texture.path, {}, profile);
        const auto [entry, is_new] = decoded.try_emplace({texture.embedded, profile});
        if (is_new) {
            entry->second = companions.embedded_texture(as_bytes(scene.embedded[texture.embedded]),
                                                        texture.path, profile);
        }
        return entry->second;
    };
    PhongMaterials phong;
    std::vector<Material> materials;
    for (const AssimpScene::ImportedMaterial& imported : scene.materials) {
        Material& material = materials.emplace_back(imported);
        ImagePtr opacity;
        for (const AssimpScene::Texture& texture : imported.textures) {
            if (!texture.slot) {
                (texture.is_opacity ? opacity : material.texture) = load(texture);
                continue;
            }
            material.maps[*texture.slot] = {load(texture), material.sampling};
            if (!material.maps[*texture.slot].image) drop_map(material, *texture.slot);
        }
        phong.convert(material, opacity);
    }
    return materials;
}

/// Assimp makes one up where the file has none.
bool is_own_material(const Material& material) {
    return material.name != "DefaultMaterial" && material.name != "%%%DEFAULT";
}

}  // namespace

void serve_assimp(Parcel& request, Parcel& answer) {
    std::string_view content;
    std::string extension;
    request(content);
    request(extension);
    AssimpScene scene = import_with_assimp(content, extension);
    answer(scene);
}

Mesh read_with_assimp(Source& source) {
    source.decode_text();
    const auto pack = [&](Parcel& request) {
        std::string_view content = source.content();
        std::string extension = lower_extension(source.path());
        request(content);
        request(extension);
    };
    AssimpScene scene;
    run_guarded(source, Guarded::assimp, source.content().size(), pack,
                [&](Parcel& answer) { answer(scene); });
    source.advance(source.content().size());
    Mesh whole{.materials = load_materials(scene, source),
               .up_axis = scene.up_axis,
               .left_out = scene.left_out,
               .unit = scene.unit};
    NodeGraph graph{{scene.frames.begin(), scene.frames.end()}};
    for (AssimpScene::Object& object : scene.objects) {
        const bool has_material =
            object.material < whole.materials.size() && is_own_material(whole.materials[object.material]);
        start_part(object, 0, {}, has_material ? static_cast<int>(object.material) : -1);
        graph.geometries.push_back({build_mesh(share_vertices(std::move(object)), source)});
    }
    const bool has_far_vertices = std::ranges::any_of(graph.geometries, [](const Geometry& geometry) {
        return origin_for(geometry.mesh) != glm::dvec3(0);
    });
    place_instances(std::move(graph), 0, whole, source);
    // From there on a float can miss by a thousandth of a unit.
    if (has_far_vertices && glm::length(whole.origin) > 8 * far_coordinate) {
        source.notice(
            "its vertices lie far from the origin, and this format is read to only 7 digits, which may "
            "have bent its shape; OBJ and PLY keep every digit");
    }
    return whole;
}

}  // namespace texwrap::read
