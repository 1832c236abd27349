#pragma once

#include <algorithm>

#include "io/read/faces.hpp"
#include "io/read/ply_header.hpp"
#include "io/read/words.hpp"

/// The rows of a PLY file's elements, from text or binary.
namespace texwrap::read::ply {

/// What a property means to us. The lists come last.
enum Role { x, y, z, nx, ny, nz, u, v, red, green, blue, alpha, texture, corners, corner_uvs, none };

inline Role role_of(const PlyProperty& property) {
    constexpr std::array<std::array<std::string_view, 4>, none> names{{{"x"},
                                                                       {"y"},
                                                                       {"z"},
                                                                       {"nx", "normal_x"},
                                                                       {"ny", "normal_y"},
                                                                       {"nz", "normal_z"},
                                                                       {"u", "s", "texture_u", "texture_s"},
                                                                       {"v", "t", "texture_v", "texture_t"},
                                                                       {"red", "r", "diffuse_red"},
                                                                       {"green", "g", "diffuse_green"},
                                                                       {"blue", "b", "diffuse_blue"},
                                                                       {"alpha", "a", "diffuse_alpha"},
                                                                       {"texnumber"},
                                                                       {"vertex_indices", "vertex_index"},
                                                                       {"texcoord"}}};
    for (int role = 0; role < none && !property.name.empty(); ++role) {
        const bool named = std::ranges::count(names[role], property.name) > 0;
        if (named && property.count_type.has_value() == (role >= corners)) return static_cast<Role>(role);
    }
    return none;
}

class TextCursor {
public:
    TextCursor(const Source& source, std::string_view text) : words_(source, text) {}

    const char* place() const { return words_.place(); }
    std::string_view rest() const { return trimmed(words_.rest()); }
    [[noreturn]] void fail(std::string_view cause) const { words_.fail(cause); }

    float real(Scalar /*type*/) { return words_.real_word(); }
    double exact_real(Scalar /*type*/) { return words_.real_word<double>(); }

    std::int64_t integer(Scalar /*type*/) {
        words_.skip_space();
        const std::int64_t value = words_.integer();
        if (words_.take('.')) words_.take_while([](char letter) { return letter == '0'; });
        words_.end_number();
        return value;
    }

    /// A row with a number too few or too many would shift all that follow.
    void end_row() {
        words_.skip_blanks();
        if (!is_line_break(words_.peek())) words_.expected("the end of the row");
    }

private:
    Words words_;
};

class BinaryCursor {
public:
    BinaryCursor(const Source& source, std::string_view bytes, std::endian order)
        : source_(&source), rest_(bytes), order_(order) {}

    const char* place() const { return rest_.data(); }
    std::string_view rest() const { return rest_; }
    std::endian order() const { return order_; }
    [[noreturn]] void fail(std::string_view cause) const { source_->fail_at_byte(place(), cause); }

    [[gnu::always_inline]] const char* take(std::size_t size) {
        if (size > rest_.size()) fail("the file is cut off");
        const char* const bytes = place();
        rest_.remove_prefix(size);
        return bytes;
    }

    [[gnu::always_inline]] float real(Scalar type) { return exact_real(type); }
    [[gnu::always_inline]] double exact_real(Scalar type) {
        return scalar_at(take(size_of(type)), type, order_);
    }

    std::int64_t integer(Scalar type) {
        const double value = scalar_at(take(size_of(type)), type, order_);
        if (!(value > -1e10 && value < 1e10)) fail("expected a whole number");
        return static_cast<std::int64_t>(value);
    }

    void end_row() {}

private:
    const Source* source_;
    std::string_view rest_;
    std::endian order_;
};

/// The rows of one element, one at a time.
class Row {
public:
    explicit Row(const PlyElement& element) {
        for (const PlyProperty& property : element.properties) {
            const Role role = role_of(property);
            columns_.push_back({role, property.type, property.count_type});
            types_[role] = property.type;
            if (property.count_type) fixed_size_.reset();
            if (fixed_size_) *fixed_size_ += size_of(property.type);
        }
    }

    bool has(Role role) const { return types_[role].has_value(); }
    bool has_all(Role first, Role last) const {
        return std::count(&types_[first], &types_[last + 1], std::nullopt) == 0;
    }
    /// In a binary file. Nothing for a row with a list.
    std::optional<std::size_t> fixed_size() const { return fixed_size_; }

    template <class Cursor>
    [[gnu::always_inline]] void read(Cursor& cursor) {
        for (const Column& column : columns_) {
            if (column.count_type) {
                read_list(cursor, column, cursor.integer(*column.count_type));
            } else {
                values_[column.role] = cursor.real(column.type);
            }
        }
        cursor.end_row();
    }

    /// Takes a whole row, and gives only its x, y and z, with all their digits.
    template <class Cursor>
    glm::dvec3 read_position(Cursor& cursor) {
        glm::dvec3 position(0);
        for (const Column& column : columns_) {
            if (column.count_type) {
                read_list(cursor, column, cursor.integer(*column.count_type));
            } else if (const double value = cursor.exact_real(column.type); column.role <= z) {
                position[column.role] = value;
            }
        }
        return position;
    }

    float operator[](Role role) const { return values_[role]; }
    std::span<const std::uint32_t> indices() const { return indices_; }
    std::span<const float> uvs() const { return uvs_; }

    /// Whole numbers are brought to the range 0 to 1.
    glm::vec4 color() const {
        const auto channel = [&](Role role) {
            const Scalar type = types_[role].value_or(Scalar::float32);
            const float full = type >= Scalar::float32 ? 1 : (type == Scalar::uint16 ? 65'535 : 255);
            return has(role) ? values_[role] / full : -1;
        };
        return {channel(red), channel(green), channel(blue), channel(alpha)};
    }

private:
    struct Column {
        Role role;
        Scalar type;
        std::optional<Scalar> count_type;
    };

    template <class Cursor>
    void read_list(Cursor& cursor, const Column& column, std::int64_t count) {
        if (count < 0) cursor.fail("a list has a negative length");
        if (column.role == corners) indices_.clear();
        if (column.role == corner_uvs) uvs_.clear();
        for (; count > 0; --count) {
            if (column.role == corners) {
                const std::int64_t index = cursor.integer(column.type);
                indices_.push_back(index >= 0 && index < no_index ? index : no_index);
            } else if (const float value = cursor.real(column.type); column.role == corner_uvs) {
                uvs_.push_back(value);
            }
        }
    }

    std::vector<Column> columns_;
    std::array<std::optional<Scalar>, none + 2> types_;
    std::optional<std::size_t> fixed_size_ = 0;
    std::array<float, none + 1> values_{};
    std::vector<std::uint32_t> indices_;
    std::vector<float> uvs_;
};

}  // namespace texwrap::read::ply
