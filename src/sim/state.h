#pragma once

// All that an instance remembers.

#include "sim/birth_request.h"
#include "sim/plan.h"
#include "sim/pool.h"

namespace mote {

/// Where the ribbon through an emitter's particles last broke, and what is known of its latest birth.
struct StrokeCount {
    std::uint32_t stroke = 0;
    std::uint32_t jumps = 0;  ///< The pose's.
    bool interrupted = false;
    double last_birth = -1e9;
    double last_gap = 1e9;  ///< Between that and the birth before.
};

/// How far an emitter is through its births.
struct Tally {
    std::uint64_t next_id = 0;
    std::uint64_t spawned = 0;
    std::uint64_t dropped = 0;
    /// Births by rate so far are `offset` + `scale` × the schedule's. The offset keeps that whole when the scale
    /// changes.
    double progress = 0;
    double offset = 0;
    double scale = 1;
    double travel = 0;  ///< Births by distance so far.

    StrokeCount strokes{};

    /// The id whose low 32 bits a pool stores.
    [[nodiscard]] std::uint64_t whole_id(std::uint32_t low) const {
        return next_id - static_cast<std::uint32_t>(static_cast<std::uint32_t>(next_id) - low);
    }
};

struct EmitterState {
    Pool pool;
    Tally tally{};
    std::array<std::uint64_t, event_names.size()> events{};  ///< How many of each kind it has raised.
    std::size_t waiting_requests = 0;

    void start_again() {
        pool.clear();
        tally = {};
        events = {};
    }
};

/// What a game sets, other than poses.
struct Inputs {
    Integer seed = 0;
    double scale = 1;
    glm::dvec3 mirror{1};  ///< -1 along each axis that is mirrored.
    glm::dvec3 gravity{0};
    glm::dvec3 wind{0};
    double density = 1;  ///< Multiplies all emission.
    bool emitting = true;
    std::optional<void*> tracer{};  ///< For the context's trace. If it is null, that is not called.
    std::vector<glm::vec4> parameters{};
};

struct State {
    std::shared_ptr<const Plan> plan;
    Inputs inputs{};
    std::vector<EmitterState> emitters{};
    std::vector<BirthRequest> requests{};  ///< Those that no whole step has met yet, oldest first.
    MovingPose pose{};
    std::vector<MovingPose> body_poses{};  ///< Empty until the game moves a collider.
    glm::dvec3 shifted{0};                 ///< How far the game has moved its origin since this began.
    std::int64_t steps = -1;               ///< Whole steps taken. Step 0 has no length: it makes the births at time 0.
    double time = 0;                       ///< Without the prewarm.
    double time_error = 0;                 ///< What rounding has taken from `time`, to be given back.

    [[nodiscard]] double step_time() const { return static_cast<double>(steps) / plan->effect->step_rate; }
    /// How far the instance's time is past its last whole step, or 0 if that is within a microsecond.
    [[nodiscard]] double time_ahead() const {
        const double ahead = time + plan->effect->prewarm - step_time();
        return ahead > microsecond ? ahead : 0;
    }
};

}  // namespace mote
