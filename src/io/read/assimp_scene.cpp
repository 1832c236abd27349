#include "io/read/assimp_scene.hpp"

#include <cmath>

#include <assimp/config.h>
#include <assimp/scene.h>
#include <fast_float/fast_float.h>
#include <fmt/core.h>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>

#include "core/lists.hpp"

namespace texwrap::read {
namespace {

/// We find a file's companions ourselves, so Assimp may open none.
class NoFiles : public Assimp::IOSystem {
    bool Exists(const char* /*file*/) const override { return false; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* /*file*/, const char* /*mode*/) override { return nullptr; }
    void Close(Assimp::IOStream* /*file*/) override {}
};

template <class Value>
Value property(const aiMaterial& material, const char* key, unsigned type, unsigned index, Value value) {
    material.Get(key, type, index, value);
    return value;
}

glm::vec3 color_of(const aiMaterial& material, const char* key, unsigned type, unsigned index, float gray) {
    const aiColor3D color = property(material, key, type, index, aiColor3D(gray));
    return {color.r, color.g, color.b};
}

Edge edge_of(int mode) {
    if (mode == aiTextureMapMode_Mirror) return Edge::mirror;
    return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? Edge::clamp : Edge::repeat;
}

aiTextureType main_texture(const aiMaterial& material) {
    return material.GetTextureCount(aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE
                                                               : aiTextureType_BASE_COLOR;
}

AssimpScene::ImportedMaterial convert(const aiMaterial& from, const aiScene& scene) {
    AssimpScene::ImportedMaterial material;
    material.name = property(from, AI_MATKEY_NAME, aiString()).C_Str();
    const aiTextureType main = main_texture(from);
    // In these formats a texture takes the colour's place. Exporters disagree on whether 0 is clear or
    // opaque.
    const float opacity = property(from, AI_MATKEY_OPACITY, 1.0F);
    material.color = {
        from.GetTextureCount(main) > 0 ? glm::vec3(1) : color_of(from, AI_MATKEY_COLOR_DIFFUSE, 1),
        opacity > 0 ? opacity : 1};
    material.specular = color_of(from, AI_MATKEY_COLOR_SPECULAR, 0);
    material.emissive = color_of(from, AI_MATKEY_COLOR_EMISSIVE, 0);
    material.shininess = property(from, AI_MATKEY_SHININESS, 0.0F);
    material.sampling.edge_u = edge_of(property(from, AI_MATKEY_MAPPINGMODE_U(main, 0), 0));
    material.sampling.edge_v = edge_of(property(from, AI_MATKEY_MAPPINGMODE_V(main, 0), 0));
    const std::pair<aiTextureType, std::optional<Slot>> kinds[] = {
        {main, std::nullopt},
        {aiTextureType_OPACITY, std::nullopt},
        {aiTextureType_NORMALS, Slot::normal},
        {aiTextureType_DIFFUSE_ROUGHNESS, Slot::roughness},
        {aiTextureType_METALNESS, Slot::metallic},
        {aiTextureType_AMBIENT_OCCLUSION, Slot::occlusion},
        {aiTextureType_EMISSIVE, Slot::emissive},
        {aiTextureType_SPECULAR, Slot::specular},
        {aiTextureType_HEIGHT, Slot::bump}};
    for (const auto& [type, slot] : kinds) {
        aiString path;
        if (from.GetTexture(type, 0, &path) != AI_SUCCESS) continue;
        const aiTexture* const inside = scene.GetEmbeddedTexture(path.C_Str());
        const std::uint32_t index =
            std::find(scene.mTextures, scene.mTextures + scene.mNumTextures, inside) - scene.mTextures;
        const bool is_file = inside != nullptr && inside->mHeight == 0 && inside->mWidth > 0;
        material.textures.push_back({slot, type == aiTextureType_OPACITY,
                                     is_file ? inside->mFilename.C_Str() : path.C_Str(),
                                     is_file ? index : no_index});
    }
    return material;
}

/// The set that the main texture uses, moved as that texture asks.
std::vector<glm::vec2> uvs_of(const aiMesh& mesh, const aiMaterial& material) {
    const aiTextureType main = main_texture(material);
    unsigned set = property(material, AI_MATKEY_UVWSRC(main, 0), 0);
    if (!mesh.HasTextureCoords(set)) set = 0;
    if (!mesh.HasTextureCoords(set)) return {};
    const aiUVTransform move = property(material, AI_MATKEY_UVTRANSFORM(main, 0), aiUVTransform());
    std::vector<glm::vec2> uvs;
    for (const aiVector3D& stored : std::span(mesh.mTextureCoords[set], mesh.mNumVertices)) {
        glm::vec2 uv(stored.x, stored.y);
        if (move.mRotation != 0) {
            const float cosine = std::cos(move.mRotation);
            const float sine = std::sin(move.mRotation);
            uv = glm::mat2(cosine, sine, -sine, cosine) * (uv - 0.5F) + 0.5F;
        }
        uvs.emplace_back(uv.x * move.mScaling.x + move.mTranslation.x,
                         1 - (uv.y * move.mScaling.y + move.mTranslation.y));
    }
    return uvs;
}

AssimpScene::Object convert(const aiMesh& from, const aiScene& scene) {
    AssimpScene::Object object;
    object.material = from.mMaterialIndex;
    if (object.material < scene.mNumMaterials) object.uvs = uvs_of(from, *scene.mMaterials[object.material]);
    for (unsigned at = 0; at < from.mNumVertices; ++at) {
        object.positions.emplace_back(from.mVertices[at].x, from.mVertices[at].y, from.mVertices[at].z);
        if (from.HasNormals()) {
            object.normals.emplace_back(from.mNormals[at].x, from.mNormals[at].y, from.mNormals[at].z);
        }
        if (from.HasVertexColors(0)) {
            const aiColor4D& color = from.mColors[0][at];
            object.colors.push_back(to_rgba({color.r, color.g, color.b, color.a}));
        }
    }
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
        add_face(object, {face.mIndices, face.mNumIndices});
    }
    return object;
}

std::vector<AssimpScene::Frame> frames_of(const aiScene& scene) {
    std::vector<const aiNode*> nodes{scene.mRootNode};
    std::vector<AssimpScene::Frame> frames;
    while (frames.size() < nodes.size()) {
        const aiNode& node = *nodes[frames.size()];
        AssimpScene::Frame& frame = frames.emplace_back();
        // Names that start thus are Assimp's own.
        if (node.mName.data[0] != '$' && node.mName.data[0] != '<') frame.name = node.mName.C_Str();
        for (int cell = 0; cell < 16; ++cell) {
            frame.transform[cell % 4][cell / 4] = node.mTransformation[cell / 4][cell % 4];
        }
        frame.geometries.assign(node.mMeshes, node.mMeshes + node.mNumMeshes);
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            frame.children.push_back(nodes.size());
            nodes.push_back(child);
        }
    }
    return frames;
}

/// In metres, or 0. FBX counts in centimetres, and 3DS does not say.
double unit_of(const aiScene& scene, const std::string& extension, const glm::dmat4& root) {
    double unit = extension == ".dae" ? glm::length(root[0]) : 0;
    if (extension == ".fbx" && scene.mMetaData != nullptr) {
        // Its type depends on Assimp's version.
        if (float single = 0; scene.mMetaData->Get("UnitScaleFactor", single)) unit = single;
        scene.mMetaData->Get("UnitScaleFactor", unit);
        unit /= 100;
    }
    if (!(unit > 1e-15 && unit < 1e20)) return 0;
    // It has been through a float, which misses an inch's 0.0254.
    const std::string digits = fmt::format("{:.7g}", unit);
    fast_float::from_chars(digits.data(), digits.data() + digits.size(), unit);
    return unit;
}

/// Assimp's root turns a z-up scene to y-up, and scales COLLADA to metres. We keep the file's own numbers.
UpAxis undo_conversion(const aiScene& scene, const std::string& extension, glm::dmat4& root) {
    const bool turned = root[2].y > 0 && root[1].z == -root[2].y && root[0].x == root[2].y;
    if (turned) root = glm::dmat4(glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0)) * root;
    if (const double unit = glm::length(root[0]); extension == ".dae" && unit > 0) {
        for (int column = 0; column < 3; ++column) root[column] /= unit;
    }
    std::int32_t stated = 1;
    if (scene.mMetaData != nullptr) scene.mMetaData->Get("UpAxis", stated);
    return turned || stated == 2 ? UpAxis::z : UpAxis::y;
}

}  // namespace

