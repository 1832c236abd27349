#pragma once

#include "scene/parameters.hpp"
#include "ui/workspace.hpp"

namespace texwrap {

/// A row of the panel that edits one row of the parameter table, for the current wrap. Its parts are named
/// KEY, and "KEY 0" and so on for each number.
void draw_field(Workspace& space, std::string_view key);

/// Fields side by side that share the rest of the line with their unit, if they have one. `speed` gives each
/// one's change for a point of dragging. True if one changed.
bool drag_numbers(Widgets& widgets, const std::string& name, std::span<float> numbers,
                  const std::function<float(int)>& speed, float least, float most,
                  const std::string& unit = "");

/// A button with the bitmap's name, which opens another, and one that removes it.
void draw_bitmap_field(Workspace& space, std::string_view key, int slot, const std::string& when_empty);

}  // namespace texwrap
