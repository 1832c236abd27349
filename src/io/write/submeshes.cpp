#include "io/write/submeshes.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace texwrap::writing {
namespace {

void gather_vertices(const Plan& plan, std::vector<Submesh>& submeshes) {
    std::vector<std::uint32_t> last_user(plan.mesh.positions.size(), UINT32_MAX);
    for (std::uint32_t index = 0; index < submeshes.size(); ++index) {
        Submesh& submesh = submeshes[index];
        const auto use = [&](std::span<const std::uint32_t> face, std::size_t /*first_triangle*/) {
            for (const std::uint32_t vertex : face) {
                if (std::exchange(last_user[vertex], index) != index) submesh.vertices.push_back(vertex);
            }
        };
        for (const Part& run : submesh.runs) {
            const std::size_t end = run.first_triangle + run.triangle_count;
            for (std::size_t i = run.first_triangle; i < end; ++i) use(plan.triangle(i), i);
            if (!plan.mesh.polygons.empty()) plan.each_face(run.first_triangle, end, use);
        }
        // A large submesh is put in order faster by a pass over all vertices than by sorting.
        if (submesh.vertices.size() < last_user.size() / 32) {
            std::ranges::sort(submesh.vertices);
            continue;
        }
        submesh.vertices.clear();
        for (std::uint32_t vertex = 0; vertex < last_user.size(); ++vertex) {
            if (last_user[vertex] == index) submesh.vertices.push_back(vertex);
        }
    }
}

}  // namespace

std::vector<Submesh> split_into_submeshes(const Plan& plan, SplitBy split) {
    std::vector<Submesh> submeshes;
    std::map<std::pair<std::string_view, int>, std::size_t> submesh_of;
    for (const Part& part : plan.parts) {
        const int material = split == SplitBy::name ? 0 : part.material;
        const auto [entry, is_new] = submesh_of.try_emplace({part.name, material}, submeshes.size());
        if (is_new) submeshes.emplace_back();
        submeshes[entry->second].runs.push_back(part);
        submeshes[entry->second].triangle_count += part.triangle_count;
    }
    if (submeshes.size() > 1) {
        gather_vertices(plan, submeshes);
    } else {
        submeshes[0].vertices.resize(plan.mesh.positions.size());
        std::iota(submeshes[0].vertices.begin(), submeshes[0].vertices.end(), 0);
    }
    return submeshes;
}

void number_vertices(const Submesh& submesh, std::vector<std::uint32_t>& numbers) {
    if (numbers.size() <= submesh.vertices.back()) numbers.resize(submesh.vertices.back() + 1);
    for (std::uint32_t i = 0; i < submesh.vertices.size(); ++i) numbers[submesh.vertices[i]] = i;
}

}  // namespace texwrap::writing
