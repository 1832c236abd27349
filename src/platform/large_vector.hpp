#pragma once

#include <cstddef>
#include <vector>

namespace texwrap::os {

/// Asks for huge pages behind memory that is about to be filled. Faulting it in page by page takes as long as
/// the parsing of a binary mesh.
void prefer_huge_pages(void* memory, std::size_t size);

/// Like reserve(), for a vector that may be large and will be filled.
template <class Value>
void reserve_large(std::vector<Value>& values, std::size_t count) {
    values.reserve(count);
    prefer_huge_pages(values.data(), count * sizeof(Value));
}

template <class Value>
void resize_large(std::vector<Value>& values, std::size_t count) {
    reserve_large(values, count);
    values.resize(count);
}

}  // namespace texwrap::os
