#pragma once

#include <string>
#include <string_view>

#include <glm/geometric.hpp>

#include <texwrap/load.hpp>

namespace texwrap::test {

inline Mesh decode(std::string_view content, const std::filesystem::path& name, LoadLog* log = nullptr) {
    return decode_mesh({reinterpret_cast<const std::uint8_t*>(content.data()), content.size()}, name, log);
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

}  // namespace texwrap::test
