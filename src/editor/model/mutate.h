#pragma once

#include "effect/effect.h"

namespace mote {

struct Mutation {
    double strength = 0.5;  ///< From 0 to 1.
    bool keep_color = false;
    bool keep_motion = false;
    bool keep_shape = false;

    bool operator==(const Mutation&) const = default;
};

/// A relative of the effect. The same number gives the same one.
Effect mutated(Effect effect, const Mutation& mutation, std::uint32_t number);

}  // namespace mote
