#pragma once

#include "graph/random.h"
#include "sim/state.h"

namespace mote {

/// How the game moves an effect just after time 0.
struct Departure {
    Pose from, to;
    double seconds;
};

/// A stretch of time to play: a whole step, or the part of one that a frame shows.
struct Span {
    std::int64_t step = 0;  ///< The last whole step at its end.
    double from = 0;
    double to = 0;
    bool whole = true;
    double share_of_frame = 0;             ///< How far through the game's frame a whole step ends.
    const Departure* departure = nullptr;  ///< For step 0, which has no length to show how the effect moves.

    [[nodiscard]] double length() const { return to - from; }
    /// It starts from `at_step`.
    [[nodiscard]] Pose end_of(const MovingPose& pose) const {
        return whole ? between(pose.at_frame, pose.wanted, share_of_frame) : pose.at_frame;
    }
};

/// From an instance's last whole step to its time.
inline Span span_ahead(const Elapsed& elapsed, const Effect& effect) {
    if (elapsed.steps < 0) return {.whole = false};
    const double from = elapsed.step_time(effect);
    return {elapsed.steps, from, from + elapsed.time_ahead(effect), false};
}

/// What is taken off `time` so that it repeats, if the plan asks for that.
inline double time_origin(const Plan& plan, const Span& span) {
    const std::int64_t period = plan.options.repeat_steps;
    if (period == 0) return 0;
    const std::int64_t steps_before = std::max<std::int64_t>(span.step - (span.whole ? 1 : 0), 0);
    return static_cast<double>(steps_before - steps_before % period) / plan.effect->step_rate;
}

/// What a clock takes from an instance's seed.
struct SeedKeys {
    explicit SeedKeys(Integer seed = 0) : field_key(hash_seed(seed, 0)), seed_key(key_for_seeds(field_key)) {}

    std::uint32_t field_key, seed_key;
};

inline StepClock clock_of(const Plan& plan, const SeedKeys& keys, const Span& span) {
    const double rate = plan.effect->step_rate;
    const std::int64_t period = plan.options.repeat_steps;
    return {.seed_key = keys.seed_key,
            .field_key = keys.field_key,
            .step = static_cast<std::uint32_t>(span.step),
            .random_step = static_cast<std::uint32_t>(period == 0 ? span.step : span.step % period),
            .steps_ahead = span.whole ? 0 : static_cast<float>(span.length() * rate),
            .dt = static_cast<float>(span.whole && span.step > 0 ? 1 / rate : span.length()),
            .time = static_cast<float>(span.to - time_origin(plan, span))};
}

}  // namespace mote
