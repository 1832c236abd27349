#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <zip.h>

#include "io/read/source.hpp"

namespace texwrap::read {

/// The source's content as a ZIP archive. No entry yields more than the directory says, and the directory's
/// total is checked against limits::unpacked_bytes, so unpacking each entry once stays within that.
class ZipArchive {
public:
    explicit ZipArchive(Source& source);

    /// One spelling for all that name an entry: letter case, %20, backslashes and a leading slash do not
    /// matter.
    static std::string key_of(std::string_view path);

    Source& source() const { return source_; }
    bool has(std::string_view path) const { return entries_.contains(key_of(path)); }
    /// Gives `take` the entry piece by piece, on any thread, while the next piece is unpacked. Fails if the
    /// entry is missing or damaged.
    void unpack(std::string_view path, const std::function<void(std::string_view piece)>& take);
    std::string unpack_whole(std::string_view path);

private:
    void read_directory();
    const zip_stat_t& entry_at(std::string_view path) const;

    Source& source_;
    std::unique_ptr<zip_t, void (*)(zip_t*)> handle_{nullptr, zip_discard};
    std::map<std::string, zip_stat_t> entries_;
};

}  // namespace texwrap::read
