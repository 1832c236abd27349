#pragma once

#include <memory>

namespace texwrap {

/// A current OpenGL 3.3 core context with nothing on screen: through EGL, which needs no display, or else in
/// a hidden window.
class HeadlessContext {
public:
    /// Throws Error, in plain words, where there is no OpenGL 3.3.
    HeadlessContext();

private:
    /// Null where the system offers none.
    static std::shared_ptr<void> without_display();

    std::shared_ptr<void> owner_;
};

}  // namespace texwrap
