#include "core/task.hpp"

namespace texwrap {

std::string failure_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Cancelled&) {
        return {};
    } catch (const std::bad_alloc&) {
        return "there is not enough memory";
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

Task::Task(std::function<void(Progress&)> work)
    : failure_(std::async(std::launch::async,
                          [this, work = std::move(work)] { return failure_of([&] { work(progress_); }); })) {}

}  // namespace texwrap
