#pragma once

#include <cstddef>

/// What the program calls in the browser. web/site/library.js defines these.
extern "C" {

/// Makes a WebGL 2 context current on the canvas.
bool host_open_canvas();
void (*emscripten_GetProcAddress(const char* name))();
int host_canvas_width();
int host_canvas_height();
float host_pixel_ratio();

/// Passes a message to the page. site/page.js lists the topics.
void host_tell(const char* topic, const char* text);
void host_download(const char* path);
/// These give text that lasts until the next of them.
const char* host_address();
const char* host_clipboard();
const char* host_new_folder();

/// Around long work. The page shows its progress, and host_report is false once the user has cancelled it.
void host_begin_work();
bool host_report(float fraction);
void host_end_work();

/// Has a spare copy of the program answer. Gives the answer's size, or -1 if the copy broke down.
std::ptrdiff_t host_ask_spare(const char* request, std::size_t size);
void host_take_answer(char* answer);
}
