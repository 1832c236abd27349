#include "io/write/zip_writer.hpp"

#include <memory>
#include <new>

#include <libdeflate.h>
#include <zip.h>

namespace texwrap::writing {
namespace {

/// In memory, nothing else can go wrong.
void require_memory(bool succeeded) {
    if (!succeeded) throw std::bad_alloc();
}

/// An entry on its way into the archive.
struct Feed {
    const ZipEntry* entry = nullptr;
    std::size_t place = 0;

    zip_int32_t method() const { return entry->is_stored ? ZIP_CM_STORE : ZIP_CM_DEFLATE; }
};

/// libzip copies data as it is, if its source gives the method, sizes and checksum.
zip_int64_t serve(void* state, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    Feed& feed = *static_cast<Feed*>(state);
    const Deflated& content = feed.entry->data;
    switch (command) {
        case ZIP_SOURCE_READ: {
            const std::size_t count = content.packed.copy(static_cast<char*>(data), size, feed.place);
            feed.place += count;
            return static_cast<zip_int64_t>(count);
        }
        case ZIP_SOURCE_STAT:
            *static_cast<zip_stat_t*>(data) = {
                .valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_CRC | ZIP_STAT_COMP_METHOD,
                .size = content.size,
                .comp_size = content.packed.size(),
                .crc = content.checksum,
                .comp_method = static_cast<zip_uint16_t>(feed.method())};
            return sizeof(zip_stat_t);
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
        default: return 0;
    }
}

void add(zip_t* archive, Feed& feed) {
    // Noon on 1 January 1980. libzip takes it through local time, and no zone skips that hour.
    constexpr zip_uint16_t dos_time = 12 << 11;
    constexpr zip_uint16_t dos_date = 1 << 5 | 1;
    const std::string& path = feed.entry->path;
    zip_source_t* const source = zip_source_function(archive, serve, &feed);
    require_memory(source != nullptr);
    const zip_int64_t index =
        zip_file_add(archive, path.c_str() + (path.starts_with('/') ? 1 : 0), source, 0);
    if (index < 0) zip_source_free(source);
    require_memory(index >= 0 && zip_set_file_compression(archive, index, feed.method(), 0) == 0 &&
                   zip_file_set_dostime(archive, index, dos_time, dos_date, 0) == 0);
}

}  // namespace

ZipEntry ZipEntry::of_text(std::string_view path, std::string_view text) {
    PackedText packed(nullptr, 1);
    packed.text(text);
    return {std::string(path), packed.finish()};
}

ZipEntry ZipEntry::stored(std::string_view path, std::string_view bytes) {
    return {std::string(path),
            {std::string(bytes), bytes.size(), libdeflate_crc32(0, bytes.data(), bytes.size())},
            true};
}

void write_zip(const std::vector<ZipEntry>& entries, Stream& out) {
    std::vector<Feed> feeds(entries.size());
    // libzip goes back to finish each header, which a Stream cannot do.
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    require_memory(memory != nullptr);
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
        zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
    require_memory(archive != nullptr);
    zip_source_keep(memory.get());
    for (std::size_t at = 0; at < entries.size(); ++at) add(archive.get(), feeds[at] = {&entries[at]});
    require_memory(zip_close(archive.get()) == 0);
    // Closing has freed it.
    [[maybe_unused]] const zip_t* const closed = archive.release();

    require_memory(zip_source_open(memory.get()) == 0);
    std::string piece(1 << 20, '\0');
    while (const zip_int64_t size = zip_source_read(memory.get(), piece.data(), piece.size())) {
        require_memory(size > 0);
        out.text({piece.data(), static_cast<std::size_t>(size)});
    }
}

}  // namespace texwrap::writing
