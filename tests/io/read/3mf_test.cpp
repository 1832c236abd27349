
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <texwrap/limits.hpp>
#include <texwrap/save.hpp>

#include "io/read/checks.hpp"
#include "support/zip.hpp"

namespace texwrap::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Entries = std::vector<ZipEntry>;

constexpr Rgba red{255, 0, 0, 255};
constexpr Rgba green{0, 255, 0, 255};
constexpr Rgba blue{0, 0, 255, 255};
constexpr Rgba white{255};

/// The corner of a 1 x 2 x 3 box, so of volume 1. Its first triangle lies at z = 0.
std::string tetrahedron(const std::string& attributes = R"(id="1")", const std::string& first_triangle = "",
                        const std::string& in_mesh = "") {
    return fmt::format(R"(<object {}><mesh><vertices>
<vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="2" z="0"/><vertex x="0" y="0" z="3"/>
</vertices><triangles><triangle v1="0" v2="2" v3="1" {}/>
<triangle v1="0" v2="1" v3="3"/><triangle v1="1" v2="2" v3="3"/><triangle v1="0" v2="3" v3="2"/>
</triangles>{}</mesh></object>)",
                       attributes, first_triangle, in_mesh);
}

std::string model(const std::string& resources = tetrahedron(),
                  const std::string& build = R"(<item objectid="1"/>)", const std::string& attributes = "") {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<model xmlns="{0}core/2015/02" xmlns:m="{0}material/2015/02" xmlns:p="{0}production/2015/06"
xmlns:b="{0}beamlattice/2017/02" xmlns:t="{0}trianglesets/2021/07" {1}>
<resources>{2}</resources><build>{3}</build></model>)",
                       "http://schemas.microsoft.com/3dmanufacturing/", attributes, resources, build);
}

Entries package(const std::string& root, Entries more = {}) {
    more.push_back({"_rels/.rels", R"(<Relationships>
<Relationship Target="/thumbnail.png" Type="http://schemas.openxmlformats.org/package/2006/relationships/metadata/thumbnail"/>
<Relationship Target="/3D/Main%20Part.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>)"});
    more.push_back({"3d/main part.model", root});
    return more;
}

Mesh load(const std::string& root, const Entries& more = {}, LoadLog* log = nullptr) {
    return decode(zipped(package(root, more)), "a.3mf", log);
}

std::string refusal_of(const std::string& root, const Entries& more = {}) {
    return refusal(zipped(package(root, more)), "a.3mf");
}

std::string png(const std::vector<Rgba>& row) {
    const Scratch scratch;
    save_png({static_cast<int>(row.size()), 1, row}, scratch / "a.png");
    return read_file(scratch / "a.png");
}

const Material& first_material(const Mesh& mesh) {
    return mesh.materials.at(mesh.parts.at(0).material);
}

template <class Value>
std::vector<Value> on_first_triangle(const Mesh& mesh, const std::vector<Value>& values) {
    const Triangle corners = mesh.triangles.at(0);
    return {values.at(corners.x), values.at(corners.y), values.at(corners.z)};
}

std::string texture(int id, const std::string& path, const std::string& attributes = "",
                    float last_u = 0.25F) {
    return fmt::format(R"(<m:texture2d id="{0}0" path="{1}" {2}/><m:texture2dgroup id="{0}" texid="{0}0">
<m:tex2coord u="0" v="0"/><m:tex2coord u="2" v="0.25"/><m:tex2coord u="{3}" v="1"/></m:texture2dgroup>)",
                       id, path, attributes, last_u);
}

const std::string bases = R"(<basematerials id="2"><base name="red PLA" displaycolor="#ff0000"/>
<base name="resin" displaycolor="#0000FF33"/></basematerials>)";
const std::string colors = R"(<m:colorgroup id="3"><m:color color="#FF0000"/><m:color color="#00FF0080"/>
<m:color color="#0000FFFF"/></m:colorgroup>)";

