#include <cstdint>
#include <cstdlib>

#include <texwrap/create_wrap.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace texwrap;
    Wrap wrap;
    try {
        Notices notices;
        wrap = parse_create_wrap({reinterpret_cast<const char*>(data), size}, &notices);
    } catch (const Error&) {
        return 0;
    }
    if (parse_create_wrap(format_create_wrap(wrap)) != wrap) std::abort();
    return 0;
}
