#include <bit>

#include "io/read/checks.hpp"

namespace texwrap::test {
namespace {

std::string collada_in(const std::string& unit_element) {
    return R"(<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
        <asset>)" +
           unit_element + R"(<up_axis>Z_UP</up_axis></asset>
        <library_geometries><geometry id="g"><mesh><source id="p">
        <float_array id="a" count="9">0 0 0 10 0 0 0 0 30</float_array><technique_common>
        <accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
        <param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
        </mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">
        <node><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
}

TEST(Units, ColladaStatesItsOwnAndKeepsItsNumbers) {
    for (const auto& [element, metres] : {std::pair{R"(<unit meter="0.0254"/>)", 0.0254},
                                          {R"(<unit meter="0.1"/>)", 0.1},
                                          {R"(<unit meter="0.000001"/>)", 1e-6},
                                          {"", 1.0}}) {
        const Mesh mesh = decode(collada_in(element), "a.dae");
        EXPECT_EQ(mesh.unit, metres);
        EXPECT_FALSE(mesh.is_unit_assumed);
        EXPECT_FLOAT_EQ(bounds_of(mesh.positions).max.z, 30);
    }
}

TEST(Units, FbxCountsInCentimetres) {
    std::string file = read_file(source_dir / "tests/data/meshes/pyramid.fbx");
    const auto bytes_of = [](double number) {
        const auto bytes = std::bit_cast<std::array<char, 8>>(number);
        return std::string(bytes.begin(), bytes.end());
    };
    const std::size_t place = file.find(bytes_of(100), file.find("UnitScaleFactor"));
    for (const auto& [factor, metres] :
         {std::pair{100.0, 1.0}, {1, 0.01}, {2.54, 0.0254}, {-1, 0}, {NAN, 0}}) {
        const Mesh mesh = decode(file.replace(place, 8, bytes_of(factor)), "a.fbx");
        EXPECT_EQ(mesh.unit, metres) << factor;
        EXPECT_FLOAT_EQ(bounds_of(mesh.positions).size().y, 3);
    }
}

TEST(Units, StlIsTakenToBeInMillimetresAndOthersAreUnknown) {
    for (const char* name : {"stl/pyramid.stl", "stl/pyramid_binary.stl"}) {
        const Mesh mesh = decode(fixture(name), name);
        EXPECT_TRUE(mesh.unit == 0.001 && mesh.is_unit_assumed) << name;
    }
    for (const char* name : {"obj/pyramid.obj", "ply/pyramid.ply", "x/pyramid.x"}) {
        EXPECT_EQ(decode(fixture(name), name).unit, 0) << name;
    }
}

}  // namespace
}  // namespace texwrap::test
