#include "window/x11_messages.hpp"

#include <X11/Xlib.h>
#include <poll.h>

#include <algorithm>
#include <cctype>

#include <X11/Xutil.h>
#include <fmt/core.h>

namespace texwrap::test {
namespace {

class Connection {
public:
    Connection() : display(XOpenDisplay(nullptr)) {}
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { XCloseDisplay(display); }

    long atom(const char* name) const { return static_cast<long>(XInternAtom(display, name, False)); }

    void send(Window target, const char* type, const std::vector<long>& data) const {
        XEvent event{.xclient = {.type = ClientMessage,
                                 .window = target,
                                 .message_type = XInternAtom(display, type, False),
                                 .format = 32}};
        std::copy(data.begin(), data.end(), event.xclient.data.l);
        XSendEvent(display, target, False, NoEventMask, &event);
        XFlush(display);
    }

    /// Waits for the target's next message, and meanwhile gives it the data whenever it asks: GLFW does so
    /// after the drop, and Wine before. False if none comes for a minute.
    bool await_message(const std::string& data) const {
        for (pollfd socket{ConnectionNumber(display), POLLIN, 0};
             XPending(display) > 0 || ::poll(&socket, 1, 60'000) > 0;) {
            XEvent event{};
            XNextEvent(display, &event);
            if (event.type == ClientMessage) return true;
            if (event.type == SelectionRequest) answer(event.xselectionrequest, data);
        }
        return false;
    }

    void answer(const XSelectionRequestEvent& request, const std::string& data) const {
        XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(data.data()), static_cast<int>(data.size()));
        XEvent reply{.xselection = {.type = SelectionNotify,
                                    .requestor = request.requestor,
                                    .selection = request.selection,
                                    .target = request.target,
                                    .property = request.property,
                                    .time = request.time}};
        XSendEvent(display, request.requestor, False, NoEventMask, &reply);
        XFlush(display);
    }

    Display* display;
};

std::string uri_list(const std::vector<std::string>& paths) {
    std::string list;
    for (const std::string& path : paths) {
        list += "file://";
        for (const unsigned char byte : path) {
            list +=
                std::isalnum(byte) != 0 || byte == '/' ? std::string(1, byte) : fmt::format("%{:02X}", byte);
        }
        list += "\r\n";
    }
    return list;
}

}  // namespace

bool drop_files(unsigned long window, const std::vector<std::string>& paths, glm::ivec2 at) {
    const Connection x;
    const Window own = XCreateSimpleWindow(x.display, DefaultRootWindow(x.display), 0, 0, 1, 1, 0, 0, 0);
    const auto source = static_cast<long>(own);
    XSetSelectionOwner(x.display, x.atom("XdndSelection"), own, CurrentTime);
    x.send(window, "XdndEnter", {source, 5L << 24, x.atom("text/uri-list")});
    x.send(window, "XdndPosition",
           {source, 0, long{at.x} << 16 | at.y, CurrentTime, x.atom("XdndActionCopy")});
    if (!x.await_message(uri_list(paths))) return false;
    x.send(window, "XdndDrop", {source, 0, CurrentTime});
    return x.await_message(uri_list(paths));
}

void ask_to_close(unsigned long window) {
    const Connection x;
    x.send(window, "WM_PROTOCOLS", {x.atom("WM_DELETE_WINDOW"), CurrentTime});
}

Image screenshot(unsigned long window) {
    const Connection x;
    XWindowAttributes size{};
    XGetWindowAttributes(x.display, window, &size);
    XImage* const shown = XGetImage(x.display, window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
    Image image{size.width, size.height,
                std::vector<Rgba>(static_cast<std::size_t>(size.width) * size.height)};
    for (int row = 0; row < image.height; ++row) {
        for (int column = 0; column < image.width; ++column) {
            const unsigned long pixel = XGetPixel(shown, column, row);
            image.at(column, row) = Rgba(pixel >> 16, pixel >> 8, pixel, 255);
        }
    }
    XDestroyImage(shown);
    return image;
}

}  // namespace texwrap::test
