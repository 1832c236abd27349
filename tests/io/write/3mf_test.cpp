#include <bit>
#include <set>

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <zip.h>
#include <assimp/Importer.hpp>

#include <texwrap/load.hpp>
#include <texwrap/save.hpp>

#include "io/read/checks.hpp"
#include "io/write/house.hpp"
#include "support/shapes.hpp"

namespace texwrap::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A mesh that was saved as 3MF.
class Saved {
public:
    explicit Saved(const Mesh& mesh) : notices(save_mesh(mesh, scratch_ / "a.3mf")) {}

    std::string bytes() const { return read_file(scratch_ / "a.3mf"); }
    Mesh reopened() const { return decode(bytes(), "a.3mf"); }

    std::string model() const {
        const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
            zip_open((scratch_ / "a.3mf").c_str(), ZIP_CHECKCONS, nullptr), zip_discard);
        if (!archive) throw std::runtime_error("the archive is not consistent");
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
            zip_fopen(archive.get(), "3D/3dmodel.model", 0), zip_fclose);
        std::string text(1 << 20, '\0');
        text.resize(zip_fread(file.get(), text.data(), text.size()));
        return text;
    }

    /// Each object's vertices and triangles as Assimp finds them, in place.
    std::vector<Mesh> objects(unsigned steps = 0) const {
        Assimp::Importer importer;
        const aiScene* scene = importer.ReadFile(scratch_ / "a.3mf", steps);
        if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
        std::vector<Mesh> objects;
        for (const aiMesh* found : std::span(scene->mMeshes, scene->mNumMeshes)) {
            Mesh& mesh = objects.emplace_back();
            for (const aiVector3D& p : std::span(found->mVertices, found->mNumVertices)) {
                mesh.positions.emplace_back(p.x, p.y, p.z);
            }
            for (const aiFace& face : std::span(found->mFaces, found->mNumFaces)) {
                mesh.triangles.emplace_back(face.mIndices[0], face.mIndices[1], face.mIndices[2]);
            }
        }
        return objects;
    }

private:
    Scratch scratch_;

public:
    const Notices notices;
};

/// By its indices, each edge is run along exactly once in each direction.
bool is_manifold(const Mesh& mesh) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const Triangle& t : mesh.triangles) {
        for (int k = 0; k < 3; ++k) {
            if (t[k] == t[(k + 1) % 3] || !edges.emplace(t[k], t[(k + 1) % 3]).second) return false;
        }
    }
    return std::ranges::all_of(edges, [&](auto edge) { return edges.contains({edge.second, edge.first}); });
}

std::size_t count_of(const std::string& text, const std::string& piece) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text.find(piece, at)) != std::string::npos; ++at) ++count;
    return count;
}

Mesh printable(Mesh mesh) {
    mesh.unit = 0.001;
    mesh.up_axis = UpAxis::z;
    return mesh;
}

Mesh box() {
    return printable(cuboid({2, 4, 6}));
}

Mesh textured_box(const Material& material) {
    Mesh mesh = box();
    for (std::size_t at = 0; at < mesh.positions.size(); ++at)
        mesh.uvs.emplace_back(at / 8.0F, at % 3 / 4.0F);
    mesh.materials = {material};
    mesh.parts[0].material = 0;
    return mesh;
}

/// Adds a part of the box's shape.
void add_box(Mesh& mesh, const std::string& name, float scale, glm::vec3 centre) {
    const Mesh more = box();
    mesh.parts.push_back({name, static_cast<std::uint32_t>(mesh.triangles.size()), 12});
    for (const Triangle& corners : more.triangles)
        mesh.triangles.push_back(corners + Triangle(mesh.positions.size()));
    for (const glm::vec3& position : more.positions) mesh.positions.push_back(centre + scale * position);
    mesh.normals.clear();
}

TEST(Export3mf, AWrappedSolidStaysManifold) {
    for (const WrapType type : {WrapType::sphere, WrapType::cylinder, WrapType::box}) {
        // The globe spans several pieces of the archive.
        for (const Mesh& shape : {globe(128, 70), can(1, 3, 12), ring(2, 0.5F, 12, 8)}) {
            Mesh mesh = printable(wrapped(shape, {.type = type, .direction = {1, 3, 2}}));
            mesh.uvs.clear();
            mesh.materials.clear();
            finish(mesh);
            const Saved saved(mesh);
            const std::vector<Mesh> objects = saved.objects();
            ASSERT_EQ(objects.size(), 1U);
            EXPECT_TRUE(is_manifold(objects[0]));
            EXPECT_NEAR(volume(objects[0]), volume(shape), 1e-4);
            EXPECT_THAT(saved.notices, IsEmpty());
        }
    }
}

