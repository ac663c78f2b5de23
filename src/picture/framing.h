#pragma once

#include "picture/canvas.h"

namespace mote {

class Scene;

/// How a picture with no editor furniture is to be taken.
struct Framing {
    glm::ivec2 size{512};
    glm::vec4 background{0, 0, 0, 1};
    Viewpoint view = Viewpoint::Front;
    std::optional<double> extent{};
    std::optional<glm::dvec3> center{};
    bool colliders = false;

    bool operator==(const Framing&) const = default;
};

/// Fits what a framing leaves open to all the scenes that it is shown.
class Framer {
public:
    explicit Framer(const Framing& framing);

    void add(const Scene& scene);
    [[nodiscard]] Shot shot(const Plan& plan) const;

private:
    Framing framing_;
    Bounds bounds_;
    CameraFitter fitter_;
};

}  // namespace mote
