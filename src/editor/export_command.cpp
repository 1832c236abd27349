#include "editor/commands.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/lists.hpp"
#include "core/text.hpp"
#include "platform/desktop.hpp"
#include "scene/camera.hpp"
#include "scene/parameters.hpp"
#include "scene/pictures.hpp"
#include "scene/sources.hpp"

namespace texwrap {
namespace {

void append_option(const Parameter& parameter, const Setting& setting, Names& words) {
    Names values;
    if (const auto* numbers = std::get_if<Numbers>(&setting)) {
        values = {numbers_text(parameter, *numbers)};
    } else if (const auto* text = std::get_if<std::string>(&setting)) {
        values = {*text};
    } else if (const auto* names = std::get_if<Names>(&setting)) {
        values = *names;
    } else if (std::get<bool>(setting)) {
        words.push_back(fmt::format("--{}", parameter.key));
    }
    for (const std::string& value : values) words.push_back(fmt::format("--{}={}", parameter.key, value));
}

}  // namespace

std::string export_command(const Scene& scene, const std::string& output) {
    constexpr std::array<std::string_view, 4> pose_keys{"steps", "orbit", "zoom", "pan"};
    Names words{"texwrap", "export", scene.mesh.source, "-o", output};
    for (std::size_t wrap = 0; wrap < scene.wraps.size(); ++wrap) {
        const SceneWrap& each = scene.wraps[wrap];
        if (wrap > 0) words.emplace_back("--and");
        if (bitmap_shown(scene, each)) {
            words.emplace_back(each.bitmap.source.empty() ? test_grid : each.bitmap.source);
        }
        for (const Parameter& parameter : parameters()) {
            if (parameter.key == "mesh" || parameter.key == "bitmap" ||
                (wrap > 0 && parameter.scope != Scope::wrap)) {
                continue;
            }
            const bool is_pose = contains(pose_keys, parameter.key);
            if (parameter.scope == Scope::view && parameter.key != "effect" &&
                !(is_pose && depends_on_view(scene)))
                continue;
            if (parameter.applies != nullptr && !parameter.applies(each)) continue;
            const Setting setting = parameter.get(scene, wrap);
            if (parameter.fitted || !is_default(scene, wrap, parameter)) {
                append_option(parameter, setting, words);
            }
        }
    }
    std::ranges::transform(words, words.begin(), shell_word);
    return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace texwrap
