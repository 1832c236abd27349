#include "editor/live_wrap.hpp"

#include <algorithm>

namespace texwrap {

LiveWrap::LiveWrap()
    : cutting_([](const Inputs& inputs, Progress& progress) {
          auto result = std::make_shared<WrappedMesh>();
          apply_layers(inputs.mesh.data, inputs.layers, *result,
                       {inputs.pose, inputs.mesh.index.get(), &progress});
          return result;
      }),
      inspecting_([](const Subject& subject, Progress& progress) {
          return std::make_shared<const Inspection>(
              Inspection{subject, std::make_shared<const Findings>(analyze(*subject, &progress))});
      }) {}

void LiveWrap::update(const Scene& scene, bool inspects) {
    if (shown_.mesh != scene.mesh) {
        shown_ = {scene.mesh};
        wrapped_.reset();
        spares_.clear();
        shot_ = {};
    }
    problem_ = failure_of([&] {
        const Inputs inputs{scene.mesh, layer_maker_.layers_of(scene),
                            depends_on_view(scene) ? pose_of(scene) : Pose()};
        const Layer& current = inputs.layers[scene.current_index()];
        shot_.show(scene, inputs.layers);
        if (!scene.mesh.data) return cutting_.forget();
        for (const Layer& layer : inputs.layers) validate(layer.wrap);

        if (!is_plain(inputs.layers)) return wrap_in_background(inputs, current);
        cutting_.forget();
        if (!(inputs == shown_)) wrap_at_once(inputs);
    });
    // A mesh is shown in some way even if its first wrap fails.
    if (!wrapped_ && scene.mesh.data) wrap_at_once({scene.mesh, {Layer()}});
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

void LiveWrap::wrap_in_background(const Inputs& inputs, const Layer& current) {
    cutting_.want(inputs);
    const auto& done = cutting_.done();
    if (done && done->result && done->input.mesh == inputs.mesh) {
        wrapped_ = done->result;
        shown_ = done->input;
    }
    if (!wrapped_) {
        wrap_at_once({inputs.mesh,
                      {{.wrap = current.wrap,
                        .material = current.label || current.hidden ? Material() : current.material}},
                      inputs.pose});
    }
    if (done && !done->result && done->input == inputs) {
        throw Error(done->failure.empty() ? "cancelled, so the picture is not up to date" : done->failure);
    }
}

void LiveWrap::cancel() {
    cutting_.cancel();
    inspecting_.cancel();
}

std::shared_ptr<const Inspection> LiveWrap::inspection() const {
    const auto& done = inspecting_.done();
    return done && done->input->mesh == shown_.mesh.data ? done->result : nullptr;
}

Shot LiveWrap::shot(const Scene& scene) const {
    Shot shot{scene, wrapped_, shot_.picture, shot_.projection};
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
