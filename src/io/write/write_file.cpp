#include "io/write_file.hpp"

#include "core/text.hpp"
#include "io/image/encode.hpp"
#include "io/write/file_set.hpp"
#include "io/write/zip_writer.hpp"
#include "platform/input_file.hpp"

namespace texwrap {

void refuse_input(const std::filesystem::path& path, const SaveOptions& options) {
    if (!writing::is_input(path, options)) return;
    throw Error(to_utf8(path) + ": is an input, which is never overwritten; choose another name");
}

void write_file(const std::filesystem::path& path, std::string_view content, const SaveOptions& options) {
    writing::FileSet files(options);
    files.add(path).write(content);
    files.commit();
}

void write_archive(const std::filesystem::path& path, std::span<const std::filesystem::path> files) {
    std::vector<writing::ZipEntry> entries;
    entries.reserve(files.size());
    for (const std::filesystem::path& file : files) {
        entries.push_back(
            writing::ZipEntry::stored(to_utf8(file.filename()), os::InputFile(file).read_text()));
    }
    os::StagedFile archive(path);
    writing::Stream out(archive, nullptr);
    writing::write_zip(entries, out);
    out.flush();
    archive.commit();
}

void save_png(const Image& image, const std::filesystem::path& path, const SaveOptions& options) {
    write_file(path, as_chars(encode_png(image)), options);
}

}  // namespace texwrap
