#pragma once

#include <string>
#include <vector>

#include <texwrap/image.hpp>

/// What xdotool cannot do. Xlib's names clash with ours, so they stay in the source file.
namespace texwrap::test {

/// Drags the files onto the window as a file manager would. It returns once the window has taken them, so the
/// window's events must be handled meanwhile. False if it never asks for them.
bool drop_files(unsigned long window, const std::vector<std::string>& paths, glm::ivec2 at = {600, 300});
/// Presses the window's close button, as a window manager would.
void ask_to_close(unsigned long window);

/// What the window shows, as the display has it.
Image screenshot(unsigned long window);

}  // namespace texwrap::test