/// The first triangle has the entries 0, 1 and 2 of multi-properties.
std::string layered(const std::string& attributes, const std::array<std::string, 3>& entries) {
    return fmt::format(R"(<m:multiproperties id="9" {}><m:multi pindices="{}"/></m:multiproperties>)",
                       attributes, fmt::join(entries, R"("/><m:multi pindices=")")) +
           tetrahedron(R"(id="1")", R"(pid="9" p1="0" p2="1" p3="2")");
}

TEST(ThreeMf, ReadsEveryKindOfArchive) {
    for (const ZipStyle style : {ZipStyle{}, ZipStyle{false, false}, ZipStyle{true, true}}) {
        const Mesh mesh = decode(zipped(package(model()), style), "a.3MF");
        EXPECT_EQ(bounds_of(mesh.positions).max, glm::vec3(1, 2, 3));
        EXPECT_NEAR(volume(mesh), 1, 1e-12);
        EXPECT_EQ(mesh.up_axis, UpAxis::z);
        EXPECT_EQ(mesh.unit, 0.001);
        EXPECT_FALSE(mesh.is_unit_assumed);
        EXPECT_THAT(mesh.left_out, IsEmpty());
    }
    EXPECT_EQ(decode(zipped({{"3D\\3dmodel.model", model()}}), "a.3mf").triangles.size(), 4U);
}

TEST(ThreeMf, ReadsEverySpellingOfItsText) {
    std::string wide = "\xFF\xFE";
    for (const char letter : replaced(model(), "UTF-8", "UTF-16")) wide += {letter, '\0'};
    const std::string prefixed =
        replaced(replaced(replaced(replaced(replaced(model(), "<", "<c:"), "<c:/", "</c:"), "<c:?", "<?"),
                          "xmlns=", "xmlns:c="),
                 "\n", "\r\n");
    for (const std::string& text :
         {wide, prefixed, "\xEF\xBB\xBF" + model(), replaced(model(), "z=\"3\"", "z=' +.3E1 '"),
          replaced(model(), "z=\"3\"", "z=\"3,0\""),
          model(tetrahedron() + "<x:other xmlns:x='x'>" + tetrahedron() + "</x:other>")}) {
        EXPECT_NEAR(volume(load(text)), 1, 1e-12) << text;
    }
}

TEST(ThreeMf, KnowsEachUnitAndTheCopyright) {
    for (const auto& [name, metres] : {std::pair{"micron", 1e-6},
                                       {"millimeter", 1e-3},
                                       {"centimeter", 1e-2},
                                       {"inch", 0.0254},
                                       {"foot", 0.3048},
                                       {"meter", 1.0}}) {
        const Mesh mesh =
            load(model(tetrahedron(), R"(<item objectid="1"/>)", fmt::format("unit='{}'", name)));
        EXPECT_EQ(mesh.unit, metres);
        EXPECT_EQ(bounds_of(mesh.positions).max, glm::vec3(1, 2, 3));
    }
    EXPECT_EQ(load(replaced(model(), "<resources>",
                            "<metadata name='Copyright'>\n&#169; A &amp; B </metadata><metadata "
                            "name='Title'>T</metadata><resources>"))
                  .copyright,
              "© A & B");
}

TEST(ThreeMf, PlacesComponentsAndOnlyWhatIsBuilt) {
    // A quarter turn about z, then a mirror in x and a shift.
    const Mesh mesh = load(model(tetrahedron(R"(id="1" name="tip")") + tetrahedron(R"(id="5" name="spare")") +
                                     R"(<object id="2" name="pair"><components>
<component objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 10"/></components></object>)",
                                 R"(<item objectid="2" transform="-2 0 0 0 1 0 0 0 1 100 0 0"/>)"));
    EXPECT_EQ(bounds_of(mesh.positions).min, glm::vec3(100, 0, 10));
    EXPECT_EQ(bounds_of(mesh.positions).max, glm::vec3(104, 1, 13));
    EXPECT_NEAR(volume(mesh), 2, 1e-9);
    EXPECT_THAT(names_of(mesh), ElementsAre("tip"));
    EXPECT_THAT(names_of(load(model(tetrahedron() + tetrahedron(R"(id="7")"),
                                    R"(<item objectid="7"/><item objectid="1"/>)"))),
                ElementsAre("object 7", "object 1"));
}