AssimpScene import_with_assimp(std::string_view content, const std::string& extension) {
    Assimp::Importer importer;
    importer.SetIOHandler(new NoFiles);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const aiScene* const scene =
        importer.ReadFileFromMemory(content.data(), content.size(), 0, extension.c_str() + 1);
    if (scene == nullptr) throw Error(importer.GetErrorString());

    AssimpScene result;
    if (scene->HasAnimations()) add_once(result.left_out, "animation");
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        result.objects.push_back(convert(*mesh, *scene));
        if (mesh->HasBones()) add_once(result.left_out, "skins");
        if (mesh->mNumAnimMeshes > 0) add_once(result.left_out, "morph targets");
        if (mesh->GetNumUVChannels() > 1) add_once(result.left_out, "further texture coordinates");
        if ((mesh->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE)) != 0) {
            add_once(result.left_out, "lines and points");
        }
    }
    for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
        result.materials.push_back(convert(*material, *scene));
    }
    for (const aiTexture* texture : std::span(scene->mTextures, scene->mNumTextures)) {
        result.embedded.emplace_back(reinterpret_cast<const char*>(texture->pcData),
                                     texture->mHeight == 0 ? texture->mWidth : 0);
    }
    result.frames = frames_of(*scene);
    result.unit = unit_of(*scene, extension, result.frames[0].transform);
    result.up_axis = undo_conversion(*scene, extension, result.frames[0].transform);
    return result;
}

}  // namespace texwrap::read
