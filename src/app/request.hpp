#pragma once

#include <functional>

#include "scene/parameters.hpp"

namespace texwrap {

enum class Command { window, export_mesh, render, check, info, lessons };

/// An option that places the picture once the wrap is fitted.
struct PlacingOption {
    /// Only the fields that name the option and the form of its value are set.
    Parameter form;
    using Step = std::function<void(const Scene&, SceneWrap&, const Setting&)>;
    Step step;
};
std::span<const PlacingOption> placing_options();

/// The files and options for one wrap. The first one's also hold those for the whole scene.
struct WrapRequest {
    std::vector<std::string> files;
    std::optional<std::string> create_wrap;
    std::vector<std::pair<const Parameter*, Setting>> settings;
    /// In the order given.
    std::vector<std::pair<const PlacingOption*, Setting>> placings;
};

/// A command line, understood.
struct Request {
    Command command = Command::window;
    /// One more for each --and.
    std::vector<WrapRequest> wraps;
    /// As in LoadLog.
    std::vector<std::filesystem::path> allowed_folders;
    std::string output;
    /// Zero for the command's own default.
    glm::ivec2 size{0};
    bool json = false;
    Names fail_on;
};

/// Throws Error for a value that no mesh could make right, without reading a file.
void check_values(const Request& request);
/// Reads the files, lays the options over them and fits the rest. Throws Error.
Scene build_scene(const Request& request, LoadLog& log);

}  // namespace texwrap
