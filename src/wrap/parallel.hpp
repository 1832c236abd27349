#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace texwrap {

/// Calls work(0) to work(count - 1), on several threads where there are several. An exception from one call
/// comes out of this function.
void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work);

inline std::size_t block_count(std::size_t count, std::size_t block_size) {
    return (count + block_size - 1) / block_size;
}

/// Calls work(begin, end) for consecutive blocks of [0, count). The blocks do not depend on the number of
/// threads, so results that are gathered block by block (begin / block_size) are the same everywhere.
template <class Work>
void parallel_blocks(std::size_t count, std::size_t block_size, const Work& work) {
    parallel_each(block_count(count, block_size), [&](std::size_t block) {
        work(block * block_size, std::min(count, (block + 1) * block_size));
    });
}

}  // namespace texwrap
