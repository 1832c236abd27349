#include "platform/child_process.hpp"

#include <atomic>
#include <csignal>
#include <future>

#include <gtest/gtest.h>

#include <texwrap/progress.hpp>

#include "core/parallel.hpp"

namespace texwrap {

// This program links no `io`, and answers for itself.
std::string os::answer_as_child(std::string_view request) {
    if (request == "abort") std::abort();
    if (request == "crash") std::raise(SIGSEGV);
    for (std::atomic<int> turns = 0; request == "spin";) ++turns;
    std::puts("This must not reach the answer.");
    std::fflush(stdout);
    return {request.rbegin(), request.rend()};
}

namespace {

using End = os::ChildResult::End;
using namespace std::chrono_literals;

os::ChildResult ask(std::string_view request) {
    return os::run_in_child(request, {1s, 1 << 30}, [] {});
}

TEST(Guard, CarriesMoreThanAPipeHolds) {
    const std::string many(5 << 20, '\n');
    EXPECT_TRUE(ask(many + "ab").output == "ba" + many);
    EXPECT_EQ(ask("").end, End::finished);
}

TEST(Guard, OutlivesACrashAHangAndACancel) {
    EXPECT_EQ(ask("abort").end, End::crashed);
    EXPECT_EQ(ask("crash").end, End::crashed);
    EXPECT_EQ(ask("spin").end, End::timed_out);
    EXPECT_THROW(os::run_in_child("spin", {1000s, 1 << 30}, [] { throw Cancelled(); }), Cancelled);
}

TEST(Guard, ServesManyThreadsAtOnce) {
    std::array<std::future<os::ChildResult>, 6> answers;
    for (std::size_t at = 0; at < answers.size(); ++at) {
        answers[at] = std::async(std::launch::async, ask, at % 2 == 0 ? "abort" : "live");
    }
    for (std::size_t at = 0; at < answers.size(); ++at)
        EXPECT_EQ(answers[at].get().output, at % 2 == 0 ? "" : "evil");
}

TEST(ParallelLoops, NestAndPassOnAnException) {
    std::atomic<std::size_t> sum = 0;
    parallel_each(50, [&](std::size_t row) {
        parallel_each(40, [&](std::size_t column) { sum += 40 * row + column; });
    });
    EXPECT_EQ(sum, 2000 * 1999 / 2);
    EXPECT_THROW(parallel_each(50,
                               [](std::size_t at) {
                                   if (at == 31) throw Cancelled();
                               }),
                 Cancelled);
}

}  // namespace
}  // namespace texwrap
