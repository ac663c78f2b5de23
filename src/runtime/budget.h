#pragma once

#include "runtime/roster.h"

namespace mote {

/// What a game lets a world spend.
class Budget {
public:
    std::uint64_t most_particles = 0;  ///< 0 for any number.
    double quality = 1;
    double longest_step = 0;  ///< 0 for any length.

    /// After a step of `seconds`: brings the particles down to the cap, and sets what each actor is `allowed` next.
    void enforce(Roster& roster, const std::optional<glm::dvec3>& eye, double seconds);

private:
    struct Claim {
        double weight;
        Actor* actor;
    };

    std::vector<Claim> claims_;
    bool thins_ = false;  ///< Some actor is not allowed all its emission.
};

}  // namespace mote
