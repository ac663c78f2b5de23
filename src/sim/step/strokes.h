// A ribbon or a sheet runs through particles in order of birth. Wherever emission broke off, a new stroke begins.
#pragma once

#include "sim/event.h"
#include "sim/step/placement.h"

namespace mote {

std::vector<double> find_path_jumps(const EmitterPlan& plan);

/// Numbers the strokes of one emitter's births in one span.
class Strokes {
public:
    Strokes(const State& state, const EmitterPlan& plan, StrokeCount& count)
        : state_(state), plan_(plan), count_(count) {}

    /// Call it once, with what multiplies the emitter's rate.
    void begin(const Span& span, double rate_scale);

    /// Each gives the stroke of the next birth.
    float of_own_birth(double time);
    float of_request() { return next(has_teleported()); }
    float of_child(const Event& parent);

private:
    [[nodiscard]] bool has_teleported() const;
    [[nodiscard]] bool was_paused_until(double time) const;
    [[nodiscard]] bool path_has_jumped_by(double time) const;
    float next(bool breaks);

    const State& state_;
    const EmitterPlan& plan_;
    StrokeCount& count_;
};

}  // namespace mote
