#include "platform/page.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "platform/web_host.hpp"

namespace texwrap::os {
namespace {

class BrowserPage : public Page {
    std::string address() const override { return host_address(); }
    void pick_files(std::span<const std::string_view> extensions) override {
        // A mesh's companions are picked with it.
        host_tell("pick", fmt::format("{},.mtl,.bin", fmt::join(extensions, ",")).c_str());
    }
    std::filesystem::path new_folder() override { return host_new_folder(); }
    void download(const std::filesystem::path& file) override { host_download(file.c_str()); }
    void announce(const std::string& message) override { host_tell("message", readable(message).c_str()); }

    // Folders are /page/NUMBER.
    std::string without_folders(std::string text) const override {
        constexpr std::string_view top = "/page/";
        for (std::size_t at = 0; (at = text.find(top, at)) != std::string::npos; ++at) {
            const std::size_t end = text.find_first_not_of("0123456789", at + top.size());
            if (end != std::string::npos && text[end] == '/') text.erase(at, end + 1 - at);
        }
        return text;
    }
};

}  // namespace

Page* page() {
    static BrowserPage page;
    return &page;
}

}  // namespace texwrap::os
