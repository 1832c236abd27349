#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include <texwrap/load.hpp>

#include "core/text.hpp"
#include "platform/input_file.hpp"

namespace texwrap::read {

/// A mesh file that is being read, and the reader's way to speak to the caller about it.
class Source {
public:
    /// `file` holds the bytes, if they come from one.
    Source(Bytes bytes, std::filesystem::path path, LoadLog& log, os::InputFile* file = nullptr);

    const std::filesystem::path& path() const { return path_; }
    LoadLog& log() { return log_; }
    std::string_view content() const { return content_; }
    /// From now on the content is this, such as the file unpacked.
    void replace_content(std::string content);
    /// Drops a byte-order mark from the content, and turns UTF-16 into UTF-8.
    void decode_text();

    [[noreturn]] void fail(std::string_view cause) const;
    template <class... Values>
    [[noreturn]] void fail(fmt::format_string<Values...> cause, Values&&... values) const {
        fail(fmt::format(cause, std::forward<Values>(values)...));
    }
    /// `place` points into the content.
    [[noreturn]] void fail_at_line(const char* place, std::string_view cause) const;
    [[noreturn]] void fail_at_byte(const char* place, std::string_view cause) const;
    /// `what` names the things that are counted.
    void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view what) const;
    /// Refuses a mesh that is past the limits.
    void check_size(std::uint64_t triangles, std::uint64_t vertices) const;

    /// Adds a notice, once.
    void notice(std::string_view text);
    template <class... Values>
    void notice(fmt::format_string<Values...> text, Values&&... values) {
        notice(fmt::format(text, std::forward<Values>(values)...));
    }
    /// Gives back the content's memory, once nothing points into it.
    void drop_content() { replace_content({}); }

    /// Moves the progress on by so many bytes of the content. For any thread; throws Cancelled.
    void advance(std::size_t bytes);
    /// The same for a reader that moves through the content in order. It is cheap enough for every item.
    void reached(const char* place) {
        const std::size_t offset = place - content_.data();
        if (offset > done_ + (1 << 20)) advance(offset - done_);
    }
    /// Throws Cancelled if the caller has cancelled.
    void poll() { advance(0); }

private:
    std::filesystem::path path_;
    LoadLog& log_;
    os::InputFile* file_;
    std::string_view content_;
    std::string replaced_;
    std::atomic<std::size_t> done_{0};
};

/// A piece of a file's text, in quotes, cut short and made safe to print.
std::string quoted_text(std::string_view text);

}  // namespace texwrap::read
