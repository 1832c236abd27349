#include "display/system_fonts.hpp"

namespace texwrap {

// A page may not read the system's fonts.
std::optional<SystemFont> font_for(char32_t /*letter*/,
                                   const std::function<bool(const SystemFont&)>& /*is_usable*/) {
    return {};
}

}  // namespace texwrap
