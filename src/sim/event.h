#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "effect/emission.h"

namespace mote {

/// Something that befell a particle, for which its emitter has a rule. Vectors are in world space.
struct Event {
    EventKind kind = EventKind::Death;
    std::uint32_t emitter = 0;  ///< Its place in the plan's `all_emitters`.
    std::uint32_t rule = 0;
    std::uint32_t occasion = 0;  ///< Tells apart a particle's events of one rule.
    std::uint64_t particle = 0;
    double time = 0;     ///< Since the effect began, prewarm included.
    glm::dvec3 base{0};  ///< A place nearby, from which `position` is measured.
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    glm::vec3 normal{0};  ///< Of what was hit, or else zero.
    glm::vec3 color{1};   ///< With `size`, only filled in if the rule passes it on.
    glm::vec2 size{1};
    std::uint32_t birth_step = 0;  ///< The particle's.

    [[nodiscard]] glm::dvec3 place() const { return base + glm::dvec3(position); }
};

}  // namespace mote
