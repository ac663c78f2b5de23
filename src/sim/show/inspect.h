#pragma once

#include "sim/instance.h"

namespace mote {

/// In world space, at the instance's own time.
struct ParticleInfo {
    std::uint64_t id = 0;
    float age = 0;
    float life = 0;
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    glm::vec4 color{0};
    glm::vec2 size{0};
    float angle = 0;
    int frame = 0;
    std::vector<float> custom{};  ///< The layout's custom attributes, one after another.
};

/// Calls `visit`, if there is one, with each particle of one of the plan's `all_emitters`, by playing and then by id.
/// Unlike the instance's own totals, the result counts births and deaths since the last whole step.
Totals inspect(const Instance& instance, std::size_t emitter,
               const std::function<void(const ParticleInfo&)>& visit = {});

}  // namespace mote
