#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "io/read/companions.hpp"
#include "io/read/numbers.hpp"

/// A member of the wrong type throws Json::exception, which read_gltf turns into an Error.
namespace texwrap::read::gltf {

using Json = nlohmann::json;

/// Null where there is no such member. Null counts as an empty object and an empty array.
const Json& member(const Json& object, const char* key);
const Json& extension(const Json& object, const char* name);
std::string_view text(const Json& object, const char* key);

/// The leading numbers of `values` are replaced by those of a member that is an array.
template <class Vector>
Vector numbers(const Json& object, const char* key, Vector values) {
    const Json& array = member(object, key);
    for (int at = 0; at < values.length() && at < std::ssize(array); ++at) array.at(at).get_to(values[at]);
    return values;
}

/// Elements of 1 to 4 numbers, which are known to lie within their bytes.
struct Accessor {
    std::size_t count = 0;
    int components = 1;
    Scalar type = Scalar::float32;
    /// What a normalized whole number is divided by, or else 1.
    float full_scale = 1;
    /// Empty where all elements are zero.
    std::string_view bytes;
    std::size_t stride = 0;

    double number(std::size_t element, int component) const {
        return bytes.empty() ? 0
                             : scalar_at(bytes.data() + element * stride + component * size_of(type), type);
    }

    /// A fourth component that is lacking is 1.
    glm::vec4 operator[](std::size_t element) const {
        glm::vec4 value(0, 0, 0, 1);
        for (int at = 0; at < components; ++at) {
            value[at] = static_cast<float>(number(element, at));
            if (full_scale != 1) value[at] = std::max(value[at] / full_scale, -1.0F);
        }
        return value;
    }
};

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
    /// The bytes of a "data:" URI, or nothing for any other.
    std::optional<std::string> inline_data(std::string_view uri) const;

private:
    std::string_view read_container();
    std::size_t checked_whole(const Json& value, const char* what) const;
    std::string_view buffer(std::size_t index);
    std::string_view read_buffer(std::string_view uri);
    std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size,
                           std::string_view what) const;
    std::string_view unpack_view(const Json& packed, std::string_view bytes);
    std::string_view apply_sparse(const Accessor& base, const Json& sparse);
    Scalar component_type(const Json& object) const;
    std::string& allocate(std::size_t size);

    Source& source_;
    Companions companions_;
    std::optional<std::string_view> binary_chunk_;
    Json root_;
    std::map<std::size_t, std::string_view> buffers_;
    std::map<std::size_t, std::string_view> unpacked_views_;
    std::map<std::size_t, std::string_view> sparse_accessors_;
    std::deque<os::InputFile> buffer_files_;
    std::map<std::filesystem::path, std::string_view> buffers_by_path_;
    std::deque<std::string> owned_;
    std::size_t allocated_ = 0;
};

}  // namespace texwrap::read::gltf