TEST(ThreeMf, AModelOnAMapKeepsItsShape) {
    // Floats are half a unit apart there.
    const std::string by_vertices =
        replaced(replaced(model(), "y=\"0\"", "y=\"5412345.1\""), "y=\"2\"", "y=\"5412347.2\"");
    const std::string by_item =
        model(tetrahedron(), R"(<item objectid="1" transform="1 0 0 0 1.05 0 0 0 1 0 5412345.1 0"/>)");
    for (const std::string& text : {by_vertices, by_item}) {
        const Mesh mesh = load(text);
        EXPECT_NEAR(mesh.origin.y + bounds_of(mesh.positions).min.y, 5412345.1, 1e-6);
        EXPECT_NEAR(volume(mesh), 1.05, 1e-6);
    }
}

TEST(ThreeMf, EachModelPartHasItsOwnIdsAndUnit) {
    const Mesh mesh = load(
        model(
            R"(<object id="1"><components><component p:path="/3D/a.model" objectid="1"/></components></object>)",
            R"(<item objectid="1"/><item objectid="1" p:path="/3D/b.model"/>)", "requiredextensions='p m'"),
        {{"3D/a.model", model(bases + tetrahedron(R"(id="1" pid="2" pindex="0")"), "")},
         {"3D/b.model",
          model(replaced(bases, "red PLA", "PETG") + tetrahedron(R"(id="1" pid="2" pindex="0")"),
                R"(<item objectid="1"/>)", "unit='centimeter'")}});
    EXPECT_NEAR(volume(mesh), 1001, 1e-9);
    EXPECT_EQ(first_material(mesh).name, "red PLA");
    EXPECT_EQ(mesh.materials.at(mesh.parts.at(1).material).name, "PETG");
}

