#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace texwrap {

inline constexpr std::uint32_t no_index = ~0U;

/// An index for each of a great many items, `no_index` until it is set. Its cost follows the items that are
/// set.
class SparseIndices {
public:
    std::uint32_t get(std::size_t item) const {
        const std::size_t page = item / page_size;
        return page < pages_.size() && pages_[page] ? (*pages_[page])[item % page_size] : no_index;
    }

    std::uint32_t& operator[](std::size_t item) {
        const std::size_t page = item / page_size;
        if (page >= pages_.size()) pages_.resize(page + 1);
        if (!pages_[page]) (pages_[page] = std::make_unique<Page>())->fill(no_index);
        return (*pages_[page])[item % page_size];
    }

private:
    static constexpr std::size_t page_size = 256;
    using Page = std::array<std::uint32_t, page_size>;

    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace texwrap
