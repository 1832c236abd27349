// PLY: what the rows of its elements mean.

#include <algorithm>
#include <atomic>
#include <optional>
#include <type_traits>
#include <utility>

#include <fmt/core.h>

#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "io/image/decode.hpp"
#include "io/read/companions.hpp"
#include "io/read/mesh_formats.hpp"
#include "io/read/origin.hpp"
#include "io/read/ply_rows.hpp"
#include "platform/large_vector.hpp"

namespace texwrap::read {
namespace {

constexpr std::size_t record_block = 32'768;

using namespace ply;

template <class Cursor>
class PlyReader {
public:
    PlyReader(Source& source, const PlyHeader& header, Cursor cursor)
        : source_(source), header_(header), cursor_(cursor) {}

    Faces run() {
        Companions companions(source_);
        for (const std::string_view file : header_.texture_files) {
            mesh_.materials.push_back({.name = fmt::format("texture{}", mesh_.materials.size() + 1),
                                       .texture = companions.texture(file)});
        }
        if (!mesh_.materials.empty()) start_part(mesh_, 0, {}, 0);
        for (const PlyElement& element : header_.elements) read_element(element);
        if (cursor_.rest().size() > 3) {
            source_.notice("it holds more than its header lists; the rest was skipped");
        }
        mesh_.origin = origin_for(mesh_);
        if (vertex_rows_ && mesh_.origin != glm::dvec3(0))
            read_far_positions(vertex_rows_->first, vertex_rows_->second);
        if (!faces_.uv_corners.empty()) mesh_.uvs = std::move(corner_uvs_);
        if (!vertex_colors_.empty()) faces_.color_corners.clear();
        mesh_.colors = to_rgba(vertex_colors_.empty() ? face_colors_ : vertex_colors_);
        bitmap::make_opaque_if_invisible(mesh_.colors);
        return std::move(faces_);
    }

private:
    static constexpr bool is_binary = std::is_same_v<Cursor, BinaryCursor>;

    void read_element(const PlyElement& element) {
        Row row(element);
        if (element.name == "vertex" && mesh_.positions.empty()) return read_vertices(element.count, row);
        const bool is_face = element.name == "face" && row.has(corners);
        const bool is_strip = element.name == "tristrips" && row.has(corners);
        if (element.name == "face" && element.count > 0 && !is_face) {
            source_.fail("its faces lack the list vertex_indices");
        }
        if (element.name == "edge" && element.count > 0) add_once(mesh_.left_out, "lines and points");
        if (is_face) source_.check_size(element.count, 0);
        if (is_face && read_plain_triangles(element)) return;
        if (is_face) os::reserve_large(mesh_.triangles, element.count);
        for (std::uint64_t left = element.count; left > 0; --left) {
            row.read(cursor_);
            if (is_face) add_polygon(row);
            if (is_strip) add_strips(row.indices());
            source_.reached(cursor_.place());
        }
    }

    void read_vertices(std::size_t count, Row& row) {
        if (!row.has_all(x, z)) source_.fail("its vertices lack x, y or z");
        source_.check_size(0, count);
        vertex_rows_.emplace(cursor_, row);
        os::resize_large(mesh_.positions, count);
        os::resize_large(mesh_.normals, row.has_all(nx, nz) ? count : 0);
        os::resize_large(mesh_.uvs, row.has_all(u, v) ? count : 0);
        vertex_colors_.resize(row.has_all(red, blue) ? count : 0);
        if constexpr (is_binary) {
            if (const auto size = row.fixed_size()) {
                return each_block(count, *size, [&](Cursor cursor, std::size_t begin, std::size_t end) {
                    Row own = row;
                    for (std::size_t at = begin; at < end; ++at) read_vertex(cursor, own, at);
                });
            }
        }
        for (std::size_t at = 0; at < count; ++at) {
            read_vertex(cursor_, row, at);
            source_.reached(cursor_.place());
        }
    }

    [[gnu::always_inline]] void read_vertex(Cursor& cursor, Row& row, std::size_t at) {
        row.read(cursor);
        mesh_.positions[at] = {row[x], row[y], row[z]};
        if (!mesh_.normals.empty()) mesh_.normals[at] = {row[nx], row[ny], row[nz]};
        if (!mesh_.uvs.empty()) mesh_.uvs[at] = {row[u], 1 - row[v]};
        if (!vertex_colors_.empty()) vertex_colors_[at] = row.color();
    }

    void read_far_positions(Cursor& cursor, Row& row) {
        for (std::size_t at = 0; at < mesh_.positions.size(); ++at) {
            if (at % record_block == 0) source_.poll();
            mesh_.positions[at] = row.read_position(cursor) - mesh_.origin;
        }
    }