TEST(Export3mf, GroupsAndMaterialsShareTheirVertices) {
    Mesh mesh = textured_box({.texture = two_texels("a", Rgba(255), {0, 0, 0, 255})});
    // The sliver's last two corners lie at one position.
    const auto twin = std::find(mesh.positions.begin() + 1, mesh.positions.end(), mesh.positions[0]);
    mesh.triangles.emplace_back(1, 0, twin - mesh.positions.begin());
    mesh.parts = {{"ends", 0, 4, 0}, {"sides", 4, 4, -1}, {"ends", 8, 5, -1}};
    const Saved saved(mesh);
    EXPECT_EQ(count_of(saved.model(), "<object "), 1U);
    EXPECT_EQ(count_of(saved.model(), "<vertex "), 8U);
    EXPECT_EQ(count_of(saved.model(), "<triangle "), 12U);
    EXPECT_THAT(saved.notices, IsEmpty());
    const Mesh back = saved.reopened();
    EXPECT_THAT(names_of(back), ElementsAre("ends", "ends", "sides"));
    EXPECT_EQ(back.parts.back().triangle_count, 4U);
    EXPECT_EQ(volume(back), 48);
}

TEST(Export3mf, SolidsThatTouchAreComponentsAndACavityIsNot) {
    Mesh pair = box();
    add_box(pair, "neighbour", 1, {2, 0, 0});
    const Saved saved(pair);
    ASSERT_EQ(saved.objects().size(), 2U);
    for (const Mesh& object : saved.objects()) EXPECT_TRUE(is_manifold(object));
    EXPECT_EQ(count_of(saved.model(), "<item "), 1U);
    EXPECT_THAT(names_of(saved.reopened()), ElementsAre("shape", "neighbour"));

    Mesh hollow = box();
    add_box(hollow, "cavity", -0.5F, {0, 0, 0});
    const std::vector<Mesh> objects = Saved(hollow).objects();
    ASSERT_EQ(objects.size(), 1U);
    EXPECT_NEAR(volume(objects[0]), 48 - 6, 1e-9);
}

TEST(Export3mf, ClosesACrackOfRoundingAndNoWiderOne) {
    Mesh mesh = box();
    for (glm::vec3& position : mesh.positions) position.x -= 1;
    mesh.positions[0].x = 6e-17F;
    EXPECT_TRUE(is_manifold(Saved(mesh).objects().at(0)));
    EXPECT_THAT(Saved(mesh).notices, ElementsAre(HasSubstr("rounding")));
    mesh.positions[0].x = 1e-4F;
    EXPECT_EQ(count_of(Saved(mesh).model(), "<vertex "), 9U);
    EXPECT_THAT(Saved(mesh).notices, ElementsAre(HasSubstr("holes")));
}

TEST(Export3mf, StandsUprightAndFacesOutward) {
    for (const Handedness handedness : {Handedness::right, Handedness::left}) {
        for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
            Mesh mesh = box();
            for (glm::vec3& position : mesh.positions) position += glm::vec3(10, 20, 30);
            mesh.origin = {100, 200, 300};
            mesh.handedness = handedness;
            mesh.up_axis = up;
            const bool is_left = handedness == Handedness::left;
            // The front is -y. A y-up mesh's is +z, or -z if it is left-handed; a z-up one keeps its front.
            const glm::vec3 centre = up == UpAxis::y ? glm::vec3(110, is_left ? 330 : -330, 220)
                                                     : glm::vec3(is_left ? -110 : 110, 220, 330);
            const Saved saved(mesh);
            const Mesh placed = saved.objects(aiProcess_PreTransformVertices).at(0);
            EXPECT_EQ(bounds_of(placed.positions).center(), centre);
            EXPECT_NEAR(volume(placed), 48, 1e-6);
            EXPECT_THAT(saved.notices, IsEmpty());
        }
    }
    Mesh inverted = box();
    for (glm::vec3& position : inverted.positions) position = -position;
    EXPECT_NEAR(volume(Saved(inverted).objects().at(0)), 48, 1e-9);
    EXPECT_THAT(Saved(inverted).notices, ElementsAre(HasSubstr("inside out")));
}

