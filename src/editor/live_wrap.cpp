#include "editor/live_wrap.hpp"

#include <algorithm>

namespace texwrap {

std::shared_ptr<const WrappedMesh> LiveWrap::cut(const Inputs& inputs, Progress& progress) {
    auto result = std::make_shared<WrappedMesh>();
    apply_layers(inputs.mesh.data, inputs.layers, *result,
                 {inputs.pose, inputs.mesh.index.get(), &progress, true});
    return result;
}

LiveWrap::LiveWrap()
    : cutting_(cut),
      underlay_(cut),
      inspecting_([](const Subject& subject, Progress& progress) {
          return std::make_shared<const Inspection>(
              Inspection{subject, std::make_shared<const Findings>(analyze(*subject, &progress))});
      }),
      baking_(
          [](std::pair<Subject, BakeOptions> job, Progress& progress) {
              job.second.progress = &progress;
              return std::make_shared<const Atlas>(bake_with(*job.first, job.second).atlas);
          },
          Seconds(0)) {}

void LiveWrap::update(const Scene& scene, bool inspects) {
    if (shown_.mesh != scene.mesh) {
        shown_ = {scene.mesh};
        wrapped_.reset();
        spares_.clear();
        shot_ = {};
        drafted_ = decltype(drafted_)();
        underlay_.forget();
    }
    problem_ = failure_of([&] {
        const Inputs inputs{scene.mesh, layer_maker_.layers_of(scene),
                            depends_on_view(scene) ? pose_of(scene) : Pose()};
        shot_.show(scene, inputs.layers);
        if (!scene.mesh.data) return cutting_.forget();
        for (const Layer& layer : inputs.layers) validate(layer.wrap);

        if (!is_plain(inputs.layers)) return wrap_in_background(inputs, scene.current_index());
        cutting_.forget();
        shot_.draft.reset();
        if (!(inputs == shown_)) wrap_at_once(inputs);
    });
    // A mesh is shown in some way even if its first wrap fails.
    if (!wrapped_ && scene.mesh.data) wrap_at_once({scene.mesh, {Layer()}});
    if (wrapped_ && shows_atlas(scene, *wrapped_)) {
        baking_.want({wrapped_, bake_options_of(scene)});
        if (const auto& done = baking_.done(); done && problem_.empty()) problem_ = done->failure;
    } else {
        baking_.forget();
    }
    if (inspects && wrapped_) {
        inspecting_.want(wrapped_);
    } else {
        inspecting_.forget();
    }
}

void LiveWrap::wrap_at_once(const Inputs& inputs) {
    auto spare = std::ranges::find_if(spares_, [](const auto& each) { return each.use_count() == 1; });
    if (spare == spares_.end()) spare = spares_.insert(spare, std::make_shared<WrappedMesh>());
    apply_layers(inputs.mesh.data, inputs.layers, **spare, {inputs.pose, inputs.mesh.index.get()});
    wrapped_ = *spare;
    shown_ = inputs;
}

void LiveWrap::draft_label(const Inputs& inputs, std::size_t current) {
    const bool is_drawn = !(shown_ == inputs);
    if (shot_.draft && shot_.draft->is_drawn == is_drawn && drafted_ == std::pair(inputs, current)) return;
    const Layer& label = inputs.layers[current];
    const SiteFinder sites(*inputs.mesh.data, inputs.mesh.index.get(), label.parts);
    shot_.draft = std::make_shared<const DraftLabel>(
        DraftLabel{draft_of(label_projection(label.wrap, sites, inputs.pose), sites),
                   as_label(label.material), is_drawn});
    drafted_ = {inputs, current};
}

void LiveWrap::wrap_in_background(const Inputs& inputs, std::size_t current) {
    const Layer& layer = inputs.layers[current];
    const bool can_draft = is_label(layer) && !layer.hidden;
    const auto has_result = [&](const auto& ended) {
        return ended && ended->result && ended->input.mesh == inputs.mesh;
    };
    cutting_.want(inputs);
    const auto& done = cutting_.done();
    const auto* newest = has_result(done) ? &*done : nullptr;
    if (can_draft && !(done && done->input == inputs)) {
        Inputs others = inputs;
        others.layers[current] = {.hidden = true};
        underlay_.want(others);
        if (has_result(underlay_.done()) && underlay_.done()->input == others) newest = &*underlay_.done();
    }
    if (newest != nullptr) {
        wrapped_ = newest->result;
        shown_ = newest->input;
    }
    if (!wrapped_) {
        const bool is_whole = !is_label(layer) && !layer.hidden;
        wrap_at_once({inputs.mesh,
                      {is_whole ? Layer{layer.wrap, layer.material} : Layer{.hidden = true}},
                      inputs.pose});
    }
    const auto shows_it = [&](const PartLook& look) { return look.layer == static_cast<int>(current); };
    if (can_draft && std::ranges::none_of(wrapped_->looks, shows_it)) {
        draft_label(inputs, current);
    } else {
        shot_.draft.reset();
    }
    if (done && !done->result && done->input == inputs) {
        throw Error(done->failure.empty() ? "cancelled, so the picture is not up to date" : done->failure);
    }
}

void LiveWrap::cancel() {
    cutting_.cancel();
    inspecting_.cancel();
    baking_.cancel();
}

std::shared_ptr<const Inspection> LiveWrap::inspection() const {
    const auto& done = inspecting_.done();
    return done && done->input->mesh == shown_.mesh.data ? done->result : nullptr;
}

Shot LiveWrap::shot(const Scene& scene) const {
    Shot shot{scene, wrapped_, shot_.picture, shot_.projection, shot_.draft};
    if (const auto& done = baking_.done(); done && done->input.first->mesh == scene.mesh.data)
        shot.atlas = done->result;
    const std::shared_ptr<const Inspection> last = inspection();
    // An inspection that comes soon enough is shown with the mesh that it is of, and not with a newer one.
    if (last && scene.view.overlay != Overlay::none &&
        (last->wrapped == wrapped_ || inspecting_.done()->time < Seconds(0.15))) {
        shot.wrapped = last->wrapped;
        shot.findings = last->findings;
    }
    return shot;
}

}  // namespace texwrap
