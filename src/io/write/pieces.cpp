#include "io/write/pieces.hpp"

#include <map>
#include <numeric>
#include <utility>

namespace texwrap::writing {
namespace {

void gather_vertices(const Plan& plan, std::vector<Piece>& pieces) {
    std::vector<std::uint32_t> last_user(plan.mesh.positions.size(), UINT32_MAX);
    for (std::uint32_t index = 0; index < pieces.size(); ++index) {
        Piece& piece = pieces[index];
        const auto use = [&](std::span<const std::uint32_t> face, std::size_t /*first_triangle*/) {
            for (const std::uint32_t vertex : face) {
                if (std::exchange(last_user[vertex], index) != index) piece.vertices.push_back(vertex);
            }
        };
        for (const Part& run : piece.runs) {
            const std::size_t end = run.first_triangle + run.triangle_count;
            for (std::size_t i = run.first_triangle; i < end; ++i) use(plan.triangle(i), i);
            if (!plan.mesh.polygons.empty()) plan.each_face(run.first_triangle, end, use);
        }
        // A large piece is put in order faster by a pass over all vertices than by sorting.
        if (piece.vertices.size() < last_user.size() / 32) {
            std::sort(piece.vertices.begin(), piece.vertices.end());
            continue;
        }
        piece.vertices.clear();
        for (std::uint32_t vertex = 0; vertex < last_user.size(); ++vertex) {
            if (last_user[vertex] == index) piece.vertices.push_back(vertex);
        }
    }
}

}  // namespace

std::vector<Piece> split_into_pieces(const Plan& plan, SplitBy split) {
    std::vector<Piece> pieces;
    std::map<std::pair<std::string_view, int>, std::size_t> piece_of;
    for (const Part& part : plan.parts) {
        const int material = split == SplitBy::name ? 0 : part.material;
        const auto [entry, is_new] = piece_of.try_emplace({part.name, material}, pieces.size());
        if (is_new) pieces.emplace_back();
        pieces[entry->second].runs.push_back(part);
        pieces[entry->second].triangle_count += part.triangle_count;
    }
    if (pieces.size() > 1) {
        gather_vertices(plan, pieces);
    } else {
        pieces[0].vertices.resize(plan.mesh.positions.size());
        std::iota(pieces[0].vertices.begin(), pieces[0].vertices.end(), 0);
    }
    return pieces;
}

void number_vertices(const Piece& piece, std::vector<std::uint32_t>& numbers) {
    if (numbers.size() <= piece.vertices.back()) numbers.resize(piece.vertices.back() + 1);
    for (std::uint32_t i = 0; i < piece.vertices.size(); ++i) numbers[piece.vertices[i]] = i;
}

}  // namespace texwrap::writing
