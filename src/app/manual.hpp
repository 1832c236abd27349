#pragma once

#include <array>

#include "app/request.hpp"

/// The commands and options as text, all from the same tables.
namespace texwrap {

struct CommandForm {
    Command command;
    /// Empty for the window.
    std::string_view name;
    std::string_view arguments;
    std::string_view help;
};

inline constexpr std::array<CommandForm, 6> command_forms{{
    {Command::window, "", "[FILE...] [OPTIONS]", "Opens the window."},
    {Command::export_mesh, "export", "FILE... -o OUT [OPTIONS]",
     "Writes the wrapped mesh as .glb, .gltf, .obj, .3mf, .x or .ply, or the scene as .texwrap."},
    {Command::render, "render", "[FILE...] -o OUT.png [--size WxH] [OPTIONS]",
     "Draws what the window would, with no display."},
    {Command::check, "check", "FILE... [--json] [--fail-on NAME,...] [OPTIONS]",
     "Reports what is wrong with the picture on the mesh."},
    {Command::info, "info", "FILE [--json]", "Describes a mesh or a bitmap."},
    {Command::lessons, "lessons", "", "Lists the lessons: a name, a tab and a title on each line."},
}};

/// False for the rows that a FILE sets.
bool is_option(const Parameter& parameter);

std::string help_text();
/// The options as "markdown" for the manual, as a "man" page, or as "bash" completion. Empty for any
/// other form.
std::optional<std::string> describe_options(std::string_view form);

}  // namespace texwrap
