#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zlib.h>

/// ZIP archives from PKWARE's application note, with none of the product's code.
namespace texwrap::test {

struct ZipEntry {
    std::string name;
    std::string content;
    /// What the headers give as the unpacked size, where that is to be wrong.
    std::optional<std::uint64_t> stated_size;
};

struct ZipStyle {
    bool is_deflated = true;
    /// Sizes and offsets stand in extra fields, as slicers write them for files of any size.
    bool is_zip64 = false;
};

inline std::string little_endian(std::uint64_t value, int bytes) {
    std::string text;
    for (int at = 0; at < bytes; ++at) text += static_cast<char>(value >> (8 * at));
    return text;
}

inline std::string deflated(std::string_view text) {
    uLongf size = compressBound(text.size());
    std::string packed(size, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
              text.size(), 1);
    // Without zlib's header and checksum.
    return packed.substr(2, size - 6);
}

inline std::string zipped(const std::vector<ZipEntry>& entries, ZipStyle style = {}) {
    const auto le = little_endian;
    const auto narrow = [&](std::uint64_t value) { return le(style.is_zip64 ? 0xFFFFFFFF : value, 4); };
    std::string body;
    std::string directory;
    for (const auto& [name, content, stated_size] : entries) {
        const std::string data = style.is_deflated ? deflated(content) : content;
        const std::uint64_t size = stated_size.value_or(content.size());
        const std::string extra =
            style.is_zip64 ? le(1, 2) + le(24, 2) + le(size, 8) + le(data.size(), 8) + le(body.size(), 8)
                           : "";
        const std::string header =
            le(45, 2) + le(0, 2) + le(style.is_deflated ? 8 : 0, 2) + le(0x00210000, 4) +
            le(crc32(0, reinterpret_cast<const Bytef*>(content.data()), content.size()), 4) +
            narrow(data.size()) + narrow(size) + le(name.size(), 2) + le(extra.size(), 2);
        for (const std::string& field : {std::string("PK\1\2"), le(45, 2), header, std::string(10, '\0'),
                                         narrow(body.size()), name, extra}) {
            directory += field;
        }
        for (const std::string& field : {std::string("PK\3\4"), header, name, extra, data}) body += field;
    }
    const std::size_t count = entries.size();
    std::string end;
    if (style.is_zip64) {
        end = "PK\6\6" + le(44, 8) + le(45, 2) + le(45, 2) + le(0, 8) + le(count, 8) + le(count, 8) +
              le(directory.size(), 8) + le(body.size(), 8) + "PK\6\7" + le(0, 4) +
              le(body.size() + directory.size(), 8) + le(1, 4);
    }
    return body + directory + end + "PK\5\6" + le(0, 4) + le(count, 2) + le(count, 2) +
           narrow(directory.size()) + narrow(body.size()) + le(0, 2);
}

}  // namespace texwrap::test
