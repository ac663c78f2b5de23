#include "editor/viewport/scenery.h"

#include <glm/gtc/matrix_transform.hpp>

#include "sim/show/inspect.h"

namespace mote {
namespace {

struct Outdoors {
    glm::vec3 sky, ground;
    Light ambient, sun;
};

Outdoors outdoors_at(Hour hour) {
    using enum Light::Kind;
    if (hour == Hour::Day)
        return {{0.56F, 0.69F, 0.83F},
                {0.43F, 0.45F, 0.38F},
                {Ambient, {0.76F, 0.84F, 1}, 0.5F},
                {Directional, {1, 0.96F, 0.88F}, 0.95F, {0.5F, -0.8F, -0.35F}}};
    if (hour == Hour::Dusk)
        return {{0.3F, 0.23F, 0.3F},
                {0.19F, 0.155F, 0.16F},
                {Ambient, {0.68F, 0.62F, 1}, 0.32F},
                {Directional, {1, 0.6F, 0.3F}, 1.05F, {-0.95F, -0.16F, 0.1F}}};
    return {{0.02F, 0.03F, 0.06F},
            {0.05F, 0.06F, 0.085F},
            {Ambient, {0.55F, 0.66F, 1}, 0.12F},
            {Directional, {0.66F, 0.76F, 1}, 0.26F, {0.45F, -0.75F, 0.3F}}};
}

/// A person 1.8 m tall, standing beside the effect.
void add_figure(std::vector<Prop>& props) {
    const auto part = [&](glm::vec3 center, glm::vec3 size) {
        props.push_back({Prop::Kind::Solid,
                         unit_sphere(),
                         glm::scale(glm::translate(glm::mat4(1), center + glm::vec3(-1.6F, 0, -0.4F)), size),
                         {0.36F, 0.39F, 0.45F, 1}});
    };
    part({0, 1.68F, 0}, {0.19F, 0.24F, 0.21F});
    part({0, 1.36F, 0}, {0.44F, 0.36F, 0.24F});
    part({0, 1.12F, 0}, {0.36F, 0.7F, 0.23F});
    for (const float side : {-1.0F, 1.0F}) {
        part({side * 0.1F, 0.5F, 0}, {0.16F, 1, 0.17F});
        part({side * 0.25F, 1.1F, 0}, {0.1F, 0.74F, 0.11F});
        part({side * 0.1F, 0.04F, 0.05F}, {0.11F, 0.08F, 0.26F});
    }
}

}  // namespace

double grid_cell(const Tab& tab) {
    const double units = tab.flat ? tab.draft.pixels_per_meter : 1;
    return std::pow(10.0, std::floor(std::log10(tab.camera.extent * units / 2.5))) / units;
}

Shot stage_shot(const Tab& tab, const Settings& settings, Studio& studio, glm::ivec2 size) {
    Shot shot{size,
              tab.camera,
              {glm::dvec4(settings.background_color, 1), settings.background == Background::Checkerboard ? 16.0F : 0}};
    if (const auto atlas = studio.assets.atlas(settings.reference_image, "");
        atlas && settings.background == Background::Image) {
        const AtlasPage& page = (*atlas)->pages[0];
        shot.backdrop.picture = studio.pictures.texture(*atlas, page.image, page.premultiplied);
        shot.backdrop.picture_aspect = 1.0 * page.image.width / page.image.height;
    }
    shot.blends_linearly = settings.forward_plus;
    if (settings.colliders) shot.props = collider_props(*tab.plan, tab.camera);
    if (settings.hour != Hour::Preset) {
        const Outdoors outdoors = outdoors_at(settings.hour);
        shot.lights = {outdoors.ambient, outdoors.sun};
        if (settings.background == Background::Color) shot.backdrop.color = {outdoors.sky, 1};
        for (Prop& prop : shot.props) {
            if (prop.kind == Prop::Kind::Plane) prop.color = {outdoors.ground, 1};
        }
    }

    if (const auto mesh = studio.assets.mesh(settings.reference_mesh, ""))
        shot.props.push_back({Prop::Kind::Solid, *mesh});
    if (settings.figure) add_figure(shot.props);
    if (settings.grid) shot.props.push_back(grid_prop(tab.camera, grid_cell(tab)));
    return shot;
}

std::vector<std::vector<glm::dvec3>> sample_paths(Context& context, const Plan& plan, std::size_t emitter) {
    constexpr Integer samples = 8;
    constexpr int points = 90;
    Effect effect = *plan.effect;
    effect.emitters = {plan.effect->emitters[emitter]};
    effect.effects.clear();
    effect.prewarm = 0;
    effect.loop = false;
    effect.step_rate = std::min(effect.step_rate, 120.0);
    Emitter& alone = effect.emitters[0];
    alone.emission = {.bursts = {{.count = samples}}};
    alone.events.clear();
    const Assets assets{{plan.emitters[emitter].assets}, plan.assets.colliders};

    Diagnostics shown_elsewhere;
    Instance instance(context,
                      compile_plan(std::make_shared<const Effect>(effect), assets, shown_elsewhere, {}, &plan));
    std::vector<std::vector<glm::dvec3>> paths(samples);
    for (int i = 0; i <= points; ++i) {
        instance.advance_to(std::min(alone.life.highest().x, 8.0) * i / points);
        inspect(instance, 0,
                [&](const ParticleInfo& particle) { paths[particle.id % samples].emplace_back(particle.position); });
    }
    return paths;
}

}  // namespace mote
