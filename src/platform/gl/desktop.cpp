#include "platform/gl/desktop.hpp"

#include <fontconfig/fontconfig.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <memory>

namespace texwrap {
namespace {

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};
std::atomic<Progress*> interruptible = nullptr;
std::atomic<int> deferred_signal = 0;

void defer(int signal) {
    deferred_signal = signal;
    interruptible.load()->cancel();
}

}  // namespace

std::filesystem::path home_folder() {
    const char* const home = std::getenv("HOME");
    return home != nullptr ? home : "/";
}

std::filesystem::path state_folder() {
    const char* const state = std::getenv("XDG_STATE_HOME");
    return (state != nullptr && *state == '/' ? std::filesystem::path(state)
                                              : home_folder() / ".local/state") /
           "texwrap";
}

std::optional<SystemFont> font_for(const std::string& text) {
    const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> letters(FcCharSetCreate(),
                                                                          FcCharSetDestroy);
    for (std::size_t at = 0; at < text.size();) {
        FcChar32 letter = 0;
        const int length = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(&text[at]), &letter,
                                        static_cast<int>(text.size() - at));
        if (length > 0) FcCharSetAddChar(letters.get(), letter);
        at += std::max(length, 1);
    }
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("sans:scalable=true:color=false:variable=false")),
        FcPatternDestroy);
    FcPatternAddCharSet(wanted.get(), FC_CHARSET, letters.get());
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultNoMatch;
    const Pattern match(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcChar8* path = nullptr;
    if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &path) != FcResultMatch) return {};
    SystemFont font{reinterpret_cast<const char*>(path)};
    FcPatternGetInteger(match.get(), FC_INDEX, 0, &font.index);
    font.index &= 0xFFFF;  // The upper half names an instance of a variable font.
    return font;
}

DeferredInterrupts::DeferredInterrupts(Progress& progress) {
    interruptible = &progress;
    for (std::size_t i = 0; i < interrupts.size(); ++i) {
        earlier_[i] = std::signal(interrupts[i], defer);
        if (earlier_[i] == SIG_IGN) std::signal(interrupts[i], SIG_IGN);  // As under nohup.
    }
}

DeferredInterrupts::~DeferredInterrupts() {
    for (std::size_t i = 0; i < interrupts.size(); ++i) std::signal(interrupts[i], earlier_[i]);
    if (deferred_signal != 0) std::raise(deferred_signal);
}

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

bool errors_go_to_terminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

}  // namespace texwrap
