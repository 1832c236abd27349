#pragma once

#include <string>
#include <string_view>

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <texwrap/load.hpp>

#include "support/mesh_promises.hpp"
#include "support/scratch.hpp"

namespace texwrap::test {

/// A file in tests/fuzz/inputs. Those named "pyramid" have a 2 x 2 base at y = 0 and their tip at (0, 3, 0).
inline std::string fixture(const std::filesystem::path& name) {
    return read_file(source_dir / "tests/fuzz/inputs" / name);
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

inline std::string repeated(std::string_view text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

/// Checks the mesh's promises too.
inline Mesh decode(std::string_view content, const std::filesystem::path& name, LoadLog* log = nullptr) {
    // A copy of the exact size lets the address sanitizer see a read past the end.
    const std::vector<std::uint8_t> bytes(content.begin(), content.end());
    Mesh mesh = decode_mesh(bytes, name, log);
    EXPECT_EQ(broken_promise(mesh), "") << name;
    return mesh;
}

/// The error's message, or nothing where the content loads.
inline std::string refusal(std::string_view content, const std::filesystem::path& name) {
    try {
        decode(content, name);
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

inline glm::dvec3 area_vector(const Mesh& mesh, const Triangle& corners) {
    const glm::dvec3 first = mesh.positions[corners.x];
    return 0.5 * glm::cross(glm::dvec3(mesh.positions[corners.y]) - first,
                            glm::dvec3(mesh.positions[corners.z]) - first);
}

inline double area(const Mesh& mesh) {
    double sum = 0;
    for (const Triangle& corners : mesh.triangles) sum += glm::length(area_vector(mesh, corners));
    return sum;
}

/// Negative for a closed mesh that is inside out.
inline double volume(const Mesh& mesh) {
    double sum = 0;
    for (const Triangle& corners : mesh.triangles) {
        sum += glm::dot(area_vector(mesh, corners), glm::dvec3(mesh.positions[corners.x])) / 3;
    }
    return sum;
}

inline std::vector<std::string> names_of(const Mesh& mesh) {
    std::vector<std::string> names(mesh.parts.size());
    std::ranges::transform(mesh.parts, names.begin(), &Part::name);
    return names;
}

inline bool contains(std::string_view text, std::string_view piece) {
    return text.find(piece) != std::string_view::npos;
}

#define EXPECT_HOLDS(text, piece) EXPECT_PRED2(::texwrap::test::contains, text, piece)

}  // namespace texwrap::test
