#include "io/write/write_file.hpp"

#include "io/image/encode.hpp"
#include "io/read/source.hpp"
#include "io/write/file_set.hpp"

namespace texwrap {

void write_file(const std::filesystem::path& path, std::string_view content, const SaveOptions& options) {
    writing::FileSet files(options);
    files.add(path).write(content);
    files.commit();
}

void save_png(const Image& image, const std::filesystem::path& path, const SaveOptions& options) {
    write_file(path, read::as_chars(encode_png(image)), options);
}

}  // namespace texwrap
