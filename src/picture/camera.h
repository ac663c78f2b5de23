#pragma once

#include <glm/mat4x4.hpp>

#include "sim/show/view.h"

namespace mote {

enum class Viewpoint { Front, Top, Side, Perspective };
inline constexpr std::array<std::string_view, 4> viewpoint_names = {"front", "top", "side", "perspective"};

/// It looks at a centre, from a direction.
struct Camera {
    glm::dvec3 center{0};
    double extent = 4;  ///< The height of what is shown, at the centre.
    double yaw = 0;     ///< In degrees about y. At 0 it looks along -z.
    double pitch = 0;   ///< In degrees above the horizon.
    bool perspective = false;

    void look_from(Viewpoint viewpoint);
    /// Sets the extent so that the bounds are in view around the present centre. `aspect` is width over height.
    void fit_extent(const Bounds& bounds, double aspect);
    void fit(const Bounds& bounds, double aspect);

    /// Right, up and backward.
    [[nodiscard]] glm::dmat3 axes() const;
    [[nodiscard]] View view(double aspect) const;

    bool operator==(const Camera&) const = default;
};

/// Finds the nearest camera that sees some balls, looking the way that it does now.
///
/// Each side of a view is a plane of known slope, so it is enough to keep how far out the balls push each of the four.
class CameraFitter {
public:
    CameraFitter(const Camera& camera, double aspect);

    void add(const glm::vec3& place, float reach);
    /// As it was, if nothing has been added.
    [[nodiscard]] Camera camera() const;

private:
    Camera camera_;
    glm::dmat3 axes_;
    double aspect_;
    glm::dvec2 slope_;  ///< Of the sides, with a margin. 0 with no perspective.
    glm::dvec3 low_{HUGE_VAL}, high_{-HUGE_VAL};
};

}  // namespace mote
