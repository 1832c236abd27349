#pragma once

#include <functional>

#include <texwrap/findings.hpp>
#include <texwrap/scene.hpp>

namespace texwrap {

struct Cure {
    std::string label;
    std::string help;
    /// For Editor::edit.
    std::function<void(Scene&)> apply;
};

/// One finding as the user reads it.
struct Verdict {
    std::string name;
    std::string figure;
    std::string meaning;
    /// The one that shows where it is.
    Overlay overlay = Overlay::faults;
    bool is_fault = false;
    /// For the wrap that holds most of the fault, which it makes the current one. Absent where nothing is
    /// wrong, or nothing is left to try.
    std::optional<Cure> cure;
    /// Follows the figure, where that depends on the mesh's unit.
    std::string unit;
};

/// Smeared, streaked, mirrored, repeats, stretch, density and error, in that order.
std::vector<Verdict> verdicts_on(const Findings& findings, const Scene& scene);

}  // namespace texwrap
