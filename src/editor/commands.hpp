#pragma once

#include "scene/parameters.hpp"

/// What the window's controls do to a scene. Those that take a Scene go through Editor::edit, work on the
/// current wrap and may throw Error.
namespace texwrap {

/// TEXTURE.exe's Space: halts a turning object, and steps a halted one.
void halt_or_step(View& view);
/// Stops on a whole step, and goes so many further.
void step_by(View& view, int steps);
void scale_object(View& view, float factor);
/// Frames the object from the front, at step 0.
void reset_view(View& view);

/// Sets one value. No other changes, unless the row is one that reshapes the wrap.
void set_value(Scene& scene, const Parameter& parameter, const Setting& setting);
/// Hands one value back to be fitted.
void fit_value(Scene& scene, Value value);
/// Fits every value to the type.
void fit_all(Scene& scene);
/// Picks the type too.
void fit_auto(Scene& scene);
/// Takes a step of placing.hpp. It does nothing while the scene has no mesh.
void place_with(Scene& scene, const std::function<Wrap(const Wrap&, const Target&)>& step);

void add_wrap(Scene& scene);
void remove_wrap(Scene& scene);
/// Moves it among the others: 1 to lie over the next, -1 under the one before.
void move_wrap(Scene& scene, int places);

/// A POSIX shell command that exports what the window would.
std::string export_command(const Scene& scene, const std::string& output);

}  // namespace texwrap
