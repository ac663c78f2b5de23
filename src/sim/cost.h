#pragma once

#include "sim/plan.h"

namespace mote {

// Limits on what an effect may ask of a machine. docs/limits.md lists them.
inline constexpr double most_particles = 2e7;
inline constexpr double most_effect_bytes = 2e9;
inline constexpr double most_events_a_second = 1e7;
inline constexpr double most_playings = 20000;  ///< Of nested effects, at once.
/// In rough nanoseconds of one processor.
inline constexpr double most_work_a_second = 1e10;
inline constexpr double most_prewarm_work = 3e10;

/// In one step, an emitter makes no more births than its cap and these.
inline constexpr std::size_t spare_births = 64 * block_capacity;

/// Past this many that wait, an instance's further events have no children.
inline constexpr std::size_t most_delayed_events = std::size_t{1} << 22;

/// Fills in the plan's cost. Adds an error if, going by its settings, the effect would pass any of them. Returns
/// whether it is within.
bool check_cost(Plan& plan, Diagnostics& diagnostics);

}  // namespace mote