TEST(ThreeMf, TakesNamesAndDropsModifiersOfEachSlicer) {
    const Mesh bambu =
        load(model(tetrahedron() + tetrahedron(R"(id="2")") + R"(<object id="3"><components>
<component objectid="1"/><component objectid="2"/><component objectid="2"/></components></object>)",
                   R"(<item objectid="3"/>)"),
             {{"Metadata/model_settings.config", R"(<config><object id="3"><metadata key="name" value="mug"/>
<part id="1" subtype="normal_part"><metadata key="name" value="cup"/></part><part id="2" subtype="negative_part"/>
<part id="2" subtype="normal_part"><metadata key="name" value="handle"/></part></object>
<plate><model_instance><metadata key="name" value="plate"/></model_instance></plate></config>)"}});
    EXPECT_THAT(names_of(bambu), ElementsAre("cup", "handle"));
    EXPECT_EQ(bambu.triangles.size(), 8U);

    const Mesh prusa = load(model(), {{"Metadata/Slic3r_PE_model.config", R"(<config><object id="1">
<metadata type="object" key="name" value="mug"/>
<volume firstid="0" lastid="0"><metadata key="name" value="mug.stl"/><metadata key="volume_type" value="ModelPart"/></volume>
<volume firstid="1" lastid="3"><metadata key="volume_type" value="SupportBlocker"/></volume></object></config>)"}});
    EXPECT_THAT(names_of(prusa), ElementsAre("mug"));
    EXPECT_EQ(area(prusa), 1);

    const Mesh cura = load(model(
        tetrahedron() +
            replaced(
                tetrahedron(R"(id="2")"), "<mesh>",
                R"(<metadatagroup><metadata name="cura:anti_overhang_mesh">True</metadata></metadatagroup><mesh>)"),
        R"(<item objectid="1"/><item objectid="2"/>)"));
    EXPECT_EQ(cura.triangles.size(), 4U);
    for (const Mesh* mesh : {&bambu, &prusa, &cura})
        EXPECT_THAT(mesh->left_out, Contains(HasSubstr("modifiers")));
}

TEST(ThreeMf, TriangleSetsNameParts) {
    const Mesh mesh = load(model(tetrahedron(R"(id="1" name="rest")", "", R"(<t:trianglesets>
<t:triangleset name="walls"><t:refrange startindex="2" endindex="3"/></t:triangleset>
<t:triangleset name="floor"><t:ref index="0"/></t:triangleset></t:trianglesets>)")));
    EXPECT_THAT(names_of(mesh), ElementsAre("floor", "rest", "walls"));
    EXPECT_EQ(mesh.parts.at(2).triangle_count, 2U);
}

TEST(ThreeMf, ATriangleOverridesItsObjectsBaseMaterial) {
    const Mesh mesh = load(model(bases + tetrahedron(R"(id="1" pid="2" pindex="0")", R"(p1="1")")));
    ASSERT_EQ(mesh.parts.size(), 2U);
    EXPECT_EQ(first_material(mesh).color, glm::vec4(0, 0, 1, 0.2F));
    EXPECT_EQ(mesh.materials.at(mesh.parts[1].material).color, glm::vec4(1, 0, 0, 1));
    EXPECT_EQ(mesh.parts[1].triangle_count, 3U);
}

TEST(ThreeMf, MaterialsThatChangeFaceByFaceStayWithTheirFaces) {
    const std::string pair = R"(<triangle v1="0" v2="2" v3="1" p1="1"/><triangle v1="0" v2="1" v3="3"/>)";
    const Mesh mesh = load(model(bases + replaced(tetrahedron(R"(id="1" pid="2" pindex="0")", R"(p1="1")"),
                                                  "<triangles>", "<triangles>" + repeated(pair, 300))));
    ASSERT_EQ(mesh.parts.size(), 2U);
    for (std::uint32_t at = 0; at < mesh.triangles.size(); ++at) {
        const bool is_floor = area_vector(mesh, mesh.triangles[at]).z < 0;
        EXPECT_EQ(mesh.materials[mesh.parts[part_of(mesh, at)].material].name,
                  is_floor ? "resin" : "red PLA");
    }
}

TEST(ThreeMf, ColourGroupsColourCornersOpaquely) {
    const Mesh mesh =
        load(model(colors + tetrahedron(R"(id="1" pid="3" pindex="0")", R"(p1="2" p2="0" p3="1")")));
    EXPECT_THAT(on_first_triangle(mesh, mesh.colors), ElementsAre(blue, red, green));
    EXPECT_EQ(mesh.colors.at(mesh.triangles[1].x), red);

    const Mesh body = load(model(R"(<m:colorgroup id="3"><m:color color="#FF330000"/></m:colorgroup>)" +
                                 tetrahedron(R"(id="1" pid="3" pindex="0")")));
    EXPECT_THAT(body.colors, IsEmpty());
    EXPECT_EQ(first_material(body).color, glm::vec4(1, 0.2F, 0, 1));
}

TEST(ThreeMf, TexturesKeepTheirCoordinatesEdgesAndFilter) {
    const auto textured = [](const std::string& attributes) {
        return model(texture(4, "/3D/a%20b.png", attributes) +
                     tetrahedron(R"(id="1")", R"(pid="4" p1="0" p2="1" p3="2")"));
    };
    const Entries files{{"3D/a b.png", png({red, {0, 0, 255, 0}})}};
    const Mesh mesh = load(textured(""), files);
    EXPECT_THAT(on_first_triangle(mesh, mesh.uvs),
                ElementsAre(glm::vec2(0, 1), glm::vec2(2, 0.75), glm::vec2(0.25, 0)));
    EXPECT_EQ(first_material(mesh).texture->at(0, 0), red);
    EXPECT_EQ(first_material(mesh).alpha_mode, AlphaMode::opaque);
    EXPECT_EQ(first_material(mesh).sampling, Sampling());
    EXPECT_EQ(first_material(load(textured("tilestyleu='mirror' tilestylev='clamp' filter='nearest'"), files))
                  .sampling,
              (Sampling{Edge::mirror, Edge::clamp, MagFilter::nearest, MinFilter::nearest}));
    EXPECT_EQ(
        first_material(load(textured("tilestyleu='none' tilestylev='wrap' filter='linear'"), files)).sampling,
        (Sampling{Edge::clamp, Edge::repeat, MagFilter::linear, MinFilter::linear}));

    LoadLog log;
    load(textured(""), {}, &log);
    load(textured(""), {{"3D/a b.png", "no picture"}}, &log);
    EXPECT_THAT(log.notices, ElementsAre(HasSubstr("was not found"), HasSubstr("was left out")));
}

TEST(ThreeMf, CompositesMixTheirMaterialsLight) {
    const Mesh mesh = load(model(bases + R"(<m:compositematerials id="5" matid="2" matindices="1 0">
<m:composite values="0.1 0.3"/></m:compositematerials>)" +
                                 tetrahedron(R"(id="1" pid="5" pindex="0")")));
    // 75% and 25% of white's light, in sRGB.
    EXPECT_NEAR(first_material(mesh).color.r, 0.8808, 1e-3);
    EXPECT_NEAR(first_material(mesh).color.b, 0.5371, 1e-3);
    EXPECT_THAT(mesh.left_out, ElementsAre(HasSubstr("mixed materials")));
}

TEST(ThreeMf, LayersAreBlendedInLinearLight) {
    // An alpha of 128 leaves 49.8% and 50.2% of white's light.
    const Rgba half_green{187, 188, 0, 255};
    const Mesh painted = load(model(bases + colors + layered("pids='2 3'", {"0", "0 1", "0 2"})));
    EXPECT_THAT(on_first_triangle(painted, painted.colors), ElementsAre(red, half_green, blue));

    const Entries files{{"a.png", png({white, {0, 255, 0, 128}, {9, 9, 9, 0}})},
                        {"b.png", png({blue, {9, 9, 9, 0}, {9, 9, 9, 0}})}};
    const std::array<std::string, 3> entries{"0 0 0", "0 1 1", "0 2 2"};
    const auto decal = [&](const std::string& upper) {
        return load(model(bases + texture(4, "/a.png") + upper + layered("pids='2 4 5'", entries)), files);
    };
    EXPECT_THAT(first_material(decal(texture(5, "/b.png"))).texture->pixels,
                ElementsAre(blue, half_green, red));
    EXPECT_THAT(decal(texture(5, "/b.png")).left_out, IsEmpty());
    const Mesh shifted = decal(texture(5, "/b.png", "", 0.5F));
    EXPECT_THAT(first_material(shifted).texture->pixels, ElementsAre(blue, red, red));
    EXPECT_THAT(shifted.left_out, ElementsAre(HasSubstr("texture layers")));
    EXPECT_THAT(first_material(load(model(bases + texture(4, "/a.png", "tilestyleu='none'") +
                                          layered("pids='2 4'", entries)),
                                    files))
                    .texture->pixels,
                ElementsAre(red, half_green, red));

    const Mesh tinted = load(model(colors + texture(4, "/a.png") +
                                   layered("pids='3 4' blendmethods='multiply'", {"0 0", "1 1", "2 2"})),
                             files);
    EXPECT_THAT(on_first_triangle(tinted, tinted.colors), ElementsAre(red, green, blue));
    EXPECT_EQ(first_material(tinted).texture->at(0, 0), white);
}

TEST(ThreeMf, SaysWhatItLeavesOutAndRefusesWhatItMayNot) {
    const std::string resources =
        R"(<m:pbmetallicdisplayproperties id="8"><undeclared:pbmetallic/></m:pbmetallicdisplayproperties>)" +
        tetrahedron(R"(id="1")", "paint_color='4'", "<b:beamlattice><b:beams/></b:beamlattice>");
    EXPECT_THAT(load(model(resources)).left_out,
                ElementsAre(HasSubstr("metallic"), HasSubstr("painted"), "beam lattices"));
    const std::string item = R"(<item objectid="1"/>)";
    EXPECT_HOLDS(refusal_of(model(resources, item, "requiredextensions='p b'")),
                 "requires the 3MF extension for beam lattices");
    EXPECT_HOLDS(refusal_of(model(resources, item, "xmlns:q='urn:new' requiredextensions='q'")),
                 "extension \"urn:new\"");
}

TEST(ThreeMf, AFaceWhosePropertyIsMissingGoesWithout) {
    const std::string resources = bases + replaced(texture(4, "/a.png"), "texid=\"40\"", "texid=\"41\"");
    for (const char* property : {"p1='2'", "pid='6' p1='0'", "pid='4' p1='0'"}) {
        LoadLog log;
        const Mesh mesh =
            load(model(resources + tetrahedron(R"(id="1" pid="2" pindex="0")", property)), {}, &log);
        EXPECT_EQ(mesh.parts.at(0).material, -1);
        EXPECT_EQ(mesh.parts.at(1).triangle_count, 3U);
        EXPECT_THAT(log.notices, ElementsAre(HasSubstr("that it lacks")));
    }
}

TEST(ThreeMf, AFaultIsNamed) {
    const std::string sound = model(bases + tetrahedron(R"(id="1" pid="2" pindex="0")"));
    const std::vector<std::array<std::string, 3>> changes_and_causes{
        {"v3=\"1\"", "v3=\"4\"",
         "a.3mf: \"/3D/Main%20Part.model\", line 7: a triangle uses the vertex index 4, but its object has "
         "4"},
        {"v3=\"1\"", "v3=\"-1\"", "expected an index for v3 of <triangle>, found \"-1\""},
        {"z=\"3\"", "z=\"3mm\"", "line 6: expected a number for z"},
        {"z=\"3\"", "", "<vertex> lacks its z"},
        {"#ff0000", "red", "expected a colour"},
        {"objectid=\"1\"", "objectid=\"8\"", "the object 8 is placed"},
        {"objectid=\"1\"", "objectid=\"1\" p:path=\"/../b.model\"", "the archive lacks \"/../b.model\""},
        {"objectid=\"1\"", "objectid=\"1\" transform=\"1 0 0\"", "3 numbers, not 12"},
        {"<item objectid=\"1\"/>", "", "lists no object"},
        {"</resources>", "<object id=\"1\"/></resources>", "two resources have the id 1"},
        {"</mesh>", "</mesh><components><component objectid=\"1\"/></components>", "hold themselves"},
        {"</mesh>", "</hull>", "the XML is damaged: mismatched tag"},
        {"</model>", "", "the XML is cut off"},
        {"<model ", "<model unit='furlong' ", "\"furlong\" is no unit"},
        {"<model ", "<!DOCTYPE model [<!ENTITY a 'b'>]><model ", "DOCTYPE"},
        {"<build>", repeated("<a>", 300), "limit of 256 levels"},
        {"<build>", "<a b='" + std::string(20 << 20, 'c'), "a tag is past the limit"}};
    for (const auto& [from, to, cause] : changes_and_causes)
        EXPECT_HOLDS(refusal_of(replaced(sound, from, to)), cause);
    EXPECT_HOLDS(refusal("solid a", "a.3mf"), "not a ZIP archive");
    EXPECT_HOLDS(refusal(zipped({{"word/document.xml", "<a/>"}}), "a.3mf"), "no 3MF model");
    EXPECT_HOLDS(refusal_of(model("", ""), {{"Metadata/plate_1.gcode", "G28"}}),
                 "a sliced print and no mesh");
}

TEST(ThreeMf, NoCutOrChangedByteGivesAnotherShape) {
    for (const ZipStyle style : {ZipStyle{}, ZipStyle{false, true}}) {
        const std::string file = zipped({{"3D/3dmodel.model", model()}}, style);
        for (std::size_t size = 2; size < file.size(); ++size) {
            EXPECT_HOLDS(refusal(file.substr(0, size), "a.3mf"), "a.3mf: it is cut off") << size;
        }
        for (std::size_t at = 0; at < file.size(); ++at) {
            std::string changed = file;
            changed[at] ^= 1;
            if (refusal(changed, "a.3mf").empty()) {
                EXPECT_NEAR(volume(decode(changed, "a.3mf")), 1, 1e-12) << at;
            }
        }
    }
}

TEST(ThreeMf, TheLimitCoversWhatTheArchiveUnpacksTo) {
    const std::uint64_t half = limits::unpacked_bytes / 2;
    EXPECT_HOLDS(refusal_of(model(), {{"a", "", half}, {"b", "", half}}),
                 "limit of 2147483648 unpacked bytes");
    EXPECT_HOLDS(refusal(zipped(package(model(), {{"a", "", UINT64_MAX - 9}}), {.is_zip64 = true}), "a.3mf"),
                 "unpacked bytes");
    // The text goes wrong only past the size that is stated, so unpacking further would give another error.
    const std::string padded = model() + std::string(4 << 20, ' ');
    EXPECT_HOLDS(refusal(zipped({{"3D/3dmodel.model", padded + "<>" + padded, padded.size()}}), "a.3mf"),
                 "does not unpack to the size and checksum");
    EXPECT_HOLDS(refusal(zipped({{"3D/3dmodel.model", padded, half}}), "a.3mf"),
                 "does not unpack to the size and checksum");
}

TEST(ThreeMf, ComponentsAreCountedBeforeTheyArePlaced) {
    const auto nested = [](int levels, int copies) {
        std::string resources = tetrahedron();
        for (int id = 1; id <= levels; ++id) {
            resources += fmt::format("<object id='{}'><components>{}</components></object>", id + 1,
                                     repeated(fmt::format("<component objectid='{}'/>", id), copies));
        }
        return model(resources, fmt::format("<item objectid='{}'/>", levels + 1));
    };
    EXPECT_EQ(load(nested(5, 2)).triangles.size(), 4U * 32);
    EXPECT_HOLDS(refusal_of(nested(60, 2)), "past the limit of 2000000");
    EXPECT_HOLDS(refusal_of(nested(5000, 1)), "256 levels");
}

TEST(ThreeMf, TheConsortiumsSamplesLoad) {
    const char* folder = std::getenv("TEXWRAP_MODELS");
    if (folder == nullptr) GTEST_SKIP() << "TEXWRAP_MODELS is not set";
    const auto sample = [&](const std::string& name) {
        LoadLog log;
        Mesh mesh = load_mesh(std::filesystem::path(folder) / "3mf" / name, &log);
        EXPECT_EQ(broken_promise(mesh), "");
        EXPECT_THAT(log.notices, IsEmpty());
        EXPECT_HOLDS(mesh.copyright, "3MF Consortium");
        return mesh;
    };
    EXPECT_NEAR(volume(sample("box.3mf")), 10 * 20 * 30, 1e-6);
    EXPECT_THAT(names_of(sample("box_prod.3mf")), ElementsAre("box"));
    // As lib3mf counts them.
    const Mesh gears = sample("cube_gears.3mf");
    EXPECT_EQ(gears.triangles.size(), 25692U);
    EXPECT_EQ(gears.parts.size(), 17U);
    const Mesh pyramid = sample("pyramid_vertexcolor.3mf");
    EXPECT_THAT(on_first_triangle(pyramid, pyramid.colors), ElementsAre(red, blue, green));
    EXPECT_THAT(sample("sphere_logo.3mf").materials,
                Contains(testing::Field(&Material::texture, testing::NotNull())));
}

}  // namespace
}  // namespace texwrap::test
