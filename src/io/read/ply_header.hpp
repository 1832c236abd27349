#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/numbers.hpp"
#include "io/read/source.hpp"

namespace texwrap::read {

struct PlyProperty {
    /// In lower case.
    std::string name;
    Scalar type = Scalar::float32;
    /// Set for a list.
    std::optional<Scalar> count_type;
};

struct PlyElement {
    /// In lower case.
    std::string name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    /// Not set for text.
    std::optional<std::endian> byte_order;
    /// The body has room for their counts.
    std::vector<PlyElement> elements;
    std::vector<std::string_view> texture_files;
    std::string_view body;
};

PlyHeader read_ply_header(const Source& source);

}  // namespace texwrap::read
