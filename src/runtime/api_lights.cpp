// A game's lights, and those that particles give.

#include "runtime/calls.h"
#include "sim/show/lights.h"

using namespace mote;

namespace {

const char* check_light(const mote_light& light) {
    if (!within(light.kind, MOTE_LIGHT_AMBIENT, MOTE_LIGHT_POINT)) return "a light's kind is unknown";
    if (!std::ranges::all_of(light.color, [](float part) { return within(part, 0); }) || !within(light.intensity, 0))
        return "a light's colour or intensity is negative, or not finite";
    if (light.kind == MOTE_LIGHT_DIRECTIONAL)
        return unless(all_within(&light.direction) && to_glm(light.direction) != glm::vec3(0),
                      "a light's direction is zero, or not finite");
    return unless(light.kind == MOTE_LIGHT_AMBIENT || (all_within(&light.position) && within(light.radius, 0)),
                  "a light's position or radius is out of range");
}

}  // namespace

mote_result mote_set_lights(mote_world* world, const mote_light* lights, size_t count) {
    return call(world, [&] {
        if (lights == nullptr) {
            world->lights.reset();
            return MOTE_OK;
        }
        for (const mote_light& light : std::span(lights, count)) {
            if (const char* problem = check_light(light)) return world->fail(MOTE_BAD_ARGUMENT, problem);
        }
        Lights& kept = world->lights ? *world->lights : world->lights.emplace();
        kept.clear();
        for (const mote_light& light : std::span(lights, count)) {
            kept.push_back({static_cast<Light::Kind>(light.kind),
                            {light.color[0], light.color[1], light.color[2]},
                            light.intensity,
                            to_glm(light.kind == MOTE_LIGHT_POINT ? light.position : light.direction),
                            light.radius});
        }
        return MOTE_OK;
    });
}

const mote_light* mote_get_lights(mote_world* world, mote_instance instance, size_t* count) {
    const auto publish = [world](const Actor& actor) {
        world->particle_lights.clear();
        if (!actor.culled && actor.convoy == nullptr) add_particle_lights(actor.instance, world->particle_lights);
        for (const Light& light : world->particle_lights) {
            world->published_lights.push_back({MOTE_LIGHT_POINT,
                                               {light.color.r, light.color.g, light.color.b},
                                               light.intensity,
                                               {},
                                               to_c(light.vector),
                                               light.radius});
        }
    };
    if (world != nullptr) world->published_lights.clear();
    const mote_result result = instance != 0 ? glance_at(world, instance, nullptr, publish)
                                             : call(world, [&] { world->glance_at_actors(publish); });
    if (count != nullptr) *count = result == MOTE_OK ? world->published_lights.size() : 0;
    static constexpr mote_light none{};
    return result != MOTE_OK ? nullptr : world->published_lights.empty() ? &none : world->published_lights.data();
}
