#include "cli/commands.h"
#include "platform/headless.h"
#include "platform/system.h"
#include "sim/show/scene.h"

namespace mote {

int run_render(const std::string& file, const Changes& changes, double time, const std::string& output,
               const Framing& options) {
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
    const Result<void> written =
        take_gl_errors().and_then([&] { return write_file(path_from(output), encode_png(picture)); });
    return written ? exit_done : complain(output, written.error());
}

}  // namespace mote
