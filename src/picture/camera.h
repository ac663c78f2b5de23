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

}  // namespace mote
