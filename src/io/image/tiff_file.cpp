#include "io/image/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <new>

#include <fmt/core.h>

#include <texwrap/limits.hpp>

namespace texwrap::bitmap {

TiffFile::TiffFile(Bytes file) : file_(file) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), limits::unpacked_bytes - 1);
    tiff_.reset(TIFFClientOpenExt(
        "TIFF", "rm", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek,
        [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->file_.size(); }, nullptr, nullptr,
        options.get()));
    check(tiff_ != nullptr, "header");
    cause_.clear();
}

void TiffFile::check(bool succeeded, std::string_view part) const {
    if (is_cut_off_) require_length(file_, file_.size() + 1, part);
    if (succeeded && !is_damaged_) return;
    throw Error(fmt::format("{}: the TIFF cannot be read ({})", part,
                            cause_.empty() ? "it is damaged" : printable(cause_)));
}

tmsize_t TiffFile::read(thandle_t self, void* target, tmsize_t size) {
    TiffFile& tiff = *static_cast<TiffFile*>(self);
    const Bytes rest = tiff.file_.subspan(std::min<std::uint64_t>(tiff.at_, tiff.file_.size()));
    const tmsize_t count = std::min<tmsize_t>(size, std::ssize(rest));
    if (count < size) tiff.is_cut_off_ = true;
    std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(target));
    tiff.at_ += count;
    return count;
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int origin) {
    TiffFile& tiff = *static_cast<TiffFile*>(self);
    return tiff.at_ = offset + (origin == SEEK_CUR ? tiff.at_ : origin == SEEK_END ? tiff.file_.size() : 0);
}

int TiffFile::on_error(TIFF*, void* self, const char*, const char* format, va_list values) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, values);
    std::string& cause = static_cast<TiffFile*>(self)->cause_;
    if (cause.empty()) cause = text.data();
    return 1;
}

// Most warnings are about odd tags. The JPEG and fax decoders also only warn, and paint on, when data is bad.
int TiffFile::on_warning(TIFF* tiff, void* self, const char* module, const char* format, va_list values) {
    const std::string_view source = module != nullptr ? module : "";
    if (source != "JPEGLib" && !source.starts_with("Fax")) return 1;
    static_cast<TiffFile*>(self)->is_damaged_ = true;
    return on_error(tiff, self, module, format, values);
}

}  // namespace texwrap::bitmap
