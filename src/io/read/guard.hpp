#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "io/read/source.hpp"

/// Runs libraries that may crash or hang on a damaged file in a process of their own.
namespace texwrap::read {

/// Carries values between processes: plain data, strings and vectors, and structs that list their members
/// with `void fields(Parcel& parcel) { parcel(a, b); }`.
class Parcel {
public:
    /// One to pack.
    Parcel() = default;
    /// One to unpack. Throws std::length_error where the bytes run out.
    explicit Parcel(std::string_view bytes) : unpacking_(true), unread_(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (carry(values), ...);
    }

    /// Packs the text, or else points it into the parcel's bytes.
    void operator()(std::string_view& text) {
        std::size_t size = text.size();
        carry(size);
        if (!unpacking_) return void(packed_ += text);
        if (size > unread_.size()) throw std::length_error("parcel");
        text = unread_.substr(0, size);
        unread_.remove_prefix(size);
    }

    std::string take() { return std::move(packed_); }

private:
    template <class Value>
    void carry(Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            carry_bytes(&value, sizeof value);
        } else if constexpr (requires { value.fields(*this); }) {
            value.fields(*this);
        } else {
            std::size_t count = value.size();
            carry(count);
            if (unpacking_ && count > unread_.size()) throw std::length_error("parcel");
            value.resize(count);
            if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
                if (count > 0) carry_bytes(value.data(), count * sizeof value[0]);
            } else {
                for (auto& item : value) carry(item);
            }
        }
    }

    void carry_bytes(void* data, std::size_t size);

    bool unpacking_ = false;
    std::string_view unread_;
    std::string packed_;
};

enum class Guarded { assimp, draco };

// What runs in the other process. Each unpacks a request and packs the answer.
void serve_assimp(Parcel& request, Parcel& answer);
void serve_draco(Parcel& request, Parcel& answer);

/// Has the library serve a request in another process. An exception, a crash, or a use of time or memory that
/// is out of all proportion to `input_size` fails the source, naming the library.
void run_guarded(Source& source, Guarded guarded, std::uint64_t input_size,
                 const std::function<void(Parcel&)>& pack_request,
                 const std::function<void(Parcel&)>& unpack_answer);

}  // namespace texwrap::read
