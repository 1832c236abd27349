#pragma once

#include <array>

#include <texwrap/findings.hpp>
#include <texwrap/scene.hpp>

/// What `check` and `info` print, as text or as JSON.
namespace texwrap {

/// What --fail-on takes, in the order of verdicts_on.
inline constexpr std::array<std::string_view, 7> fault_names{"smeared", "streaked", "mirrored", "open-seams",
                                                             "stretch", "density",  "error"};

std::string report_findings(const Scene& scene, const Findings& findings, bool json);
std::string report_mesh(const Scene& scene, bool json);
std::string report_bitmap(const Image& image, bool json);

}  // namespace texwrap
