#pragma once

#include "picture/canvas.h"

namespace mote {

/// How a picture with no editor furniture is to be taken.
struct Framing {
    glm::ivec2 size{512};
    glm::vec4 background{0, 0, 0, 1};
    Viewpoint view = Viewpoint::Front;
    std::optional<double> extent{};
    std::optional<glm::dvec3> center{};
    bool colliders = false;

    /// What is not given is fitted to the bounds.
    [[nodiscard]] Shot shot(const Plan& plan, const Bounds& bounds) const;
    bool operator==(const Framing&) const = default;
};

}  // namespace mote
