// Built once for each bitmap format, with RECOGNIZES and DECODE naming its two functions.

#include <cstdlib>

#include "io/image/decode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace texwrap;
    if (!bitmap::RECOGNIZES({data, size})) return 0;
    try {
        bitmap::Reading reading;
        const Image image = bitmap::DECODE({data, size}, reading);
        if (image.pixels.size() != bitmap::checked_area(image.width, image.height)) std::abort();
    } catch (const Error&) {
        // A refusal is a right answer.
    }
    return 0;
}
