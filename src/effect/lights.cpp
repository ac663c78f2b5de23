#include "effect/lights.h"

namespace mote {
namespace {

constexpr std::array<std::string_view, 2> model_names = {"diffuse", "six_way"};
constexpr Range any_intensity{0, 1000};

Fields light_rows(glm::dvec4& color, double& intensity, Fields own = {}) {
    own.insert(own.begin(), {{.key = "color", .value = &color, .range = zero_to_one, .tip = "Its alpha is not used."},
                             {.key = "intensity",
                              .value = &intensity,
                              .unit = "×",
                              .range = any_intensity,
                              .step = 0.01,
                              .tip = "Multiplies the colour."}});
    return own;
}

}  // namespace

Fields fields(AmbientLight& light) {
    return light_rows(light.color, light.intensity);
}

Fields fields(DirectionalLight& light) {
    return light_rows(light.color, light.intensity,
                      {{.key = "direction",
                        .value = &light.direction,
                        .role = Role::Direction,
                        .tip = "The way that its light travels."}});
}

Fields fields(PointLight& light) {
    return light_rows(light.color, light.intensity,
                      {{.key = "position", .value = &light.position, .unit = "m", .tip = "It moves with the effect."},
                       {.key = "radius",
                        .value = &light.radius,
                        .unit = "m",
                        .range = non_negative,
                        .tip = "It fades to nothing at this distance."}});
}

Fields fields(ParticleLight& light) {
    return {{.key = "intensity",
             .value = &light.intensity,
             .unit = "×",
             .range = any_intensity,
             .step = 0.01,
             .role = Role::Bindable,
             .tip = "Multiplies the particle's colour and its alpha."},
            {.key = "radius",
             .value = &light.radius,
             .unit = "m",
             .range = non_negative,
             .role = Role::Bindable,
             .tip = "The light fades to nothing at this distance."},
            {.key = "max",
             .value = &light.max,
             .label = "At most",
             .range = {0, 256},
             .step = 0.05,
             .tip = "How many of its particles give light at once."}};
}

Fields fields(Lighting& lighting) {
    const bool diffuse = lighting.model == Lighting::Model::Diffuse;
    return {
        {.key = "model",
         .value = choice(lighting.model, model_names),
         .tip = "Diffuse shades a surface. Six-way lights smoke from maps of how it looks lit from each side."},
        {.key = "normal_map",
         .value = &lighting.normal_map,
         .role = Role::FrameMapFile,
         .tip = "Laid out like the texture, with green up.",
         .relevant = diffuse},
        {.key = "roundness",
         .value = &lighting.roundness,
         .range = zero_to_one,
         .tip = "Shades a flat sprite as a ball, and a trail as a tube.",
         .relevant = diffuse},
        {.key = "positive",
         .value = &lighting.positive,
         .role = Role::FrameMapFile,
         .tip = "Red, green and blue: lit from the right, the top and the back. If it is also the texture, only its "
                "alpha counts there.",
         .relevant = !diffuse},
        {.key = "negative",
         .value = &lighting.negative,
         .role = Role::FrameMapFile,
         .tip = "Lit from the left, the bottom and the front.",
         .relevant = !diffuse},
        {.key = "steps",
         .value = &lighting.steps,
         .range = {0, 16},
         .step = 0.03,
         .tip = "Each light shades in this many flat bands, for a cel look. 0 is smooth.",
         .relevant = diffuse}};
}

}  // namespace mote
