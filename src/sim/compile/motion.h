#pragma once

#include "sim/compile/particle.h"

namespace mote {

/// Gives a newborn everything that the emitter's own fields say, before its initializers.
void be_born(Particle& particle);

/// One step of free flight under gravity, acceleration and drag.
void fly(Particle& particle);

/// The direction of motion, or else the last one, which is kept from the column `remembered` on.
Vec heading(Particle& particle, std::uint32_t remembered);

/// Applies a built-in stage other than an expression. Returns whether the particle has arrived, which only homing says.
Num apply_force(Particle& particle, const Stage& stage, const std::string& purpose);

/// Its own, and what a drift or a change of pace adds.
Vec shown_velocity(Particle& particle);

}  // namespace mote
