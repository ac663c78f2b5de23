#pragma once

#include <glm/mat4x4.hpp>

#include "sim/show/batch.h"

namespace mote {

/// A camera's matrices, as OpenGL has them.
struct View {
    glm::mat4 view{1};
    glm::mat4 projection{1};

    [[nodiscard]] glm::vec3 forward() const { return {-view[0].z, -view[1].z, -view[2].z}; }
    [[nodiscard]] bool is_perspective() const { return projection[3][3] == 0; }
    [[nodiscard]] glm::vec3 eye() const { return -(glm::vec3(view[3]) * glm::mat3(view)); }
};

/// Tells where boxes fall in a view.
class Frustum {
public:
    explicit Frustum(const View& view);

    /// The part of the screen that a box may cover: left, bottom, right and top, from -1 to 1. Nothing if none.
    [[nodiscard]] std::optional<glm::vec4> cover(const Bounds& bounds) const;

private:
    /// Four sums of a point's coordinates, each with its own weights, and a constant.
    using Sums = std::array<std::array<float, 4>, 4>;

    Sums clip_{};   ///< -x, -y, x and y, so that the most of each is an edge.
    Sums depth_{};  ///< w, -w, w and -w.
    Sums sides_{};  ///< How far a point is within each.
};

}  // namespace mote
