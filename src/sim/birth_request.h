#pragma once

#include <optional>

#include "sim/pose.h"

namespace mote {

/// Births that a game asks for. What is given replaces the emitter's own values. Vectors are in world space.
struct BirthRequest {
    std::size_t emitter = 0;
    Integer count = 1;
    Pose pose{};  ///< Of the effect, for these births alone.
    std::optional<glm::vec3> position{};
    std::optional<glm::vec3> velocity{};
    std::optional<float> life{};
    std::optional<glm::vec4> color{};  ///< With `size`, only kept by a plan with `given_looks`.
    std::optional<glm::vec2> size{};
    double time = 0;  ///< With `standing`, set by the instance.
    Pose standing{};  ///< Where the instance was last moved to. Local particles are placed relative to that.
};

}  // namespace mote
