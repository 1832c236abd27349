#include "io/write_file.hpp"

#include "core/text.hpp"
#include "io/image/encode.hpp"
#include "io/write/file_set.hpp"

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

void save_png(const Image& image, const std::filesystem::path& path, const SaveOptions& options) {
    write_file(path, as_chars(encode_png(image)), options);
}

}  // namespace texwrap
