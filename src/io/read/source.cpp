#include "io/read/source.hpp"

#include <algorithm>

#include <texwrap/limits.hpp>

#include "core/lists.hpp"

namespace texwrap::read {

Source::Source(Bytes bytes, std::filesystem::path path, LoadLog& log, os::InputFile* file)
    : path_(std::move(path)), log_(log), file_(file), content_(as_chars(bytes)) {}

void Source::replace_content(std::string content) {
    advance(content_.size());
    if (file_ != nullptr) file_->forget();
    done_ = 0;
    replaced_ = std::move(content);
    content_ = replaced_;
}

void Source::decode_text() {
    std::string recoded;
    const std::optional<std::string_view> text = text_of_file(content_, recoded);
    if (!text) fail("its UTF-16 text is cut off or damaged");
    if (!recoded.empty()) return replace_content(std::move(recoded));
    content_ = *text;
}

void Source::fail(std::string_view cause) const {
    throw Error(fmt::format("{}: {}", to_utf8(path_), cause));
}

void Source::fail_at_line(const char* place, std::string_view cause) const {
    const auto breaks =
        std::max(std::count(content_.data(), place, '\n'), std::count(content_.data(), place, '\r'));
    fail(fmt::format("line {}: {}", breaks + 1, cause));
}

void Source::fail_at_byte(const char* place, std::string_view cause) const {
    fail("byte {}{}: {}", place - content_.data(), replaced_.empty() ? "" : " once unpacked", cause);
}

void Source::check_limit(std::uint64_t count, std::uint64_t limit, std::string_view what) const {
    if (count > limit) fail("it is past the limit of {} {}", limit, what);
}

void Source::check_size(std::uint64_t triangles, std::uint64_t vertices) const {
    check_limit(triangles, limits::triangles, "triangles");
    check_limit(vertices, limits::vertices, "vertices");
}

void Source::notice(std::string_view text) {
    constexpr std::size_t most_notices = 200;
    if (log_.notices.size() >= most_notices) return;
    add_once(log_.notices, fmt::format("{}: {}", to_utf8(path_.filename()), text));
}

void Source::advance(std::size_t bytes) {
    // The rest of the bar is for building the mesh and its normals.
    constexpr float parsing_share = 0.8F;

    const auto done = static_cast<float>(done_ += bytes);
    report(log_.progress, parsing_share * std::min(1.0F, done / static_cast<float>(content_.size() + 1)));
}

std::string quoted_text(std::string_view text) {
    constexpr std::size_t longest = 120;
    return fmt::format("\"{}{}\"", printable(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

}  // namespace texwrap::read
