#pragma once

#include "ui/actions.hpp"

/// The strips round the main view. Each fills the current window.
namespace texwrap {

void draw_tool_bar(Workspace& space, const Actions& actions);
/// Go, halt and step, with the step counter.
void draw_transport_bar(Workspace& space, const Actions& actions);
/// The latest news or the work in progress, and the mesh's counts.
void draw_status_bar(Workspace& space);
/// Errors and notices, which stay until they are dismissed or the next file is opened.
void draw_messages(Workspace& space);
/// The current step's text, and the way to the next.
void draw_lesson(Workspace& space);

}  // namespace texwrap
