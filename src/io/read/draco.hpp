#pragma once

#include <span>
#include <vector>

#include "io/read/guard.hpp"

namespace texwrap::read {

struct DracoAttribute {
    std::uint32_t id = 0;
    int components = 0;
    /// It was stored as whole numbers, which are not yet brought to any range.
    bool whole = false;
    /// `components` for each point.
    std::vector<float> values;

    void fields(Parcel& parcel) { parcel(id, components, whole, values); }
};

struct DracoMesh {
    std::vector<std::uint32_t> indices;
    std::vector<DracoAttribute> attributes;

    void fields(Parcel& parcel) { parcel(indices, attributes); }
};

/// One mesh for each stream, decoded in a guarded process.
std::vector<DracoMesh> decode_draco(std::span<const std::string_view> streams, Source& source);

}  // namespace texwrap::read
