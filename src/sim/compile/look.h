#pragma once

// Colour, size, angle and frame have no history: they are worked out from age and id whenever they are needed.

#include "draw/draw_plan.h"
#include "sim/compile/particle.h"

namespace mote {

/// As stages see them: the tracks, or what a stage wrote in their place.
Parts own_color(Particle& particle);
Parts own_size(Particle& particle);
Num own_angle(Particle& particle);
/// The layout must store the angle. Spin goes on from the new value.
void set_angle(Particle& particle, Num degrees);
/// Starts whatever stages write in place of a track from that track's value.
void start_overrides(Particle& particle);

struct AnimationFrame {
    Num current, next;
    Num share;  ///< Of the way to the next.
};
AnimationFrame animate(Particle& particle);

/// Into the `shown` scratch columns.
void output_look(Particle& particle);
/// Into the `packed` scratch columns.
void output_instance(Particle& particle);
/// Into the `draw_values` scratch columns.
void output_values(Particle& particle, const DrawPlan& draw);

}  // namespace mote
