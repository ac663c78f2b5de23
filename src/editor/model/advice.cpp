#include "editor/model/advice.h"

#include <fmt/core.h>

#include <algorithm>

namespace mote {

void advise(const Effect& effect, std::span<const std::uint64_t> dropped, Diagnostics& diagnostics) {
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const Emitter& emitter = effect.emitters[i];
        const auto warn_if = [&](bool trapped, std::string_view message) {
            if (trapped && emitter.enabled) diagnostics.warn(emitter_pointer(i), std::string(message));
        };
        const Emission& emission = emitter.emission;
        const bool is_child = std::ranges::any_of(effect.emitters, [&](const Emitter& parent) {
            return std::ranges::count(parent.events, emitter.name, &EventRule::emit) > 0;
        });
        const bool open = emission.start < emission.period.value_or(effect.duration) && emission.duration != 0.0;
        const bool own_births =
            (open && emission.rate.highest().x > 0) ||
            std::ranges::any_of(emission.bursts, [](const Burst& burst) { return burst.count > 0; });
        const bool by_distance = open && emission.per_meter > 0;
        const bool scripted =
            !emitter.initializers.empty() || std::ranges::any_of(emitter.updaters, [](const Stage& stage) {
                return std::holds_alternative<Expression>(stage);
            });
        const bool drawn = emitter.render.draw != Draw::None && !scripted;
        const glm::dvec4 size = emitter.size.highest();

        if (i < dropped.size())
            warn_if(dropped[i] > 0,
                    fmt::format("the cap of {} particles is reached, and {} births were dropped. Raise Max particles.",
                                emitter.max_particles, dropped[i]));
        warn_if(!own_births && !by_distance && !is_child,
                "nothing is emitted. Give it a rate or a burst within the loop.");
        warn_if(!own_births && by_distance && !is_child && !emitter.path,
                "it emits only while the effect moves. Try Circle, under Show.");
        warn_if(!scripted && emitter.life.highest().x == 0, "its life is 0, so particles die as they are born.");
        warn_if(drawn && emitter.color.highest().a * emitter.alpha.highest().x == 0,
                "everything is transparent. Raise the alpha.");
        warn_if(drawn && (size.x == 0 || (size.y == 0 && emitter.render.stretch == 0)),
                "its size is 0, so nothing shows.");
        warn_if(
            drawn && emitter.render.blend == Blend::Additive && glm::dvec3(emitter.color.highest()) == glm::dvec3(0),
            "black adds no light. Use alpha blending for dark things.");
        const auto displaces = [](const Layer& layer) {
            return is_enabled(layer) && std::holds_alternative<DisplaceLayer>(layer);
        };
        warn_if(emitter.render.draw != Draw::Mesh && std::ranges::any_of(emitter.material.layers, displaces),
                "only a mesh can be displaced. Draw it as one, under Render.");
        warn_if(emitter.collision && effect.world.colliders.empty(),
                "there is nothing to collide with. Add a collider under the effect's World.");
    }
}

}  // namespace mote
