#include "picture/renderer.h"
#include "platform/headless.h"
#include "suite.h"

namespace mote {
namespace {

/// A step, a clear, a draw and glFinish, into 1280x720 RGBA8.
double frame_time(const std::shared_ptr<const Plan>& plan, const Camera& camera, double step, bool outlines) {
    const auto graphics = HeadlessContext::open(load_gl).value();
    Context context;
    Instance instance(context, plan);
    Scene scene;
    Renderer renderer;
    renderer.outlines = outlines;
    Target target;
    target.bind({1280, 720}, GL_RGBA8);
    const View view = camera.view(1280.0 / 720);
    const auto frame = [&] {
        instance.advance(step);
        scene.show(instance);
        scene.sort(view.forward());
        glClear(GL_COLOR_BUFFER_BIT);
        if (const Result<void> drawn = renderer.draw(scene.batches(), view); !drawn)
            throw std::runtime_error(drawn.error());
        glFinish();
    };
    frame();  // It compiles the shaders.
    return median_time(frame) / 1e6;
}

}  // namespace

double fountain_frame() {
    constexpr int side = 16;
    Image disc = Image::filled(side, side);
    for (int i = 0; i < side * side; ++i)
        disc.at(i % side, i / side) = Pixel(static_cast<std::uint8_t>(
            255 * std::max(1 - glm::length((glm::dvec2(i % side, i / side) + 0.5) * (2.0 / side) - 1.0), 0.0)));
    const auto effect = std::make_shared<const Effect>(workload("bench/fountain"));
    Diagnostics diagnostics;
    const Assets assets{{{std::make_shared<const Flipbook>(Flipbook{{{std::make_shared<const Image>(disc)}}})}}, {}};
    return frame_time(compile_plan(effect, assets, diagnostics), {.center = {0, 3, 0}, .extent = 7.2}, 1.0 / 60, true);
}

double smoke_frame(bool outlines) {
    return frame_time(plan_workload(workload("presets/smoke")), {.center = {0.5, 2.5, 0}, .extent = 6}, 0, outlines);
}

}  // namespace mote
