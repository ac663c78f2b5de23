#include "picture/framing.h"

namespace mote {

Shot Framing::shot(const Plan& plan, const Bounds& bounds) const {
    Shot result{.size = size, .backdrop = {background}};
    Camera& camera = result.camera;
    camera.look_from(view);
    camera.fit(bounds, result.aspect());
    if (center) {
        camera.center = *center;
        camera.fit_extent(bounds, result.aspect());
    }
    camera.extent = extent.value_or(camera.extent);
    if (colliders) result.props = collider_props(plan, camera);
    return result;
}

}  // namespace mote
