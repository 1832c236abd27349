#include "io/read/gltf_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <texwrap/limits.hpp>

namespace texwrap::gltf {
namespace {

using namespace read;

std::optional<std::string> from_base64(std::string_view text) {
    static constexpr auto values = [] {
        constexpr std::string_view digits =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::uint8_t, 256> table{};
        for (std::size_t at = 0; at < digits.size(); ++at) table[digits[at]] = at + 1;
        return table;
    }();
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int held = 0;
    for (const unsigned char letter : text.substr(0, text.find('='))) {
        if (letter <= ' ') continue;
        if (values[letter] == 0) return std::nullopt;
        bits = bits << 6 | (values[letter] - 1);
        held += 6;
        if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
    }
    return bytes;
}

std::size_t depth_of(const Json& root) {
    std::size_t depth = 0;
    for (std::vector level{&root}; !level.empty(); ++depth) {
        for (const Json* json : std::exchange(level, {})) {
            for (const Json& child : *json) {
                if (&child != json && child.is_structured()) level.push_back(&child);
            }
        }
    }
    return depth;
}

/// The stride has been checked, as the library asserts on it.
bool decode_meshopt(std::string_view mode, std::string_view filter, Bytes packed, std::size_t count,
                    std::size_t stride, void* out) {
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) =
        meshopt_decodeIndexSequence;
    if (mode == "ATTRIBUTES") decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (decode(out, count, stride, packed.data(), packed.size()) != 0) return false;
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(out, count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(out, count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(out, count, stride);
    return true;
}

bool is_meshopt_layout(std::string_view mode, std::string_view filter, std::size_t count,
                       std::size_t stride) {
    if (mode != "ATTRIBUTES") {
        return (stride == 2 || stride == 4) && (filter.empty() || filter == "NONE") &&
               (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
    }
    if (filter == "OCTAHEDRAL") return stride == 4 || stride == 8;
    return filter == "QUATERNION" ? stride == 8 : stride > 0 && stride <= 256 && stride % 4 == 0;
}

}  // namespace

File::File(Source& source) : source_(source), companions_(source) {
    const std::string_view json = read_container();
    try {
        root_ = Json::parse(json.substr(0, json.find('\0')));
    } catch (const Json::parse_error& error) {
        const bool cut_off = error.byte > json.size();
        source.fail_at_line(json.data() + std::min(json.size(), error.byte - 1),
                            cut_off ? "the file is cut off" : "its JSON is damaged");
    }
    if (depth_of(root_) > limits::nesting)
        source.fail("its JSON nests past the limit of {} levels", limits::nesting);
    const std::string_view version = text(member(root_, "asset"), "version");
    if (!version.starts_with('2')) {
        source.fail("its glTF version is {}; only 2 is read", quoted_text(version));
    }
}

/// Gives the JSON text.
std::string_view File::read_container() {
    source_.decode_text();
    std::string_view rest = source_.content();
    if (!rest.starts_with("glTF")) return rest;
    if (rest.size() < 20 || number_at<std::uint32_t>(&rest[8]) > rest.size()) {
        source_.fail_at_byte(rest.data() + rest.size(), "the file is cut off");
    }
    if (number_at<std::uint32_t>(&rest[4]) != 2) source_.fail("only version 2 of binary glTF is read");
    rest = rest.substr(0, std::max(number_at<std::uint32_t>(&rest[8]), 20U)).substr(12);
    std::optional<std::string_view> json;
    while (rest.size() >= 8) {
        const std::string_view chunk = slice(rest, 8, number_at<std::uint32_t>(rest.data()), "a chunk");
        if (rest.substr(4, 4) == "JSON" && !json) json = chunk;
        if (rest.substr(4, 3) == "BIN" && !binary_chunk_) binary_chunk_ = keep(chunk);
        rest.remove_prefix(8 + chunk.size());
    }
    if (!json) source_.fail("it has no JSON chunk");
    return *json;
}

std::size_t File::checked_whole(const Json& value, const char* what) const {
    // Small enough that a count times a stride cannot overflow.
    constexpr double most = 1e12;
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > most || number != std::floor(number)) {
        source_.fail("a value for \"{}\" is missing or out of range", what);
    }
    return static_cast<std::size_t>(number);
}

std::size_t File::whole(const Json& object, const char* key, std::optional<std::size_t> usual) const {
    const Json& value = member(object, key);
    return value.is_null() && usual ? *usual : checked_whole(value, key);
}

std::size_t File::index_into(const char* array, const Json& index) const {
    const std::size_t at = checked_whole(index, array);
    const Json& items = member(root_, array);
    if (!items.is_array() || at >= items.size()) {
        source_.fail("it refers to {}[{}], which it lacks", array, at);
    }
    return at;
}

std::string_view File::slice(std::string_view bytes, std::size_t offset, std::size_t size,
                             std::string_view what) const {
    if (offset + size > bytes.size()) {
        source_.fail("it is cut off or damaged: {} needs {} bytes of {}", what, offset + size, bytes.size());
    }
    return bytes.substr(offset, size);
}

std::string& File::allocate(std::size_t size) {
    allocated_ += size;
    if (allocated_ > limits::unpacked_bytes) {
        source_.fail("it unpacks past the limit of {} bytes", limits::unpacked_bytes);
    }
    return owned_.emplace_back(size, '\0');
}

std::optional<std::string> File::inline_data(std::string_view uri) const {
    if (!uri.starts_with("data:")) return std::nullopt;
    const std::size_t comma = uri.find(',');
    const std::string_view data = uri.substr(comma + 1);
    if (!uri.substr(0, comma).ends_with(";base64")) return percent_decoded(data);
    auto bytes = from_base64(data);
    if (!bytes) source_.fail("the base64 text of a data URI is damaged");
    return bytes;
}

std::string_view File::read_buffer(std::string_view uri) {
    const auto found = companions_.find(uri, Companions::Reach::own_folder);
    if (!found || !found->refusal.empty()) {
        source_.fail("its buffer {} was not found in its folder{}", quoted_text(percent_decoded(uri)),
                     found ? ": " + found->refusal : "");
    }
    try {
        const auto [entry, is_new] = buffers_by_path_.try_emplace(found->path);
        if (is_new) {
            source_.log().files.push_back(found->path);
            entry->second = keep(os::InputFile(found->path).read_text());
        }
        return entry->second;
    } catch (const Error& error) {
        source_.fail(error.what());
    }
}

std::string_view File::buffer(std::size_t index) {
    if (const auto known = buffers_.find(index); known != buffers_.end()) return known->second;
    const Json& json = root_["buffers"][index];
    const std::string_view uri = text(json, "uri");
    std::string_view bytes = binary_chunk_.value_or("");
    if (auto data = inline_data(uri)) {
        bytes = owned_.emplace_back(std::move(*data));
    } else if (!uri.empty()) {
        bytes = read_buffer(uri);
    }
    const bool is_file = !uri.empty() && !uri.starts_with("data:");
    const std::string name = is_file ? "the buffer " + quoted_text(uri) : fmt::format("buffers[{}]", index);
    return buffers_[index] = slice(bytes, 0, whole(json, "byteLength"), name);
}

std::string_view File::view(const Json& index) {
    const std::size_t at = index_into("bufferViews", index);
    if (const auto known = unpacked_views_.find(at); known != unpacked_views_.end()) return known->second;
    const Json& packed = extension(item("bufferViews", index), "EXT_meshopt_compression");
    const Json& json = packed.is_null() ? item("bufferViews", index) : packed;
    const std::string_view bytes =
        slice(buffer(index_into("buffers", member(json, "buffer"))), whole(json, "byteOffset", 0),
              whole(json, "byteLength"), fmt::format("bufferViews[{}]", at));
    return packed.is_null() ? bytes : unpacked_views_[at] = unpack_view(packed, bytes);
}

std::string_view File::unpack_view(const Json& packed, std::string_view bytes) {
    // The format cannot pack more tightly than this.
    constexpr std::size_t best_ratio = 64;
    const std::size_t count = whole(packed, "count");
    const std::size_t stride = whole(packed, "byteStride");
    const std::string_view mode = text(packed, "mode");
    const std::string_view filter = text(packed, "filter");
    if (is_meshopt_layout(mode, filter, count, stride) && count * stride <= best_ratio * bytes.size()) {
        std::string& out = allocate(count * stride);
        if (decode_meshopt(mode, filter, as_bytes(bytes), count, stride, out.data())) return out;
    }
    source_.fail("a buffer view that is packed with meshopt is damaged");
}

Scalar File::component_type(const Json& object) const {
    constexpr std::size_t gl_byte = 5120;
    const std::size_t code = whole(object, "componentType");
    if (code < gl_byte || code > gl_byte + static_cast<std::size_t>(Scalar::float32)) {
        source_.fail("{} is not a component type", code);
    }
    return static_cast<Scalar>(code - gl_byte);
}

std::optional<Accessor> File::attribute(const Json& attributes, const std::string& name, int components,
                                        std::size_t count) {
    const Json& index = member(attributes, name.c_str());
    if (index.is_null()) return std::nullopt;
    const Accessor found = accessor(index, components);
    if (found.count < count) source_.fail("an attribute {} has too few elements", name);
    return found;
}

Accessor File::accessor(const Json& index, int least_components) {
    constexpr std::array<std::string_view, 4> shapes{"SCALAR", "VEC2", "VEC3", "VEC4"};
    constexpr std::array<float, 4> full_scales{127, 255, 32'767, 65'535};
    const std::size_t at = index_into("accessors", index);
    const Json& json = item("accessors", index);
    const std::string name = fmt::format("accessors[{}]", at);
    const int components = std::ranges::find(shapes, text(json, "type")) - shapes.begin() + 1;
    if (components < least_components || components > 4) {
        source_.fail(name + " has the wrong type for its use");
    }
    Accessor result{whole(json, "count"), components, component_type(json)};
    source_.check_size(0, result.count);
    if (json.value("normalized", false) && result.type < Scalar::int32) {
        result.full_scale = full_scales[static_cast<int>(result.type)];
    }
    const std::size_t size = components * size_of(result.type);
    if (const Json& view_index = member(json, "bufferView"); !view_index.is_null() && result.count > 0) {
        result.stride = whole(item("bufferViews", view_index), "byteStride", 0);
        if (result.stride == 0) result.stride = size;
        if (result.stride < size || result.stride > 256) {
            source_.fail(name + " has a stride that is out of range");
        }
        result.bytes = slice(view(view_index), whole(json, "byteOffset", 0),
                             (result.count - 1) * result.stride + size, name);
    }
    if (const Json& sparse = member(json, "sparse"); !sparse.is_null()) {
        if (!sparse_accessors_.contains(at)) sparse_accessors_[at] = apply_sparse(result, sparse);
        result.bytes = sparse_accessors_[at];
        result.stride = size;
    }
    return result;
}

std::string_view File::apply_sparse(const Accessor& base, const Json& sparse) {
    const std::size_t count = whole(sparse, "count");
    const auto part = [&](const Json& json, std::size_t size) {
        return slice(view(member(json, "bufferView")), whole(json, "byteOffset", 0), count * size,
                     "a sparse accessor");
    };
    const std::size_t size = base.components * size_of(base.type);
    const Scalar index_type = component_type(member(sparse, "indices"));
    const std::string_view indices = part(member(sparse, "indices"), size_of(index_type));
    const std::string_view values = part(member(sparse, "values"), size);
    // With no view below it, nothing else ties its count to the size of the file.
    if (base.bytes.empty() && base.count > 65'536 + 1024 * count) {
        source_.fail("a sparse accessor is nearly all zeros");
    }
    std::string& dense = allocate(base.count * size);
    for (std::size_t at = 0; !base.bytes.empty() && at < base.count; ++at) {
        base.bytes.copy(&dense[at * size], size, at * base.stride);
    }
    for (std::size_t at = 0; at < count; ++at) {
        const double target = scalar_at(&indices[at * size_of(index_type)], index_type);
        if (!(target >= 0 && target < static_cast<double>(base.count))) {
            source_.fail("a sparse accessor has an index out of range");
        }
        values.copy(&dense[static_cast<std::size_t>(target) * size], size, at * size);
    }
    return dense;
}

}  // namespace texwrap::gltf
