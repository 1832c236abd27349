#pragma once

#include "platform/page.hpp"
#include "scene/sources.hpp"

/// How scenes and exports leave the web page, and come back to it.
namespace texwrap {

/// What follows the page's address in a link to the scene. Throws Error if it has a file that is no sample.
std::string link_to(const Scene& scene);
/// Reads "?lesson=NAME", or what link_to gave. It is empty for any other text. A link can name only samples
/// and lessons; throws Error for one that names more, or is damaged.
std::optional<OpenedScene> scene_in_link(std::string_view link);

/// Saves the scene as if all its files lay beside it, which they do once they are dropped together.
void download_scene(os::Page& page, Scene scene, const std::filesystem::path& path);
/// Downloads an export that has its folder to itself, as one ZIP archive if it has side files, and removes
/// it. Gives the name of the download.
std::string download_export(os::Page& page, const std::filesystem::path& path);

}  // namespace texwrap
