#pragma once

#include "wrap/repair.hpp"

namespace texwrap {

/// What wrapping will make of a triangle, whether it needs repair or not. The result lies in `storage`.
inline std::span<const Piece> pieces_of(const Repairer& repairer, std::uint32_t triangle,
                                        std::vector<Piece>& storage) {
    storage.clear();
    repairer.repair(triangle, storage);
    if (storage.empty()) storage.push_back(repairer.unrepaired(triangle));
    return storage;
}

}  // namespace texwrap