TEST(Export3mf, KeepsItsSize) {
    Mesh mesh = box();
    for (const auto& [metres, name, length] : {std::tuple{0.0254, "inch", 2.0F},
                                               {1.0, "meter", 2.0F},
                                               {0.01F, "centimeter", 2.0F},
                                               {0.1, "millimeter", 200.0F},
                                               {0.0, "millimeter", 2.0F}}) {
        mesh.unit = metres;
        const Saved saved(mesh);
        EXPECT_HOLDS(saved.model(), std::string("unit=\"") + name + "\"");
        EXPECT_EQ(bounds_of(saved.objects(aiProcess_PreTransformVertices).at(0).positions).size().x, length);
        EXPECT_EQ(saved.notices.size(), metres == 0 ? 1U : 0U);
    }
    mesh.origin = {512345.678, 5412345.125, 0};
    EXPECT_HOLDS(Saved(mesh).model(), " 512345.678 5412345.125 0\"");
}

TEST(Export3mf, EveryCornerComesBack) {
    using Corner = std::tuple<float, float, float, float, float, std::uint32_t>;
    const auto corners_of = [](const Mesh& mesh) {
        std::multiset<std::array<Corner, 3>> faces;
        for (std::uint32_t at = 0; at < mesh.triangles.size(); ++at) {
            const int index = mesh.parts[part_of(mesh, at)].material;
            const Material material = index < 0 ? bare_material(mesh) : mesh.materials[index];
            std::array<Corner, 3> face;
            for (int k = 0; k < 3; ++k) {
                const std::uint32_t vertex = mesh.triangles[at][k];
                const glm::vec3 p = mesh.positions[vertex];
                const glm::vec2 uv = material.texture ? mesh.uvs.at(vertex) : glm::vec2(0);
                const glm::vec4 tint = mesh.colors.empty() ? glm::vec4(255) : glm::vec4(mesh.colors[vertex]);
                const Rgba color =
                    material.texture ? material.texture->at(0, 0) : Rgba(material.color * tint + 0.5F);
                face.at(k) = {p.x, p.y, p.z, uv.x, uv.y, std::bit_cast<std::uint32_t>(color)};
            }
            faces.insert(face);
        }
        return faces;
    };
    EXPECT_TRUE(rc::check([&] {
        const auto below = [](int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); };
        Mesh mesh = printable(house());
        mesh.polygons.clear();
        mesh.positions[0].x =
            std::bit_cast<float>(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
        RC_PRE(std::abs(mesh.positions[0].x) < 1000 && mesh.positions[0].x != 2);
        mesh.materials = {mesh.materials[0],
                          {.texture = two_texels("bricks", Rgba(255), {1, 2, 3, 255})},
                          {.color = {1, 0, 1, 1}},
                          {}};
        mesh.parts.clear();
        for (std::uint32_t at = 0; at < 6; ++at)
            mesh.parts.push_back({std::to_string(below(3)), at, 1, below(4)});
        if (below(2) == 0) {
            for (int at = 0; at < 12; ++at) mesh.colors.emplace_back(below(256), 255, below(2) * 255, 255);
        }
        RC_ASSERT(corners_of(Saved(mesh).reopened()) == corners_of(mesh));
    }));
}

TEST(Export3mf, TexturesHaveTheirEdgesFilterAndUpwardV) {
    Material material{
        .texture = std::make_shared<Image>(load_image(source_dir / "tests/data/bitmaps/baseline.jpg")),
        .sampling = {Edge::mirror, Edge::clamp, MagFilter::nearest, MinFilter::nearest}};
    const Saved saved(textured_box(material));
    EXPECT_HOLDS(saved.model(),
                 R"(contenttype="image/jpeg" tilestyleu="mirror" tilestylev="clamp" filter="nearest")");
    EXPECT_HOLDS(saved.model(), R"(u="0.125" v="0.75")");
    EXPECT_HOLDS(saved.bytes(), read_file(source_dir / "tests/data/bitmaps/baseline.jpg"));
    EXPECT_THAT(saved.notices, IsEmpty());
    material.sampling.min_filter = MinFilter::linear_mipmap_linear;
    EXPECT_THAT(Saved(textured_box(material)).notices, ElementsAre(HasSubstr("minification")));
}

