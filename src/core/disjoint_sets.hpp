#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace texwrap {

/// Union-find over the numbers from 0.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : leaders_(count) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    std::uint32_t leader_of(std::uint32_t item) {
        while (leaders_[item] != item) item = leaders_[item] = leaders_[leaders_[item]];
        return item;
    }

    /// The lower of the two leaders leads both sets.
    void unite(std::uint32_t one, std::uint32_t other) {
        one = leader_of(one);
        other = leader_of(other);
        leaders_[std::max(one, other)] = std::min(one, other);
    }

    /// Both must be leaders.
    void subordinate(std::uint32_t follower, std::uint32_t leader) { leaders_[follower] = leader; }

private:
    std::vector<std::uint32_t> leaders_;
};

}  // namespace texwrap
