#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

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

/// Calls work(i) for each number in [0, count), a block to a thread.
template <class Work>
void parallel_for(std::size_t count, std::size_t block_size, const Work& work) {
    parallel_blocks(count, block_size, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) work(i);
    });
}

/// The numbers in [0, count) that pass the test, in order.
template <class Test>
std::vector<std::uint32_t> parallel_select(std::size_t count, std::size_t block_size, const Test& test) {
    std::vector<std::vector<std::uint32_t>> found(block_count(count, block_size));
    parallel_blocks(count, block_size, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            if (test(i)) found[begin / block_size].push_back(i);
        }
    });
    std::vector<std::uint32_t> all;
    for (const std::vector<std::uint32_t>& some : found) all.insert(all.end(), some.begin(), some.end());
    return all;
}

}  // namespace texwrap
