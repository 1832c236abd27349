#include <map>

#include <fmt/core.h>

#include "io/write/far_points.hpp"
#include "io/write/names.hpp"
#include "io/write/stream.hpp"
#include "io/write/submeshes.hpp"

// The text form, with only the standard templates. In a list, "," follows each item but the last, and ";"
// that.
namespace texwrap::writing {
namespace {

/// Names that a parser cannot mistake for a number, a keyword or each other.
class Identifiers {
public:
    Identifiers() {
        for (const char* keyword :
             {"array", "binary", "binary_resource", "char", "cstring", "double", "dword", "float", "sdword",
              "string", "sword", "template", "uchar", "ulonglong", "unicode", "void", "word"}) {
            unique_.take(keyword);
        }
    }

    std::string take(std::string_view name, std::string_view fallback) {
        const std::string plain = plain_name(name, fallback);
        return unique_.take(plain[0] <= '9' ? "_" + plain : plain);
    }

private:
    UniqueNames unique_;
};

template <class Vector>
void put_fields(Chunk& chunk, const Vector& vector) {
    for (int i = 0; i < Vector::length(); ++i) {
        chunk.decimal(vector[i]);
        chunk.binary(';');
    }
}

std::string material_text(const Plan& plan, const PlannedMaterial& planned, const std::string& name) {
    const Material& material = planned.material;
    Chunk chunk;
    chunk.text(fmt::format("Material {} {{\n", name));
    put_fields(chunk, material.color);
    chunk.text(";\n");
    chunk.decimal(material.shininess);
    chunk.text(";\n");
    for (const glm::vec3& color : {material.specular, material.emissive}) {
        put_fields(chunk, color);
        chunk.text(";\n");
    }
    if (planned.bitmap >= 0) {
        chunk.text(fmt::format("TextureFilename {{\n\"{}\";\n}}\n", plan.bitmaps[planned.bitmap].file_name));
    }
    chunk.text("}\n");
    return std::string(chunk.view());
}

/// Direct3D reads floats, so a mesh keeps its shape only if its frame carries the origin.
std::string transform_text(const Plan& plan) {
    const glm::dvec3 origin = origin_of(plan);
    if (origin == glm::dvec3(0)) return "";
    return fmt::format(
        "FrameTransformMatrix {{\n1.0,0.0,0.0,0.0,\n0.0,1.0,0.0,0.0,\n0.0,0.0,1.0,0.0,\n"
        "{:.12f},{:.12f},{:.12f},1.0;;\n}}\n",
        origin.x, origin.y, origin.z);
}

class MeshWriter {
public:
    MeshWriter(const Plan& plan, const Submesh& submesh, const std::vector<std::uint32_t>& numbers,
               Stream& out)
        : plan_(plan), submesh_(submesh), numbers_(numbers), out_(out) {
        for (const Part& run : submesh.runs) {
            plan.each_face(run.first_triangle, run.first_triangle + run.triangle_count,
                           [&](auto, auto) { ++face_count_; });
        }
    }

    void write_geometry() {
        const Mesh& mesh = plan_.mesh;
        vertex_list([&](Chunk& chunk, std::uint32_t vertex) { put_fields(chunk, plan_.position(vertex)); });
        corner_list();
        if (!mesh.normals.empty()) {
            out_.text("MeshNormals {\n");
            vertex_list([&](Chunk& chunk, std::uint32_t vertex) { put_fields(chunk, plan_.normal(vertex)); });
            corner_list();
            out_.text("}\n");
        }
        if (!mesh.uvs.empty()) {
            out_.text("MeshTextureCoords {\n");
            vertex_list([&](Chunk& chunk, std::uint32_t vertex) { put_fields(chunk, mesh.uvs[vertex]); });
            out_.text("}\n");
        }
        if (!mesh.colors.empty()) {
            out_.text("MeshVertexColors {\n");
            vertex_list([&](Chunk& chunk, std::uint32_t vertex) {
                chunk.integer(numbers_[vertex]);
                chunk.binary(';');
                put_fields(chunk, glm::vec4(mesh.colors[vertex]) / 255.0F);
                chunk.binary(';');
            });
            out_.text("}\n");
        }
    }

