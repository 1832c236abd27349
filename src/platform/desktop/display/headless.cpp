#include "display/headless.hpp"

#include <texwrap/error.hpp>

#include "display/window.hpp"

namespace texwrap {

HeadlessContext::HeadlessContext() : owner_(without_display()) {
    if (owner_) return;
    try {
        owner_ = std::make_shared<Window>(glm::ivec2(64), false);
    } catch (const Error&) {
        throw Error(
            "cannot render, because no driver offers OpenGL 3.3. Mesa's software driver will do "
            "(on Debian: libegl-mesa0 and libgl1-mesa-dri).");
    }
}

}  // namespace texwrap
