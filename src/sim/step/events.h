#pragma once

#include "sim/step/cohort.h"

namespace mote {

/// A moment in a particle's life. Vectors are in world space.
struct Occasion {
    EventKind kind;
    std::size_t row;
    double time;
    glm::vec3 position, velocity;
    glm::vec3 normal{0};
    std::uint32_t number = 0;
};

/// Of a particle that has died in this span.
double death_time(const Slice& slice, std::size_t row);

/// Adds an event to the workspace for each of the emitter's rules that answers it.
void raise(const Slice& slice, const Occasion& occasion);

void raise_births(const Cohort& cohort);

/// Intervals, arrivals and deaths. It also completes the block's earlier events, so it must come last.
void raise_after_step(const Cohort& cohort);

}  // namespace mote
