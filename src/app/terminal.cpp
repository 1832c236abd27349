#include "app/terminal.hpp"

#include <cstdio>
#include <future>

#include <fmt/core.h>

#include "core/task.hpp"
#include "core/text.hpp"
#include "platform/desktop.hpp"

namespace texwrap {

void print_message(std::string_view text) {
    // A program that Windows started without a console has no standard error.
    failure_of([&] { fmt::print(stderr, "texwrap: {}\n", printable(text)); });
}

void print_notices(const Notices& notices) {
    for (const std::string& notice : notices) print_message("notice: " + notice);
}

void with_progress(std::string_view title, const std::function<void(Progress*)>& work) {
    using namespace std::chrono_literals;
    Progress progress;
    if (!errors_go_to_terminal()) return work(&progress);
    std::future<void> done = std::async(std::launch::async, work, &progress);
    if (done.wait_for(400ms) != std::future_status::ready) {
        while (done.wait_for(100ms) != std::future_status::ready) {
            fmt::print(stderr, "\r{} {:3.0f}%", title, 100 * progress.fraction());
        }
        fmt::print(stderr, "\r{:{}}\r", "", title.size() + 5);
    }
    done.get();
}

}  // namespace texwrap
