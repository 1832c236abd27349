#include "core/task.hpp"

namespace texwrap {

Task::Task(std::function<void(Progress&)> work)
    : failure_(std::async(std::launch::async,
                          [this, work = std::move(work)] { return failure_of([&] { work(progress_); }); })) {}

}  // namespace texwrap