    /// Each mesh spells out its materials, because Assimp mixes up references to shared ones.
    void write_material_list(const std::vector<std::string>& material_texts) {
        std::map<int, std::uint32_t> place_of;
        std::string materials;
        for (const Part& run : submesh_.runs) {
            if (place_of.try_emplace(run.material, place_of.size()).second) {
                materials += material_texts[run.material];
            }
        }
        out_.text(fmt::format("MeshMaterialList {{\n{};\n", place_of.size()));
        face_list([&](Chunk& chunk, auto, const Part& run) { chunk.integer(place_of.at(run.material)); });
        out_.text(materials + "}\n");
    }

private:
    template <class Put>
    void vertex_list(const Put& put) {
        const std::size_t count = submesh_.vertices.size();
        out_.text(fmt::format("{};\n", count));
        out_.items(count, [&](Chunk& chunk, std::size_t i) {
            put(chunk, submesh_.vertices[i]);
            chunk.text(i + 1 < count ? ",\n" : ";\n");
        });
    }

    template <class Put>
    void face_list(const Put& put) {
        out_.text(fmt::format("{};\n", face_count_));
        for (const Part& run : submesh_.runs) {
            out_.blocks(run.triangle_count, [&](Chunk& chunk, std::size_t begin, std::size_t end) {
                plan_.each_face(run.first_triangle + begin, run.first_triangle + end,
                                [&](auto face, auto first) {
                                    if (first != submesh_.runs[0].first_triangle) chunk.text(",\n");
                                    put(chunk, face, run);
                                });
            });
        }
        out_.text(";\n");
    }

    void corner_list() {
        face_list([&](Chunk& chunk, auto face, const Part&) {
            chunk.integer(face.size());
            for (std::size_t i = 0; i < face.size(); ++i) {
                chunk.binary(i == 0 ? ';' : ',');
                chunk.integer(numbers_[plan_.corner(face, i)]);
            }
            chunk.binary(';');
        });
    }

    const Plan& plan_;
    const Submesh& submesh_;
    const std::vector<std::uint32_t>& numbers_;
    Stream& out_;
    std::size_t face_count_ = 0;
};

}  // namespace

void write_x(const Plan& plan, Stream& out, Stream* /*unused*/) {
    const Mesh& mesh = plan.mesh;
    out.expect_items(mesh.positions.size() + mesh.normals.size() + mesh.uvs.size() + mesh.colors.size() +
                     3 * mesh.triangles.size());
    out.text("xof 0302txt 0032\n// texwrap\n");
    Identifiers identifiers;
    const std::vector<Submesh> submeshes = split_into_submeshes(plan, SplitBy::name);
    std::vector<std::string> submesh_names;
    submesh_names.reserve(submeshes.size());
    for (const Submesh& submesh : submeshes) {
        submesh_names.push_back(identifiers.take(submesh.runs[0].name, "part"));
    }
    std::vector<std::string> material_texts;
    material_texts.reserve(plan.materials.size());
    for (const PlannedMaterial& planned : plan.materials) {
        material_texts.push_back(
            material_text(plan, planned, identifiers.take(planned.material.name, "material")));
    }

    std::vector<std::uint32_t> numbers;
    for (std::size_t i = 0; i < submeshes.size(); ++i) {
        out.text(fmt::format("\nFrame {0} {{\n{1}Mesh {0} {{\n", submesh_names[i], transform_text(plan)));
        number_vertices(submeshes[i], numbers);
        MeshWriter writer(plan, submeshes[i], numbers, out);
        writer.write_geometry();
        writer.write_material_list(material_texts);
        out.text("}\n}\n");
    }
}

}  // namespace texwrap::writing
