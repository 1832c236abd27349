#include <texwrap/load.hpp>

#include <algorithm>
#include <array>
#include <new>

#include "core/text.hpp"
#include "io/common/foreign_formats.hpp"
#include "io/image/decode.hpp"
#include "platform/input_file.hpp"

namespace texwrap {
namespace {

/// Enough of a file to know its format by.
constexpr std::size_t signature_size = 4096;

struct Reader {
    ImageFormat format;
    bool (*recognizes)(Bytes);
    Image (*decode)(Bytes, bitmap::Reading&);
};

constexpr std::array readers{
    Reader{ImageFormat::png, bitmap::is_png, bitmap::decode_png},
    Reader{ImageFormat::jpeg, bitmap::is_jpeg, bitmap::decode_jpeg},
    Reader{ImageFormat::bmp, bitmap::is_bmp, bitmap::decode_bmp},
    Reader{ImageFormat::pnm, bitmap::is_pnm, bitmap::decode_pnm},
    Reader{ImageFormat::webp, bitmap::is_webp, bitmap::decode_webp},
    Reader{ImageFormat::tiff, bitmap::is_tiff, bitmap::decode_tiff},
    Reader{ImageFormat::gif, bitmap::is_gif, bitmap::decode_gif},
    Reader{ImageFormat::psd, bitmap::is_psd, bitmap::decode_psd},
    Reader{ImageFormat::hdr, bitmap::is_hdr, bitmap::decode_hdr},
    Reader{ImageFormat::tga, bitmap::is_tga, bitmap::decode_tga},
};

const Reader* reader_for(Bytes file) {
    const auto found =
        std::ranges::find_if(readers, [&](const Reader& reader) { return reader.recognizes(file); });
    return found == readers.end() ? nullptr : &*found;
}

Image read_image(Bytes bytes, const std::filesystem::path& path, Profile profile, LoadLog* log) {
    try {
        if (bytes.empty()) throw Error("the file is empty");
        const Reader* reader = reader_for(bytes);
        if (reader == nullptr) {
            throw Error(foreign_format_advice(bytes, path)
                            .value_or("it does not start as a PNG, JPEG, WebP, TIFF, BMP, PPM, PGM, GIF, "
                                      "PSD, HDR or TGA bitmap"));
        }
        bitmap::Reading reading{profile};
        Image image = reader->decode(bytes, reading);
        for (const std::string& notice : reading.notices) {
            if (log != nullptr) log->notices.push_back(to_utf8(path.filename()) + ": " + notice);
        }
        image.format = reader->format;
        image.name = to_utf8(path.filename());
        return image;
    } catch (const Error& error) {
        throw Error(to_utf8(path) + ": " + error.what());
    } catch (const std::bad_alloc&) {
        throw Error(to_utf8(path) + ": there is not enough memory for this bitmap");
    }
}

}  // namespace

Image decode_image(std::span<const std::uint8_t> bytes, const std::filesystem::path& path, Profile profile) {
    return read_image(bytes, path, profile, nullptr);
}

Image load_image(const std::filesystem::path& path, LoadLog* log, Profile profile) {
    Progress* const progress = log != nullptr ? log->progress : nullptr;
    // Reporting the present share only looks for a cancellation: this may be one step in loading a mesh.
    if (progress != nullptr) report(progress, progress->fraction());
    os::InputFile file(path);
    if (log != nullptr) log->files.push_back(path);
    // A file of another kind is refused by its start, however long it is.
    const Bytes start = file.read(signature_size);
    return read_image(reader_for(start) != nullptr ? file.read() : start, path, profile, log);
}

bool is_image_file(const std::filesystem::path& path) {
    try {
        return reader_for(os::InputFile(path).read(signature_size)) != nullptr;
    } catch (const std::exception&) {
        return false;
    }
}

std::span<const std::string_view> image_extensions() {
    static constexpr std::array<std::string_view, 18> extensions{
        ".bmp",  ".dib", ".ppm",  ".pgm", ".pbm",  ".pnm", ".pam", ".png", ".jpg",
        ".jpeg", ".tga", ".webp", ".tif", ".tiff", ".gif", ".psd", ".psb", ".hdr"};
    return extensions;
}

}  // namespace texwrap
