#include "io/read/guard.hpp"

#include <cstring>
#include <system_error>

#include "platform/child_process.hpp"

namespace texwrap {

/// The answer's first field is the cause of a failure, or empty.
std::string os::answer_as_child(std::string_view request) {
    using namespace read;
    std::string cause;
    Parcel answer;
    try {
        Parcel question(request);
        Guarded library{};
        question(library);
        answer(cause);
        (library == Guarded::assimp ? serve_assimp : serve_draco)(question, answer);
    } catch (const std::exception& error) {
        answer = Parcel();
        answer(cause = quoted_text(error.what()));
    }
    return answer.take();
}

}  // namespace texwrap

namespace texwrap::read {

void Parcel::carry_bytes(void* data, std::size_t size) {
    if (!unpacking_) {
        packed_.append(static_cast<const char*>(data), size);
        return;
    }
    if (size > unread_.size()) throw std::length_error("parcel");
    std::memcpy(data, unread_.data(), size);
    unread_.remove_prefix(size);
}

void run_guarded(Source& source, Guarded guarded, std::uint64_t input_size,
                 const std::function<void(Parcel&)>& pack_request,
                 const std::function<void(Parcel&)>& unpack_answer) {
    const std::string_view library = guarded == Guarded::assimp ? "Assimp" : "Draco";
    Parcel request;
    request(guarded);
    pack_request(request);
    using End = os::ChildResult::End;
    const os::ChildLimits limits{std::chrono::seconds(3 + input_size / 500'000),
                                 (1ULL << 30) + 500 * input_size};
    try {
        const os::ChildResult result = os::run_in_child(request.take(), limits, [&] { source.poll(); });
        if (result.end == End::timed_out) {
            source.fail("it is damaged: {} did not finish reading it in {} s", library, limits.time.count());
        }
        if (result.end == End::crashed) source.fail("it is cut off or damaged: {} broke down on it", library);
        Parcel parcel(result.output);
        std::string cause;
        parcel(cause);
        if (cause.find("bad_alloc") != std::string::npos) {
            source.fail("it is damaged, or there is not enough memory for it");
        }
        if (!cause.empty()) {
            source.fail("it is cut off, damaged or of an unknown kind: {} says {}", library, cause);
        }
        unpack_answer(parcel);
    } catch (const std::system_error& error) {
        source.fail("no process could be started to read it: {}", error.what());
    } catch (const std::length_error&) {
        source.fail("it is damaged: {} made no sense of it", library);
    }
}

}  // namespace texwrap::read
