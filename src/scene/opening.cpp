#include "scene/opening.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <texwrap/create_wrap.hpp>

#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "mesh/triangle.hpp"
#include "platform/files.hpp"
#include "scene/material_set.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

Error too_many_bitmaps(std::size_t count) {
    return Error(fmt::format(
        "a wrap takes one bitmap, a .bmp with a .ppm, six for a box, or a material's set with names such as "
        "Wood_Color and Wood_Normal, but got {}",
        count));
}

/// Names are shown and typed as UTF-8, whatever bytes the mesh has for them. This gives wraps those bytes,
/// and returns the names of the mesh's parts.
std::set<std::string_view> respell_parts(Scene& scene) {
    std::set<std::string_view> known;
    std::map<std::string, std::string_view> by_reading;
    for (const Part& part : scene.mesh.data->parts) {
        if (known.insert(part.name).second && readable(part.name) != part.name) {
            by_reading[readable(part.name)] = part.name;
        }
    }
    for (SceneWrap& wrap : scene.wraps) {
        for (std::string& name : wrap.parts) {
            if (!known.contains(name) && by_reading.contains(name)) name = by_reading[name];
        }
    }
    return known;
}

void attempt(const OnError& on_error, const std::function<void()>& work) try {
    work();
} catch (const Error& error) {
    on_error(error);
}

[[noreturn]] void rethrow(const Error& error) {
    throw error;
}

bool is_unreachable(const std::string& source) {
    return names_a_file(source) && !os::is_there(from_utf8(source));
}

/// Puts the bitmap in the place of one whose file is gone, the current wrap's before any other. False if
/// there is none, or if the current wrap still waits for its first bitmap.
bool replace_missing(Scene& scene, const SceneBitmap& bitmap) {
    const std::string& own = scene.current().bitmap.source;
    if (own.empty()) return false;
    std::string missing = is_unreachable(own) ? own : "";
    for_each_bitmap(scene, [&](SceneBitmap& slot) {
        if (missing.empty() && !slot.image && is_unreachable(slot.source)) missing = slot.source;
    });
    for_each_bitmap(scene, [&](SceneBitmap& slot) {
        if (!missing.empty() && slot.source == missing) slot = bitmap;
    });
    return !missing.empty();
}

void take_sides(SceneWrap& wrap, std::vector<SceneBitmap>& bitmaps) {
    std::move(bitmaps.begin(), bitmaps.end(), wrap.side_bitmaps.begin());
    wrap.bitmap = wrap.side_bitmaps.front();
    if (wrap.wrap.type == WrapType::box && !wrap.unfitted.contains(Value::type)) return;
    wrap.wrap.type = WrapType::box;
    wrap.label = false;
    wrap.given.insert(Value::type);
    refit(wrap);
}

bool is_map(const Scene& scene, const SceneBitmap& bitmap) {
    return std::ranges::any_of(scene.wraps, [&](const SceneWrap& wrap) {
        return std::ranges::any_of(wrap.map_bitmaps, [&](const SceneBitmap& map) { return &map == &bitmap; });
    });
}

/// Reads the pictures side by side, as a set's are large and several.
void read_set(const MaterialSet& set, LoadLog& log, const OnError& on_error, SceneFiles& files) {
    std::vector<std::string> sources;
    for (const std::string& source : set.maps) {
        if (!source.empty()) add_once(sources, source);
    }
    if (!set.color.empty()) sources.push_back(set.color);
    std::vector<SceneBitmap> bitmaps(sources.size());
    std::vector<std::string> failures(sources.size());
    std::vector<LoadLog> logs(sources.size(), {.progress = log.progress});
    parallel_each(sources.size(), [&](std::size_t at) {
        attempt([&](const Error& error) { failures[at] = error.what(); },
                [&] {
                    bitmaps[at] = read_bitmap(sources[at], logs[at],
                                              sources[at] == set.color ? Profile::apply : Profile::ignore);
                });
    });
    for (std::size_t at = 0; at < sources.size(); ++at) {
        log.files.push_back(from_utf8(sources[at]));
        for (const std::string& notice : logs[at].notices) log.notices.push_back(notice);
        if (!failures[at].empty()) on_error(Error(failures[at]));
    }
    if (!set.color.empty() && bitmaps.back().image) files.bitmaps = {bitmaps.back()};
    BySlot<SceneBitmap>& maps = files.maps.emplace();
    for (const Slot slot : wrap_slots) {
        if (const auto at = index_in(sources, set.maps[slot])) maps[slot] = bitmaps[*at];
    }
    if (set.unused.empty()) return;
    std::vector<std::string> unused(set.unused.size());
    std::ranges::transform(set.unused, unused.begin(), display_name);
    log.notices.push_back(fmt::format("The material has no use for {}.", fmt::join(unused, ", ")));
}

}  // namespace

