#include "picture/camera.h"

#include <glm/gtc/matrix_transform.hpp>

#include "effect/maths.h"

namespace mote {
namespace {

/// From a perspective camera to its centre, in extents. It makes the field of view about 37 degrees.
constexpr double standoff = 1.5;

}  // namespace

void Camera::look_from(Viewpoint viewpoint) {
    perspective = viewpoint == Viewpoint::Perspective;
    yaw = perspective ? 25 : viewpoint == Viewpoint::Side ? 90 : 0;
    pitch = perspective ? 16 : viewpoint == Viewpoint::Top ? 90 : 0;
}

glm::dmat3 Camera::axes() const {
    return rotation_matrix({-pitch, yaw, 0});
}

void Camera::fit_extent(const Bounds& bounds, double aspect) {
    if (bounds.empty()) return;
    extent = 1e-3;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 point = glm::mix(bounds.low, bounds.high, glm::bvec3(corner & 1, corner & 2, corner & 4));
        const glm::dvec3 seen = (point - center) * axes();
        const double needed = 2 * std::max(std::abs(seen.y), std::abs(seen.x) / aspect);
        extent = std::max(extent, 1.06 * needed + (perspective ? seen.z / standoff : 0));
    }
}

void Camera::fit(const Bounds& bounds, double aspect) {
    if (!bounds.empty()) center = (bounds.low + bounds.high) / 2.0F;
    fit_extent(bounds, aspect);
}

View Camera::view(double aspect) const {
    const glm::dmat3 turn = axes();
    const glm::dvec3 eye = center + turn[2] * (perspective ? standoff * extent : 0);
    const glm::dmat4 view = glm::translate(glm::dmat4(glm::transpose(turn)), -eye);
    const double half = extent / 2;
    if (!perspective)
        return {view, glm::ortho(-half * aspect, half * aspect, -half, half, -200 * extent, 200 * extent)};
    return {view, glm::perspective(2 * std::atan(0.5 / standoff), aspect, 0.03 * extent, 300 * extent)};
}

}  // namespace mote