TEST(Export3mf, TheColourAndAlphaAreWorkedIntoTheBitmap) {
    Material material{.color = {1, 0.5, 0, 1}, .texture = two_texels("a", {51, 128, 255, 255}, {0, 0, 0, 0})};
    const auto texels = [&] {
        return Saved(textured_box(material)).reopened().materials.at(0).texture->pixels;
    };
    // 21.4% of 21.6% of white's light is sRGB 61.
    EXPECT_THAT(texels(), ElementsAre(Rgba(51, 61, 0, 255),
                                      testing::AnyOf(Rgba(255, 127, 0, 255), Rgba(255, 128, 0, 255))));
    EXPECT_THAT(Saved(textured_box(material)).notices, ElementsAre(HasSubstr("transparent bitmap")));
    material.alpha_mode = AlphaMode::opaque;
    EXPECT_THAT(texels(), ElementsAre(Rgba(51, 61, 0, 255), Rgba(0, 0, 0, 255)));
    EXPECT_THAT(Saved(textured_box(material)).notices, IsEmpty());
}

TEST(Export3mf, SaysWhatItCannotHold) {
    Mesh mesh = house_in_parts();
    mesh.colors.assign(mesh.positions.size(), {255, 128, 0, 51});
    mesh.materials[0].emissive = {1, 0, 0};
    mesh.materials[0].metallic = 1;
    mesh.materials[0].maps[Slot::normal].image = mesh.materials[0].texture;
    mesh.materials[1].color.a = 0.5F;
    mesh.copyright = "me";
    const Notices notices = Saved(mesh).notices;
    for (const char* topic : {"vertex colours and a bitmap", "alpha of vertex", "emissive", "metals",
                              "normal maps", "see-through", "millimetres", "holes"}) {
        EXPECT_THAT(notices, Contains(HasSubstr(topic)));
    }
    EXPECT_THAT(notices, Not(Contains(HasSubstr("copyright"))));
    EXPECT_THAT(Saved(textured_box({})).notices, ElementsAre(HasSubstr("coordinates without a bitmap")));

    std::ranges::fill(mesh.positions, glm::vec3(1));
    EXPECT_THROW(Saved{mesh}, Error);
}

TEST(Export3mf, TextStaysText) {
    const std::string written = "a\"/><b &amp; ]]>\t\r\n茶 \xE9\x01\xEF\xBF\xBF{}";
    const std::string read = "a\"/><b &amp; ]]>\t\r\n茶 é\uFFFD\uFFFD{}";
    Mesh mesh = textured_box({.texture = two_texels("../" + written, Rgba(255), Rgba(255))});
    mesh.materials.push_back({.name = written});
    mesh.copyright = written;
    for (const std::string& second_name : {written, std::string("other")}) {
        mesh.parts = {{written, 0, 6, 1}, {second_name, 6, 6, 0}};
        const Mesh back = Saved(mesh).reopened();
        EXPECT_EQ(back.copyright, read);
        EXPECT_EQ(back.parts.at(0).name, read);
        EXPECT_EQ(back.materials.at(0).name, read);
        EXPECT_TRUE(back.materials.at(1).texture);
    }
}

TEST(Export3mf, HoldsNoTimeAndGivesTheSameBytes) {
    const Mesh mesh = wrapped(globe(256, 128), {.type = WrapType::sphere});
    const std::string bytes = Saved(mesh).bytes();
    EXPECT_TRUE(Saved(mesh).bytes() == bytes);
    EXPECT_EQ(bytes.substr(10, 4), std::string("\0\x60\x21\0", 4))
        << "the first entry dates from noon on 1 January 1980";
}

TEST(Export3mf, CancellingLeavesNoFile) {
    const Scratch scratch;
    Progress progress;
    progress.cancel();
    EXPECT_THROW(save_mesh(box(), scratch / "a.3mf", {.progress = &progress}), Cancelled);
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

}  // namespace
}  // namespace texwrap::test
