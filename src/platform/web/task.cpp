#include "core/task.hpp"

#include "platform/web_host.hpp"

namespace texwrap {

// The whole program runs in a worker, so the page goes on meanwhile.
Task::Task(std::function<void(Progress&)> work)
    : progress_([](Progress& progress) {
          if (!host_report(progress.fraction())) progress.cancel();
      }) {
    std::promise<std::string> failure;
    host_begin_work();
    failure.set_value(failure_of([&, job = std::move(work)] { job(progress_); }));
    host_end_work();
    failure_ = failure.get_future();
}

}  // namespace texwrap
