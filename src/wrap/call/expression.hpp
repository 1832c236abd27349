#pragma once

#include "wrap/call/tokens.hpp"

namespace texwrap::call {

struct Evaluated {
    double value = 0;
    /// True if it divides integers that leave a remainder, which C would drop.
    bool c_would_truncate = false;
};

/// Works out a constant expression, with real division. Throws Error with the cause.
Evaluated evaluate(Tokens tokens);

}  // namespace texwrap::call
