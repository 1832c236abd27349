#include "platform/large_vector.hpp"

namespace texwrap::os {

// Windows gives huge pages only to privileged programs.
void prefer_huge_pages(void* /*memory*/, std::size_t /*size*/) {}

}  // namespace texwrap::os
