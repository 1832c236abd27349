#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <texwrap/progress.hpp>

namespace texwrap {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Runs `work` and returns why it failed, or nothing. Being cancelled is no failure.
std::string failure_of(const std::function<void()>& work);

/// Work on a thread of its own. Destroying it cancels the work and waits for it. A browser has no
/// threads to give, so there the constructor does the work, while the page shows its progress.
class Task {
public:
    explicit Task(std::function<void(Progress&)> work);
    ~Task() { progress_.cancel(); }

    /// True once the work has ended. Only then may what it wrote be read.
    bool wait_for(Seconds patience = {}) const {
        return failure_.wait_for(patience) == std::future_status::ready;
    }
    /// As failure_of. Waits for the end.
    const std::string& failure() const { return failure_.get(); }
    Seconds age() const { return Clock::now() - started_; }
    Progress& progress() { return progress_; }
    float fraction() const { return progress_.fraction(); }

private:
    Clock::time_point started_ = Clock::now();
    Progress progress_;
    std::shared_future<std::string> failure_;
};

/// Keeps a result up with a changing input. Quick work is done within the frame; slow work goes on in the
/// background while the last result stands.
template <class Input, class Result>
class Latest {
public:
    using Compute = std::function<std::shared_ptr<const Result>(const Input&, Progress&)>;

    struct Done {
        Input input;
        /// Null after a failure or a cancel.
        std::shared_ptr<const Result> result;
        std::string failure;
        Seconds time{0};
    };

    /// Work on an input that is no longer wanted is given up once it is older than `patience`.
    explicit Latest(Compute compute, Seconds patience = Seconds(1))
        : compute_(std::move(compute)), patience_(patience) {}

    /// Call it once a frame.
    void want(const Input& input) {
        // Stale work that will end soon may finish, so that a long drag still shows results.
        if (task_ && !(running_.input == input) && task_->age() > patience_) abandon();
        collect({});
        if (task_ || (done_ && done_->input == input)) return;
        running_ = {input};
        task_ = std::make_unique<Task>([this](Progress& progress) {
            const Clock::time_point start = Clock::now();
            running_.result = compute_(running_.input, progress);
            running_.time = Clock::now() - start;
        });
        if (!done_ || done_->time < frame_budget) collect(frame_budget);
    }

    /// The user's own cancel: the same input is not tried again.
    void cancel() {
        if (task_) task_->progress().cancel();
    }
    /// Cancels, and lets go of every result.
    void forget() {
        abandon();
        collect({});
        done_.reset();
    }

    const std::optional<Done>& done() const { return done_; }
    const Task* task() const { return task_.get(); }

private:
    static constexpr Seconds frame_budget{0.012};

    /// Cancels work that nobody wants now. Its input may be wanted again, and is then tried again.
    void abandon() {
        cancel();
        is_abandoned_ = task_ != nullptr;
    }

    void collect(Seconds wait) {
        if (!task_ || !task_->wait_for(wait)) return;
        running_.failure = task_->failure();
        if (!std::exchange(is_abandoned_, false) || running_.result) done_ = std::move(running_);
        running_ = {};
        task_.reset();
    }

    Compute compute_;
    Seconds patience_;
    bool is_abandoned_ = false;
    std::optional<Done> done_;
    Done running_;
    std::unique_ptr<Task> task_;
};

}  // namespace texwrap
