#include <cstdlib>
#include <future>
#include <optional>

#include "platform/desktop/process.hpp"

namespace texwrap::os {
namespace {

bool send_message(const Channel& channel, std::string_view message) {
    const std::uint64_t size = message.size();
    return channel.send(&size, sizeof size) && channel.send(message.data(), size);
}

std::optional<std::string> receive_message(const Channel& channel) {
    std::uint64_t size = 0;
    if (!channel.receive(&size, sizeof size)) return {};
    std::string message(size, '\0');
    if (!channel.receive(message.data(), size)) return {};
    return message;
}

}  // namespace

void serve_parent(const Channel& channel) try {
    const std::optional<std::string> request = receive_message(channel);
    std::_Exit(request && send_message(channel, answer_as_child(*request)) ? 0 : 1);
} catch (...) {
    std::_Exit(1);
}

ChildResult run_in_child(std::string_view request, const ChildLimits& limits,
                         const std::function<void()>& while_waiting) {
    using Clock = std::chrono::steady_clock;
    using End = ChildResult::End;
    Process child(limits);
    // A child that waits on a lock uses no processor time.
    const Clock::time_point deadline = Clock::now() + 20 * limits.time;
    const auto is_late = [&] { return child.has_used_its_time() || Clock::now() > deadline; };
    std::future<std::optional<std::string>> talk = std::async(std::launch::async, [&] {
        return send_message(child.channel(), request) ? receive_message(child.channel()) : std::nullopt;
    });
    try {
        do {
            while_waiting();
        } while (talk.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready && !is_late());
    } catch (...) {
        child.end();
        throw;
    }
    child.end();
    if (std::optional<std::string> answer = talk.get()) return {End::finished, std::move(*answer)};
    return {is_late() ? End::timed_out : End::crashed, {}};
}

}  // namespace texwrap::os
