#include "cli/commands.h"
#include "platform/headless.h"
#include "platform/system.h"
#include "sim/show/scene.h"

namespace mote {

Shot PictureOptions::shot(const Plan& plan, const Bounds& bounds) const {
    Shot result{.size = size, .backdrop = {background}};
    Camera& camera = result.camera;
    camera.look_from(view);
    camera.fit(bounds, result.aspect());
    if (center) {
        camera.center = {(*center)[0], (*center)[1], (*center)[2]};
        camera.fit_extent(bounds, result.aspect());
    }
    camera.extent = extent.value_or(camera.extent);
    if (colliders) result.props = collider_props(plan, camera);
    return result;
}

int run_render(const std::string& file, const Changes& changes, double time, const std::string& output,
               const PictureOptions& options) {
    const auto plan = load_plan(file, changes);
    if (!plan) return exit_bad_input;
    const auto graphics = HeadlessContext::open();
    if (!graphics) return complain("mote", graphics.error());
    const auto context = Engine().make_context();
    Instance instance(*context, plan);
    instance.advance_to(time);
    Scene scene;
    scene.add(instance);
    const Shot shot = options.shot(*plan, scene.bounds());
    scene.sort(shot.view().forward());

    Renderer renderer;
    Canvas canvas;
    canvas.paint(renderer, *plan->effect, scene.batches(), shot);
    const Image picture = canvas.read();
    if (glGetError() != GL_NO_ERROR)
        return complain(output, "the graphics driver could not make a picture of this size");
    const Result<void> written = write_file(path_from(output), encode_png(picture));
    return written ? exit_done : complain(output, written.error());
}

}  // namespace mote