void read_missing(Scene& scene, LoadLog& log, const OnError& on_error) {
    if (scene.mesh.source.empty()) scene.mesh.source = default_mesh;
    if (!scene.mesh.data) attempt(on_error, [&] { scene.mesh = read_mesh(scene.mesh.source, log); });
    std::map<std::pair<std::string, Profile>, ImagePtr> images;
    const auto read = [&](SceneBitmap& bitmap, Profile profile) {
        if (bitmap.source.empty() || bitmap.image) return;
        const auto [entry, is_new] = images.try_emplace({bitmap.source, profile});
        ImagePtr& image = entry->second;
        if (is_new) attempt(on_error, [&] { image = read_bitmap(bitmap.source, log, profile).image; });
        bitmap.image = image;
    };
    for_each_bitmap(scene, [&](SceneBitmap& bitmap) {
        read(bitmap, is_map(scene, bitmap) ? Profile::ignore : Profile::apply);
    });
}

void drop_unknown_parts(Scene& scene, Notices& notices) {
    const std::set<std::string_view> known = respell_parts(scene);
    for (SceneWrap& wrap : scene.wraps) {
        if (lacks_parts(scene, wrap)) continue;
        std::erase_if(wrap.parts, [&](const std::string& name) {
            if (known.contains(name)) return false;
            notices.push_back(
                fmt::format("The mesh has no part \"{}\", so a wrap no longer names it.", name));
            return true;
        });
    }
}

void read_files(std::span<const std::string> sources, LoadLog& mesh_log, LoadLog& bitmap_log,
                const OnError& on_error, SceneFiles& files) {
    std::vector<std::string> meshes;
    std::vector<std::string> bitmaps;
    for (const std::string& source : sources) {
        const SourceKind kind = kind_of(source);
        if (kind == SourceKind::bitmap) bitmaps.push_back(source);
        if (kind == SourceKind::mesh) meshes.push_back(source);
        if (kind == SourceKind::unknown || (kind == SourceKind::companion && sources.size() == 1)) {
            attempt(on_error, [&] { read_mesh(source, mesh_log); });
        }
    }
    if (meshes.size() > 1) {
        on_error(Error(fmt::format("a scene has one mesh, but got {} and {}{}", meshes[0], meshes[1],
                                   meshes.size() > 2 ? ", and more" : "")));
    }
    if (const std::optional<MaterialSet> set = material_set_of(bitmaps)) {
        read_set(*set, bitmap_log, on_error, files);
        bitmaps.clear();
    }
    if (bitmaps.size() > 2 && bitmaps.size() != SceneWrap().sides.size()) {
        on_error(too_many_bitmaps(std::exchange(bitmaps, {}).size()));
    }
    for (const std::string& source : bitmaps) {
        attempt(on_error, [&] { files.bitmaps.push_back(read_bitmap(source, bitmap_log)); });
    }
    if (meshes.size() == 1) attempt(on_error, [&] { files.mesh = read_mesh(meshes.front(), mesh_log); });
}

void take_mesh(Scene& scene, SceneMesh mesh, Notices& notices) {
    const bool was_missing = !scene.mesh.data && is_unreachable(scene.mesh.source);
    const bool is_same = !scene.mesh.data && scene.mesh.source == mesh.source;
    scene.mesh = std::move(mesh);
    drop_unknown_parts(scene, notices);
    if (was_missing || is_same) return;
    for (SceneWrap& wrap : scene.wraps) {
        // A sticker's place and size mean nothing on a mesh that is somewhere else.
        const glm::dvec3 center = exact_origin(wrap.wrap) - scene.mesh.data->origin;
        if (is_laid(wrap.wrap) && distance_to(scene.mesh.bounds, center) > scene.mesh.radius / 4) {
            std::erase_if(wrap.given, [](Value value) { return value != Value::type; });
        }
        refit(wrap);
        if (keeps_own_look(scene, wrap)) wrap.wrap = {.type = WrapType::mesh};
    }
}

