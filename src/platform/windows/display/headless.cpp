#include "display/headless.hpp"

namespace texwrap {

std::shared_ptr<void> HeadlessContext::without_display() {
    return nullptr;
}

}  // namespace texwrap