    /// Takes binary rows of one size, and has them read block by block on several threads.
    template <class Read>
    void each_block(std::size_t count, std::size_t row_size, const Read& read) {
        const char* const first = cursor_.take(count * row_size);
        parallel_blocks(count, record_block, [&](std::size_t begin, std::size_t end) {
            const std::string_view bytes(first + begin * row_size, (end - begin) * row_size);
            read(Cursor(source_, bytes, cursor_.order()), begin, end);
            source_.advance(bytes.size());
        });
    }

    /// The usual face of a large file: a count of one byte, which is 3, and 32-bit indices.
    bool read_plain_triangles([[maybe_unused]] const PlyElement& element) {
        if constexpr (is_binary) {
            constexpr std::size_t row_size = 13;
            const PlyProperty& list = element.properties[0];
            const std::string_view rest = cursor_.rest();
            if (element.properties.size() > 1 || size_of(list.count_type.value_or(Scalar::int32)) > 1 ||
                (list.type != Scalar::int32 && list.type != Scalar::uint32) || !mesh_.triangles.empty() ||
                cursor_.order() != std::endian::little || rest.size() < element.count * row_size ||
                !rest.starts_with(3)) {
                return false;
            }
            os::resize_large(mesh_.triangles, element.count);
            std::atomic<bool> plain = true;
            each_block(element.count, row_size, [&](Cursor cursor, std::size_t begin, std::size_t end) {
                const char* row = cursor.place();
                for (Triangle& triangle : std::span(mesh_.triangles).subspan(begin, end - begin)) {
                    if (row[0] != 3) plain = false;
                    triangle = number_at<Triangle>(row + 1);
                    row += row_size;
                }
            });
            if (plain) return true;
            mesh_.triangles.clear();
            cursor_ = {source_, rest, cursor_.order()};
        }
        return false;
    }

    void add_polygon(const Row& row) {
        const std::size_t before = mesh_.triangles.size();
        add_face(mesh_, row.indices());
        if (row.has(texture)) {
            const bool listed =
                row[texture] >= 0 && row[texture] < static_cast<float>(mesh_.materials.size());
            start_part(mesh_, before, {}, listed ? static_cast<int>(row[texture]) : -1);
        }
        if (row.has_all(red, blue)) {
            faces_.color_corners.resize(before, Triangle(no_index));
            faces_.color_corners.resize(mesh_.triangles.size(), Triangle(face_colors_.size()));
            face_colors_.push_back(row.color());
        }
        if (row.uvs().empty() || row.uvs().size() != 2 * row.indices().size()) return;
        scratch_.clear();
        for (std::size_t at = 0; at < row.uvs().size(); at += 2) {
            scratch_.push_back(corner_uvs_.size());
            corner_uvs_.emplace_back(row.uvs()[at], 1 - row.uvs()[at + 1]);
        }
        faces_.uv_corners.resize(before, Triangle(no_index));
        add_fan(faces_.uv_corners, scratch_);
    }

    /// An index of -1 starts another strip.
    void add_strips(std::span<const std::uint32_t> indices) {
        while (!indices.empty()) {
            const std::size_t size = std::ranges::find(indices, no_index) - indices.begin();
            add_strip(mesh_.triangles, indices.first(size));
            indices = indices.subspan(std::min(size + 1, indices.size()));
        }
    }

    Source& source_;
    const PlyHeader& header_;
    Cursor cursor_;
    /// Where the vertices start, and their form.
    std::optional<std::pair<Cursor, Row>> vertex_rows_;
    Faces faces_;
    Mesh& mesh_ = faces_.mesh;
    std::vector<glm::vec4> vertex_colors_;
    std::vector<glm::vec4> face_colors_;
    std::vector<glm::vec2> corner_uvs_;
    std::vector<std::uint32_t> scratch_;
};

}  // namespace

void check_ply_start(Source& start, std::uint64_t /*size*/) {
    Words words(start, start.content());
    for (std::string_view word = words.word(); word != "end_header" && !words.at_end(); word = words.word()) {
        const std::string_view name = word == "element" ? words.word() : "";
        const std::uint64_t count = std::strtoull(std::string(words.rest_of_line()).c_str(), nullptr, 10);
        start.check_size(name == "face" ? count : 0, name == "vertex" ? count : 0);
        words.skip_space();
    }
}

Mesh read_ply(Source& source) {
    source.decode_text();
    const PlyHeader header = read_ply_header(source);
    Faces faces = header.byte_order
                      ? PlyReader(source, header, BinaryCursor(source, header.body, *header.byte_order)).run()
                      : PlyReader(source, header, TextCursor(source, header.body)).run();
    source.drop_content();
    return build_mesh(std::move(faces), source);
}

}  // namespace texwrap::read