void take_bitmaps(Scene& scene, std::vector<SceneBitmap> bitmaps, bool for_current_wrap) {
    if (bitmaps.empty() ||
        (bitmaps.size() == 1 && !for_current_wrap && replace_missing(scene, bitmaps.front()))) {
        return;
    }
    SceneWrap& wrap = scene.current();
    const auto is = [&](std::size_t index, ImageFormat format) {
        return bitmaps[index].image->format == format;
    };
    if (bitmaps.size() == 2 && is(0, ImageFormat::pnm)) std::swap(bitmaps[0], bitmaps[1]);
    const bool is_pair = bitmaps.size() == 2 && is(0, ImageFormat::bmp) && is(1, ImageFormat::pnm);
    if (bitmaps.size() == wrap.side_bitmaps.size()) return take_sides(wrap, bitmaps);
    if (bitmaps.size() != 1 && !is_pair) throw too_many_bitmaps(bitmaps.size());
    // A label's fitted size follows the new artwork. One that the user has set keeps its width.
    const bool is_new_artwork = wrap.label && !is_unreachable(wrap.bitmap.source);
    const bool is_fitted =
        !wrap.given.contains(Value::texture_scale) && !wrap.given.contains(Value::texture_origin);
    if (is_new_artwork && is_fitted) wrap.unfitted.insert({Value::texture_scale, Value::texture_origin});
    wrap.lacks_aspect = is_new_artwork && !is_fitted && wrap.bitmap.source != bitmaps.front().source;
    if (!wrap.label && wrap.given.empty() && wrap.bitmap.source != bitmaps.front().source) refit(wrap);
    wrap.bitmap = bitmaps.front();
    wrap.side_bitmaps = {};
    scene.compare_with = is_pair ? bitmaps.back() : SceneBitmap();
}

void take_pictures(Scene& scene, const SceneFiles& files, bool for_current_wrap) {
    take_bitmaps(scene, files.bitmaps, for_current_wrap || files.maps);
    if (files.maps) scene.current().map_bitmaps = *files.maps;
}

void take_create_wrap(SceneWrap& wrap, std::string_view call, Notices& notices) {
    const Seams seams = wrap.wrap.seams;
    wrap.wrap = parse_create_wrap(call, &notices);
    wrap.wrap.seams = seams;
    wrap.label = false;
    wrap.given = all_values();
    wrap.given.erase(Value::caps);
    wrap.given.erase(Value::radius);
    refit(wrap);
}

void require_complete(const Scene& scene) {
    if (!scene.mesh.data) throw Error(scene.mesh.source + ": the scene's mesh is missing");
    for_each_bitmap(scene, [](const SceneBitmap& bitmap) {
        if (!bitmap.source.empty() && !bitmap.image) {
            throw Error(bitmap.source + ": a bitmap of the scene is missing");
        }
    });
    for (const SceneWrap& wrap : scene.wraps) choose_parts(*scene.mesh.data, wrap.parts);
}

std::vector<std::filesystem::path> input_files(const Scene& scene) {
    std::vector<std::filesystem::path> files = scene.mesh.files;
    for_each_bitmap(scene, [&](const SceneBitmap& bitmap) {
        if (bitmap.image && !bitmap.source.starts_with(builtin_prefix)) {
            files.push_back(from_utf8(bitmap.source));
        }
    });
    return files;
}

std::optional<OpenedScene> scene_among(std::span<const std::string> sources) {
    std::optional<OpenedScene> scene;
    for (const std::string& source : sources) {
        if (kind_of(source) != SourceKind::scene) continue;
        if (scene) throw Error(source + ": only one scene can be opened at a time");
        scene = read_scene(source);
    }
    return scene;
}

Scene scene_named_in(std::span<const std::string> sources) {
    return scene_among(sources).value_or(OpenedScene()).scene();
}

void add_sources(Scene& scene, std::span<const std::string> sources, LoadLog& log, bool for_current_wrap) {
    SceneFiles files;
    read_files(sources, log, log, rethrow, files);
    if (files.mesh) take_mesh(scene, std::move(*files.mesh), log.notices);
    take_pictures(scene, files, for_current_wrap);
}

void finish_opening(Scene& scene, LoadLog& log) {
    read_missing(scene, log, rethrow);
    respell_parts(scene);
    require_complete(scene);
    settle(scene);
}

Scene open_scene(std::span<const std::string> sources, LoadLog* log) {
    LoadLog unwanted;
    Scene scene = scene_named_in(sources);
    add_sources(scene, sources, log != nullptr ? *log : unwanted);
    finish_opening(scene, log != nullptr ? *log : unwanted);
    return scene;
}

}  // namespace texwrap
