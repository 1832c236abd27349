#include "platform/page.hpp"

namespace texwrap::os {

Page* page() {
    return nullptr;
}

}  // namespace texwrap::os
