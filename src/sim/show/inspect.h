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

struct EmitterInfo {
    std::size_t alive = 0;
    std::uint64_t spawned = 0;
    std::uint64_t dropped = 0;
};

/// Calls `visit`, if there is one, with each of the emitter's particles in order of id.
EmitterInfo inspect(const Instance& instance, std::size_t emitter,
                    const std::function<void(const ParticleInfo&)>& visit = {});

}  // namespace mote
