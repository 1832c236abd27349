#pragma once

#include <memory>

#include "io/image/decode.hpp"

/// stb_image makes up whatever a file lacks, so check the file's length and size first.
namespace texwrap::bitmap {

/// `format` is the name in messages.
Image unpack_with_stb(Bytes file, std::string_view format);
/// Red, green and blue for each pixel.
std::unique_ptr<float[], void (*)(void*)> unpack_floats_with_stb(Bytes file, std::string_view format);

}  // namespace texwrap::bitmap
