#include "cli/commands.h"
#include "platform/headless.h"
#include "sim/show/scene.h"

namespace mote {

int run_render(const std::string& file, const Changes& changes, double time, const std::string& output,
               const Framing& options) {
    const std::optional<LoadedPreset> loaded = load_preset(file, changes);
    if (!loaded) return exit_bad_input;
    const std::shared_ptr<const Plan>& plan = loaded->plan;
    const OutputRules rules(loaded->sources);
    std::array<Output, 1> png{{{path_from(output), Output::Claim::Named}}};
    if (const Planned allowed = rules.check(png); !allowed) return complain(allowed.error());
    const auto graphics = HeadlessContext::open(load_gl);
    if (!graphics) return complain("mote", graphics.error());
    const auto context = Engine().make_context();
    Instance instance(*context, plan);
    instance.advance_to(time);
    Scene scene;
    scene.show(instance);
    Framer framer(options);
    framer.add(scene);
    Shot shot = framer.shot(*plan);
    shot.glows = scene.lights();
    scene.sort(shot.view().forward());

    Renderer renderer;
    Canvas canvas;
    if (const Result<void> painted = canvas.paint(renderer, *plan->effect, scene.batches(), shot); !painted)
        return complain(file, painted.error());
    Image picture = canvas.read();
    if (const Result<void> drawn = take_gl_errors(); !drawn) return complain(output, drawn.error());
    spread_color_into_clear(picture);
    png[0].bytes = encode_png(picture);
    const Planned written = rules.write(png);
    return written ? exit_done : complain(written.error());
}

}  // namespace mote
