#include "picture/camera.h"

#include <glm/gtc/matrix_transform.hpp>

#include "effect/maths.h"

namespace mote {
namespace {

/// From a perspective camera to its centre, in extents. It makes the field of view about 37 degrees.
constexpr double standoff = 1.5;
constexpr double margin = 1.06;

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
        extent = std::max(extent, margin * needed + (perspective ? seen.z / standoff : 0));
    }
}

void Camera::fit(const Bounds& bounds, double aspect) {
    if (!bounds.empty()) center = (bounds.low + bounds.high) / 2.0F;
    fit_extent(bounds, aspect);
}

CameraFitter::CameraFitter(const Camera& camera, double aspect)
    : camera_(camera),
      axes_(camera.axes()),
      aspect_(aspect),
      slope_(glm::dvec2(aspect, 1) * (camera.perspective ? 0.5 / standoff / margin : 0)) {}

void CameraFitter::add(const glm::vec3& place, float reach) {
    if (!(glm::length(place) + reach < 1e18F)) return;
    const glm::dvec3 seen = glm::dvec3(place) * axes_;
    const glm::dvec3 out(slope_ * seen.z + glm::sqrt(1.0 + slope_ * slope_) * double{reach}, reach);
    low_ = glm::min(low_, seen - out);
    high_ = glm::max(high_, seen + out);
}

Camera CameraFitter::camera() const {
    if (low_.z > high_.z) return camera_;
    const glm::dvec3 middle = (low_ + high_) / 2.0;
    const glm::dvec2 sides = glm::dvec2(high_ - low_) - 2.0 * slope_ * middle.z;
    Camera fitted = camera_;
    fitted.center = axes_ * middle;
    fitted.extent = std::max({margin * sides.y, margin * sides.x / aspect_, 1e-3});
    return fitted;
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
