#include "app/command_line.hpp"

#include <algorithm>
#include <future>

#include <fmt/format.h>

#include <texwrap/save.hpp>

#include "app/reports.hpp"
#include "app/terminal.hpp"
#include "core/lists.hpp"
#include "core/text.hpp"
#include "display/headless.hpp"
#include "editor/cures.hpp"
#include "platform/desktop.hpp"
#include "platform/files.hpp"
#include "platform/interrupts.hpp"
#include "scene/opening.hpp"
#include "ui/interface.hpp"

namespace texwrap {
namespace {

glm::ivec2 size_of(const Request& request) {
    return request.size == glm::ivec2(0) ? glm::ivec2(1280, 800) : request.size;
}

Scene read_scene(const Request& request) {
    Scene scene;
    LoadLog log{.allowed_folders = request.allowed_folders};
    with_progress("Reading", [&](Progress* progress) {
        log.progress = progress;
        scene = build_scene(request, log);
    });
    print_notices(log.notices);
    print_notices(notices_about(scene));
    return scene;
}

WrappedMesh wrap(const Scene& scene, bool grid_stands_in = true) {
    WrappedMesh wrapped;
    with_progress("Wrapping",
                  [&](Progress* progress) { wrapped = wrap_scene(scene, progress, grid_stands_in); });
    print_notices(wrapped.notices);
    return wrapped;
}

Findings inspect(const WrappedMesh& wrapped) {
    Findings findings;
    with_progress("Checking", [&](Progress* progress) { findings = analyze(wrapped, progress); });
    return findings;
}

/// Without this a forgotten mesh would silently give the built-in teapot.
void require_mesh(const Request& request) {
    const Names& files = request.wraps.front().files;
    const auto gives_mesh = [](const std::string& file) {
        return kind_of(file) != SourceKind::bitmap && kind_of(file) != SourceKind::companion;
    };
    if (std::ranges::any_of(files, gives_mesh)) return;
    LoadLog log;
    if (kind_of(files.front()) == SourceKind::bitmap) read_bitmap(files.front(), log);
    throw Error(files.front() + ": this is not a mesh, and no mesh was named with it");
}

void export_mesh(const Request& request) {
    const std::filesystem::path path = from_utf8(request.output);
    const bool is_scene = lower_extension(path) == scene_extension;
    // Refuses an unknown format before a large mesh is read.
    const std::span<const std::string_view> formats = export_extensions();
    const bool is_template = has_extension(path, template_extensions());
    if (!is_scene && !is_template && !has_extension(path, formats)) {
        throw Error(fmt::format("{}: the name must end in one of {}, {}, {}", request.output,
                                fmt::join(formats, ", "), fmt::join(template_extensions(), ", "),
                                scene_extension));
    }
    require_mesh(request);
    const Scene scene = read_scene(request);
    for (const std::string& file : request.wraps.front().files) {
        if (os::is_same_file(from_utf8(file), path)) {
            throw Error(request.output + ": this is one of the inputs, and is never overwritten");
        }
    }
    if (is_scene) return save_scene(scene, path);
    const WrappedMesh wrapped = is_template ? WrappedMesh() : wrap(scene, false);
    Notices notices;
    with_progress("Writing", [&](Progress* progress) {
        const os::DeferredInterrupts interrupts(*progress);
        notices = is_template ? export_template(scene, path, progress)
                              : export_scene(scene, wrapped, path, progress);
    });
    print_notices(notices);
}

Shot shot_of(const Request& request) {
    const Scene scene = read_scene(request);
    Shot shot;
    shot.show(scene, LayerMaker().layers_of(scene));
    shot.size = size_of(request);
    shot.scale =
        glm::clamp(static_cast<float>(std::min(shot.size.x / 1280.0, shot.size.y / 800.0)), 1.0F, 4.0F);
    if (scene.view.mode == ViewMode::texture) return shot;
    shot.wrapped = std::make_shared<const WrappedMesh>(wrap(scene));
    if (shows_atlas(scene, *shot.wrapped))
        shot.atlas = std::make_shared<const Atlas>(bake_with(*shot.wrapped, bake_options_of(scene)).atlas);
    if (scene.view.overlay != Overlay::none) {
        shot.findings = std::make_shared<const Findings>(inspect(*shot.wrapped));
    }
    return shot;
}

void render(const Request& request) {
    const std::filesystem::path path = from_utf8(request.output);
    if (lower_extension(path) != ".png") throw Error(request.output + ": render writes only .png files");
    // Starting OpenGL takes as long as reading a fair mesh, so the two overlap.
    std::future<Shot> reading = std::async(std::launch::async, shot_of, std::cref(request));
    std::optional<HeadlessContext> context;
    const auto is_texture_view = [](const auto& each) {
        return each.first->key == "view" && each.second == Setting(std::string("texture"));
    };
    const auto& settings = request.wraps.front().settings;
    if (std::ranges::none_of(settings, is_texture_view)) context.emplace();
    Shot shot = reading.get();
    const SaveOptions options{input_files(shot.scene)};
    if (shot.scene.view.mode == ViewMode::texture) {
        if (!shot.picture) throw Error("the wrap has no bitmap to show");
        return save_png(*shot.picture, path, options);
    }
    if (!context) context.emplace();
    shot.smooth_edges = smooths_edges(triangle_count(*shot.wrapped), false);
    RenderTarget target;
    Renderer().draw(shot, target);
    save_png(target.read(), path, options);
}

ExitStatus check(const Request& request) {
    require_mesh(request);
    const Scene scene = read_scene(request);
    const Findings findings = inspect(wrap(scene));
    fmt::print("{}", report_findings(scene, findings, request.json));
    const std::vector<Verdict> verdicts = verdicts_on(findings, scene);
    ExitStatus status = exit_done;
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        if (!verdicts[i].is_fault || !contains(request.fail_on, fault_names[i])) {
            continue;
        }
        print_message(fmt::format("found {}: {}", fault_names[i], verdicts[i].figure));
        status = exit_found_faults;
    }
    return status;
}

void info(const Request& request) {
    const Names& files = request.wraps.front().files;
    const SourceKind kind = kind_of(files.front());
    LoadLog log{.allowed_folders = request.allowed_folders};
    std::string report;
    with_progress("Reading", [&](Progress* progress) {
        log.progress = progress;
        report =
            kind == SourceKind::bitmap  ? report_bitmap(*read_bitmap(files.front(), log).image, request.json)
            : kind == SourceKind::scene ? report_mesh(open_scene(files, &log), request.json)
                                        : report_mesh({.mesh = read_mesh(files.front(), log)}, request.json);
    });
    print_notices(log.notices);
    fmt::print("{}", report);
}

void open_window(const Request& request) try {
    close_own_console();
    Window window(size_of(request), true);
    Editor editor(state_folder(), request.allowed_folders);
    editor.start_with([request](LoadLog& log) { return build_scene(request, log); },
                      request.wraps.front().files);
    Interface interface(editor, window);
    while (interface.frame()) {
    }
} catch (const std::exception& error) {
    alert_if_unseen(error.what());
    throw;
}

}  // namespace

ExitStatus run(const Request& request) {
    os::survive_file_size_limit();
    check_values(request);
    switch (request.command) {
        case Command::window: open_window(request); break;
        case Command::export_mesh: export_mesh(request); break;
        case Command::render: render(request); break;
        case Command::check: return check(request);
        case Command::info: info(request); break;
        case Command::lessons:
            for (const LessonEntry& lesson : lessons()) {
                fmt::print("{}\t{}\n", lesson.name, lesson.file.title);
            }
            break;
    }
    return exit_done;
}

}  // namespace texwrap
