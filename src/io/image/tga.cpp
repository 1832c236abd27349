#include "io/image/decode.hpp"
#include "io/image/stb.hpp"

// stb_image unpacks the pixels. The length, the column order and the meaning of alpha are settled here.
namespace texwrap::bitmap {
namespace {

constexpr std::size_t header_size = 18;
enum Field { id_size = 0, has_palette = 1, type = 2, palette_bits = 7, pixel_bits = 16, descriptor = 17 };
enum Type { paletted = 1, true_color = 2, grey = 3, run_length_flag = 8 };
enum Descriptor { alpha_bits = 0x0F, right_to_left = 0x10, top_down = 0x20, interleaved = 0xC0 };

bool is_color_depth(int bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

void require_all_pixels(Bytes file, std::uint64_t area) {
    const std::uint64_t pixel_size = (file[pixel_bits] + 7) / 8;
    std::uint64_t end = header_size + file[id_size];
    if (file[has_palette] != 0) end += little_endian(file, 5, 2) * ((file[palette_bits] + 7) / 8);
    if ((file[type] & run_length_flag) == 0) return require_length(file, end + area * pixel_size, "pixels");
    for (std::uint64_t done = 0; done < area;) {
        require_length(file, end + 1, "pixels");
        const std::uint64_t count = (file[end] & 0x7F) + 1;
        end += 1 + ((file[end] & 0x80) != 0 ? 1 : count) * pixel_size;
        done += count;
    }
    require_length(file, end, "pixels");
}

/// True if a TGA 2.0 extension area says that the fourth channel is not alpha.
bool disowns_alpha(Bytes file) {
    constexpr std::size_t footer_size = 26;
    constexpr std::uint64_t attributes_type = 494;
    using namespace std::string_view_literals;
    if (file.size() < footer_size || !as_chars(file).ends_with("TRUEVISION-XFILE.\0"sv)) return false;
    const std::uint64_t extension = little_endian(file, file.size() - footer_size, 4);
    return extension != 0 && extension + attributes_type < file.size() &&
           file[extension + attributes_type] < 3;
}

}  // namespace

bool is_tga(Bytes file) {
    if (file.size() < header_size || (file[descriptor] & interleaved) != 0) return false;
    const int bits = file[pixel_bits];
    const bool indexable = bits == 8 || bits == 16;
    switch (file[type] & ~run_length_flag) {
        case paletted: return file[has_palette] == 1 && indexable && is_color_depth(file[palette_bits]);
        case true_color: return file[has_palette] == 0 && is_color_depth(bits);
        case grey: return file[has_palette] == 0 && indexable;
        default: return false;
    }
}

Image decode_tga(Bytes file, Reading&) {
    require_all_pixels(file, checked_area(little_endian(file, 12, 2), little_endian(file, 14, 2)));
    if (file[has_palette] != 0 && (little_endian(file, 3, 2) != 0 || little_endian(file, 5, 2) == 0)) {
        throw Error("byte 3: the TGA's palette is empty or does not start at colour 0");
    }
    Image image = unpack_with_stb(file, "TGA");
    if ((file[descriptor] & right_to_left) != 0) mirror_left_to_right(image);
    if ((file[descriptor] & top_down) == 0) image.stored_rows = RowOrder::bottom_up;
    // Many writers store real alpha and still declare no alpha bits, so that field alone decides nothing.
    if ((file[descriptor] & alpha_bits) == 0 && disowns_alpha(file)) make_opaque(image.pixels);
    make_opaque_if_invisible(image.pixels);
    return image;
}

}  // namespace texwrap::bitmap
