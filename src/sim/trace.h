#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <optional>
#include <span>

namespace mote {

struct Ray {
    glm::vec3 from, to;
    float radius;
};

struct RayHit {
    glm::vec3 position;  ///< On the surface.
    glm::vec3 normal;    ///< Zero where nothing was hit.
};

/// A game's own collision test. The hits start as zeros. It is called on several threads at once.
using Trace = std::function<void(std::optional<void*> tracer, std::span<const Ray> rays, std::span<RayHit> hits)>;

}  // namespace mote
