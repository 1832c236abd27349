#include "io/read/zip_archive.hpp"

#include <algorithm>
#include <new>

#include <texwrap/limits.hpp>

#include "core/parallel.hpp"

namespace texwrap::read {

ZipArchive::ZipArchive(Source& source) : source_(source) {
    zip_source_t* const bytes =
        zip_source_buffer_create(source.content().data(), source.content().size(), 0, nullptr);
    if (bytes == nullptr) throw std::bad_alloc();
    handle_.reset(zip_open_from_source(bytes, ZIP_RDONLY, nullptr));
    if (!handle_) {
        zip_source_free(bytes);
        source.fail(source.content().starts_with("PK")
                        ? "it is cut off or damaged: the ZIP directory at its end cannot be read"
                        : "it is not a ZIP archive, as a file of this format must be");
    }
    read_directory();
}

std::string ZipArchive::key_of(std::string_view path) {
    std::string key = lower_case(percent_decoded(path));
    std::ranges::replace(key, '\\', '/');
    return key.erase(0, key.starts_with("./") ? 2 : key.find_first_not_of('/'));
}

void ZipArchive::read_directory() {
    const std::uint64_t count = zip_get_num_entries(handle_.get(), 0);
    source_.check_limit(count, limits::placements, "files in an archive");
    std::uint64_t total = 0;
    for (std::uint64_t index = 0; index < count; ++index) {
        zip_stat_t entry{};
        if (zip_stat_index(handle_.get(), index, ZIP_FL_ENC_RAW, &entry) != 0) {
            source_.fail("its ZIP directory is damaged at entry {}", index + 1);
        }
        total += std::min<std::uint64_t>(entry.size, limits::unpacked_bytes + 1);
        source_.check_limit(total, limits::unpacked_bytes, "unpacked bytes");
        // A program that adds to an archive leaves the older entry of a name in it.
        entries_.insert_or_assign(key_of(entry.name), entry);
    }
}

const zip_stat_t& ZipArchive::entry_at(std::string_view path) const {
    const auto found = entries_.find(key_of(path));
    if (found == entries_.end()) source_.fail("the archive lacks {}", quoted_text(path));
    const zip_stat_t& entry = found->second;
    if (entry.encryption_method != ZIP_EM_NONE)
        source_.fail("{} is locked with a password", quoted_text(path));
    if (entry.comp_method != ZIP_CM_STORE && entry.comp_method != ZIP_CM_DEFLATE) {
        source_.fail("{} is packed by a method other than Deflate", quoted_text(path));
    }
    return entry;
}

void ZipArchive::unpack(std::string_view path, const std::function<void(std::string_view)>& take) {
    constexpr std::uint64_t piece_size = 1 << 20;
    const zip_stat_t& entry = entry_at(path);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(handle_.get(), entry.index, 0), zip_fclose);
    std::uint64_t left = entry.size;
    const auto fill = [&](std::string& piece) {
        piece.resize(std::min(left, piece_size));
        left -= piece.size();
        // Reading past the end is what has the checksum checked.
        char past_end = 0;
        return zip_fread(file.get(), piece.data(), piece.size()) == std::ssize(piece) &&
               (left > 0 || zip_fread(file.get(), &past_end, 1) == 0);
    };
    std::string piece;
    std::string next;
    for (bool is_sound = file && fill(piece); !is_sound || !piece.empty(); piece.swap(next)) {
        if (!is_sound) {
            source_.fail("{} is damaged: it does not unpack to the size and checksum that the archive lists",
                         quoted_text(path));
        }
        source_.advance(piece.size() * entry.comp_size / entry.size);
        parallel_each(2, [&](std::size_t task) {
            if (task == 0) return take(piece);
            is_sound = fill(next);
        });
    }
}

std::string ZipArchive::unpack_whole(std::string_view path) {
    std::string whole;
    unpack(path, [&](std::string_view piece) { whole += piece; });
    return whole;
}

}  // namespace texwrap::read
