#pragma once

#include <cstdarg>
#include <memory>
#include <string>

#include <tiffio.h>

#include "io/image/decode.hpp"

namespace texwrap::bitmap {

/// A TIFF in memory, opened by libtiff, which then prints nothing. One thread may use it at a time.
class TiffFile {
public:
    /// Throws Error if the first directory cannot be read.
    explicit TiffFile(Bytes file);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return tiff_.get(); }

    /// The value of a tag in the current directory, or else its default. `Value` must be the tag's type.
    template <class Value>
    Value field(std::uint32_t tag, Value fallback = 0) const {
        TIFFGetFieldDefaulted(get(), tag, &fallback);
        return fallback;
    }

    /// Throws Error if a call failed, or if libtiff went on past missing or damaged data.
    void check(bool succeeded, std::string_view part) const;

private:
    static tmsize_t read(thandle_t self, void* target, tmsize_t size);
    static toff_t seek(thandle_t self, toff_t offset, int origin);
    static int on_error(TIFF* tiff, void* self, const char* module, const char* format, va_list values);
    static int on_warning(TIFF* tiff, void* self, const char* module, const char* format, va_list values);

    Bytes file_;
    std::uint64_t at_ = 0;
    bool is_cut_off_ = false;
    bool is_damaged_ = false;
    std::string cause_;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

}  // namespace texwrap::bitmap
