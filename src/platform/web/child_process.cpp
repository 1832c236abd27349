#include "platform/child_process.hpp"

#include "platform/web_host.hpp"

namespace texwrap::os {

// The child is a second instance of the module, with memory of its own. Nothing can limit its time.
ChildResult run_in_child(std::string_view request, const ChildLimits& /*limits*/,
                         const std::function<void()>& while_waiting) {
    while_waiting();
    const std::ptrdiff_t size = host_ask_spare(request.data(), request.size());
    if (size < 0) return {ChildResult::End::crashed, {}};
    std::string answer(size, '\0');
    host_take_answer(answer.data());
    return {ChildResult::End::finished, std::move(answer)};
}

}  // namespace texwrap::os

/// Called in that instance. The answer lasts until the next call.
extern "C" [[gnu::used]] const char* texwrap_answer(const char* request, std::size_t size,
                                                    std::size_t* answer_size) {
    static std::string answer;
    answer = texwrap::os::answer_as_child({request, size});
    *answer_size = answer.size();
    return answer.data();
}
