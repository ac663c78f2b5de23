#include "editor/inspector/layer_thumbnails.h"

#include <imgui.h>

#include "sim/show/scene.h"

namespace mote {
namespace {

constexpr double share_of_life_shown = 0.35;

/// One particle of size 1 that stands still and does not fade.
Emitter sample_of(const Emitter& source, std::size_t layers) {
    Emitter sample{.emission = {.bursts = {{.count = 1}}},
                   .life = Value::number(std::clamp(source.life.middle().x, 0.05, 10.0)),
                   .color = fixed_color({glm::dvec3(source.color.at(share_of_life_shown)), 1}),
                   .texture = source.texture,
                   .animation = source.animation,
                   .render = source.render,
                   .material = source.material,
                   .initializers = source.initializers};
    // They may make attributes that a layer reads.
    std::ranges::copy_if(source.updaters, std::back_inserter(sample.updaters),
                         [](const Stage& stage) { return std::holds_alternative<Expression>(stage); });
    Render& render = sample.render;
    if (render.draw == Draw::None) {
        render.draw = Draw::Sprite;
        sample.animation = {};
    }
    render.facing = render.draw == Draw::Mesh ? Facing::Fixed : Facing::Camera;
    render.axis = Render().axis;
    render.tilt = render.tumble = Render().tilt;
    render.pivot = Render().pivot;
    sample.material.soft = sample.material.occlusion = 0;
    sample.material.layers.resize(layers);
    return sample;
}

}  // namespace

void LayerThumbnails::paint(Canvas& canvas, const Plan& plan, std::size_t emitter, std::size_t layer, int side) {
    const Emitter& source = *plan.emitters[emitter].emitter;
    const auto effect = std::make_shared<const Effect>(Effect{.loop = false,
                                                              .color_space = plan.effect->color_space,
                                                              .tone_mapping = plan.effect->tone_mapping,
                                                              .parameters = plan.effect->parameters,
                                                              .emitters = {sample_of(source, layer + 1)}});
    Assets assets{{plan.emitters[emitter].assets}, {}};
    if (source.render.draw == Draw::None && source.trail) assets.emitters[0].sprites = assets.emitters[0].trail;
    Diagnostics shown_elsewhere;
    Instance instance(studio_.context, compile_plan(effect, assets, shown_elsewhere, {}, &plan));
    instance.advance_to(effect->emitters[0].life.min.x * share_of_life_shown);
    Scene scene;
    scene.show(instance);

    Shot shot{glm::ivec2(side), {.extent = 1.05}, {{0.13F, 0.135F, 0.15F, 1}, static_cast<float>(side) / 6}};
    if (const Batch* batch = scene.batches().data(); !scene.batches().empty() && batch->count() > 0) {
        const SpriteInstance& particle = batch->instances[0];
        shot.camera.center = particle.position;
        shot.camera.extent *= std::max({std::abs(particle.size.x), std::abs(particle.size.y), 1e-3F});
        if (source.render.draw == Draw::Mesh) {
            shot.camera.extent *= 1.7 * batch->reach;
            shot.camera.pitch = 35;
        }
    }
    scene.sort(shot.view().forward());
    // The viewport reports what a driver refuses.
    static_cast<void>(canvas.paint(studio_.renderer, *effect, scene.batches(), shot));
}

GLuint LayerThumbnails::after(const std::shared_ptr<const Plan>& plan, std::size_t emitter, std::size_t layer,
                              int side) {
    // The plan follows an edit in the next frame.
    if (emitter >= plan->emitters.size() || layer >= plan->emitters[emitter].emitter->material.layers.size()) return 0;
    Thumbnail& thumbnail = thumbnails_[layer];
    if (thumbnail.plan.lock() != plan || thumbnail.emitter != emitter) {
        const int frame = ImGui::GetFrameCount();
        studio_.animating = true;
        // During a drag they all grow stale in each frame, and take turns.
        if (painted_in_ != frame &&
            frame - thumbnail.painted_in >= std::ssize(plan->emitters[emitter].emitter->material.layers)) {
            paint(thumbnail.canvas, *plan, emitter, layer, side);
            thumbnail.plan = plan;
            thumbnail.emitter = emitter;
            thumbnail.painted_in = painted_in_ = frame;
        }
    }
    return thumbnail.painted_in >= 0 && thumbnail.emitter == emitter ? thumbnail.canvas.texture() : 0;
}

}  // namespace mote
