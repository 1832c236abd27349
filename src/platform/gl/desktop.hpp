#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include <texwrap/progress.hpp>

/// The user's folders, fonts and terminal.
namespace texwrap {

std::filesystem::path home_folder();
/// For what the program remembers between runs. It may not exist yet.
std::filesystem::path state_folder();

struct SystemFont {
    std::string path;
    /// Within a collection file.
    int index = 0;
};
/// The installed font that best covers the UTF-8 text.
std::optional<SystemFont> font_for(const std::string& text);

/// While one lives, Ctrl-C and its kin cancel the work instead of ending the process, so that half-written
/// files are removed. The signal takes its usual course once this is destroyed.
class DeferredInterrupts {
public:
    explicit DeferredInterrupts(Progress& progress);
    DeferredInterrupts(const DeferredInterrupts&) = delete;
    DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
    ~DeferredInterrupts();

private:
    std::array<void (*)(int), 3> earlier_{};
};

/// Makes a write past the limit on file size an ordinary error, as one to a full disk is.
void survive_file_size_limit();

/// True if standard error is a terminal, where progress can be redrawn in place.
bool errors_go_to_terminal();

}  // namespace texwrap
