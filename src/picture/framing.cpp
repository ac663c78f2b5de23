#include "picture/framing.h"
#include "sim/show/scene.h"

namespace mote {

namespace {

Camera camera_at(Viewpoint viewpoint) {
    Camera camera;
    camera.look_from(viewpoint);
    return camera;
}

}  // namespace

Framer::Framer(const Framing& framing)
    : framing_(framing), fitter_(camera_at(framing.view), 1.0 * framing.size.x / framing.size.y) {}

void Framer::add(const Scene& scene) {
    for (const Batch& batch : scene.batches()) {
        for_each_reach(batch, Roll::None, [this](const glm::vec3& place, float reach) {
            bounds_.add(place, reach);
            fitter_.add(place, reach);
        });
    }
}

Shot Framer::shot(const Plan& plan) const {
    Shot result{.size = framing_.size, .camera = fitter_.camera(), .backdrop = {framing_.background}};
    Camera& camera = result.camera;
    if (framing_.extent || !camera.perspective) camera.fit(bounds_, result.aspect());
    if (framing_.center) {
        camera.center = *framing_.center;
        camera.fit_extent(bounds_, result.aspect());
    }
    camera.extent = framing_.extent.value_or(camera.extent);
    if (framing_.colliders) result.props = collider_props(plan, camera);
    return result;
}

}  // namespace mote
