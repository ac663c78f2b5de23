#include "editor/model/mutate.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "editor/model/rescale.h"
#include "effect/maths.h"
#include "graph/random.h"

namespace mote {
namespace {

/// Turns colours about the grey axis, which changes their hue and keeps how they relate.
void turn_hue(Track& track, double degrees) {
    const glm::dmat3 axes = basis_around(glm::normalize(glm::dvec3(1)));
    const glm::dmat3 turn = axes * rotation_matrix({0, degrees, 0}) * glm::transpose(axes);
    const auto apply = [&](glm::dvec4& color) {
        color = {glm::round(glm::clamp(turn * glm::dvec3(color), 0.0, 1.0) * 1000.0) / 1000.0, color.a};
    };
    for (TrackKey& key : track.keys) {
        apply(key.value.min);
        apply(key.value.max);
        std::ranges::for_each(key.value.palette, apply);
    }
}

}  // namespace

Effect mutated(Effect effect, const Mutation& mutation, std::uint32_t number) {
    const auto roll = [&](std::string_view purpose) {
        return (2.0 * unit_random(scramble(number + 1), hash_name(purpose)) - 1) * mutation.strength;
    };
    for (Emitter& emitter : effect.emitters) {
        Aspect outer = Aspect::None;
        for_each_field(record(emitter), "", [&](const Field& field, const std::string& pointer) {
            const std::size_t key_start = pointer.rfind('/') + 1;
            if (key_start == 1) outer = field.aspect;
            if (!field.relevant || mutation.strength == 0) return;
            auto* const* track = std::get_if<Track*>(&field.value);
            const bool color = track != nullptr && (*track)->quantity() == Quantity::Color;
            const Aspect aspect =
                field.aspect == Aspect::Inherited && !field.scaling_unit().empty() ? outer : field.aspect;
            const std::string row =
                field.varies_with.empty() ? pointer : pointer.substr(0, key_start).append(field.varies_with);
            // Most of each change is shared by all emitters, so that the layers still belong together.
            const double change = 0.75 * roll(color ? "hue" : row) + 0.25 * roll(emitter.name + row);
            if (color && !mutation.keep_color) turn_hue(**track, 220 * change);
            if ((aspect == Aspect::Shape && !mutation.keep_shape) ||
                (aspect == Aspect::Motion && !mutation.keep_motion))
                multiply(field, std::exp(1.3 * change), 3);
        });
    }
    return effect;
}

}  // namespace mote
