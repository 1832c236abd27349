#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "io/common/gltf_original.hpp"
#include "io/read/companions.hpp"

/// A member of the wrong type throws Json::exception, which read_gltf turns into an Error.
namespace texwrap::gltf {

using read::Companions;
using read::Source;

/// The leading numbers of `values` are replaced by those of a member that is an array.
template <class Vector>
Vector numbers(const Json& object, const char* key, Vector values) {
    const Json& array = member(object, key);
    for (int at = 0; at < values.length() && at < std::ssize(array); ++at) array.at(at).get_to(values[at]);
    return values;
}

/// The JSON of a .gltf or .glb file, and checked access to the bytes that it points at.
class File {
public:
    explicit File(Source& source);

    const Json& root() const { return root_; }
    Source& source() { return source_; }
    Companions& companions() { return companions_; }

    /// A member that is a count, an offset or a code.
    std::size_t whole(const Json& object, const char* key, std::optional<std::size_t> usual = {}) const;
    /// Checks an index into one of the file's top-level arrays.
    std::size_t index_into(const char* array, const Json& index) const;
    const Json& item(const char* array, const Json& index) const {
        return member(root_, array)[index_into(array, index)];
    }

    std::string_view view(const Json& index);
    /// Has at least so many components.
    Accessor accessor(const Json& index, int least_components);
    /// The accessor that a member of `attributes` names, with at least so many components and elements.
    std::optional<Accessor> attribute(const Json& attributes, const std::string& name, int components,
                                      std::size_t count);
    /// The bytes of a "data:" URI, or nothing for any other.
    std::optional<std::string> inline_data(std::string_view uri) const;

    /// Keeps bytes for as long as the file's own.
    std::string_view keep(std::string_view bytes) { return owned_.emplace_back(bytes); }
    /// Gives up all that views and accessors point into. They stay valid.
    std::deque<std::string> take_storage() { return std::move(owned_); }

private:
    std::string_view read_container();
    std::size_t checked_whole(const Json& value, const char* what) const;
    std::string_view buffer(std::size_t index);
    std::string_view read_buffer(std::string_view uri);
    std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size,
                           std::string_view what) const;
    std::string_view unpack_view(const Json& packed, std::string_view bytes);
    std::string_view apply_sparse(const Accessor& base, const Json& sparse);
    read::Scalar component_type(const Json& object) const;
    std::string& allocate(std::size_t size);

    Source& source_;
    Companions companions_;
    std::optional<std::string_view> binary_chunk_;
    Json root_;
    std::map<std::size_t, std::string_view> buffers_;
    std::map<std::size_t, std::string_view> unpacked_views_;
    std::map<std::size_t, std::string_view> sparse_accessors_;
    std::map<std::filesystem::path, std::string_view> buffers_by_path_;
    std::deque<std::string> owned_;
    std::size_t allocated_ = 0;
};

}  // namespace texwrap::gltf
