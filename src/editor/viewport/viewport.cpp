#include "editor/viewport/viewport.h"

#include "editor/viewport/scenery.h"
#include "sim/show/survey.h"

namespace mote {
namespace {

void navigate(Workbench& bench, const Lens& lens) {
    Tab& tab = bench.tab();
    Camera& camera = tab.camera;
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered()) camera.extent = std::clamp(camera.extent * std::pow(0.87, io.MouseWheel), 1e-3, 1e6);
    tab.dragged_to.reset();
    if (!ImGui::IsItemActive()) return;
    const glm::vec2 moved = vec(io.MouseDelta);
    if (ImGui::IsMouseDown(0) && bench.tool == Tool::Carry) {
        tab.dragged_to = lens.across(vec(ImGui::GetMouseDragDelta(0, 0)), camera.center);
    } else if (!ImGui::IsMouseDown(0) || io.KeyShift || tab.flat) {
        camera.center -= lens.across(moved, camera.center);
    } else if (ImGui::IsMouseDragging(0, 3)) {
        camera.yaw -= moved.x * 0.4 / px(1);
        camera.pitch = std::clamp(camera.pitch + moved.y * 0.4 / px(1), -90.0, 90.0);
    }
}

void frame_effect(Workbench& bench, double aspect) {
    Tab& tab = bench.tab();
    Bounds bounds = survey(bench.context, tab.plan).subject;
    for (const Emitter& emitter : tab.draft.emitters) bounds.add(emitter.position, bounds.empty() ? 1 : 0);
    tab.camera.fit(bounds, aspect);
    tab.camera.extent *= tab.camera.perspective ? 1.05 : 1.25;
}

void draw_readout(Workbench& bench, glm::vec2 low, glm::vec2 high, std::size_t stride) {
    const Tab& tab = bench.tab();
    const Player::Frame* frame = bench.frame();
    const glm::vec2 from(low.x + px(10), high.y - px(26));
    const glm::vec2 to = high - glm::vec2(px(10), px(4));
    // The words must stay legible on any background.
    if (bench.settings.background != Background::Color || glm::length(bench.settings.background_color) > 0.35)
        canvas().AddRectFilled({low.x, from.y - px(2)}, im(high), color::faded(color::ground, 210));
    std::size_t alive = 0;
    for (std::size_t i = 0; frame != nullptr && i < frame->alive.size(); ++i) alive += frame->alive[i];
    const bool behind = frame == nullptr || (!frame->exact && !tab.dragged_to) ||
                        (!tab.playhead.playing && frame->request.time != tab.playhead.time);
    draw_text(
        fmt::format("{} particles{}{}{}", alive, stride > 1 ? fmt::format(", 1 in {} drawn until paused", stride) : "",
                    tab.playhead.playing ? fmt::format("  ·  {:.0f} ms a frame", 1000 / ImGui::GetIO().Framerate) : "",
                    behind ? "  ·  catching up…" : ""),
        from, to, color::dim);
    if (bench.overdraw) {
        draw_text("Layers: blue 1, green 8, red 32, white 128", from, to, color::text, 1);
    } else if (bench.settings.grid) {
        draw_text(fmt::format("Grid {:g} {}", grid_cell(tab) * (tab.flat ? tab.draft.pixels_per_meter : 1),
                              tab.flat ? "px" : "m"),
                  from, to, color::dim, 1);
    }
    probe_value("alive", static_cast<double>(alive));
    probe_value("settled", behind || frame->request.plan != tab.plan ? 0 : 1);
}

}  // namespace

void Viewport::paint(Workbench& bench, glm::ivec2 size) {
    const Player::Frame& frame = bench.player.frame();
    GLuint result = GL_FALSE;
    if (timing_) glGetQueryObjectuiv(timer_, GL_QUERY_RESULT_AVAILABLE, &result);
    if (result == GL_TRUE) {
        glGetQueryObjectuiv(timer_, GL_QUERY_RESULT, &result);
        bench.gpu_milliseconds = result / 1e6;
        timing_ = false;
    }
    thinning_.adapt(frame.scene.batches(), bench.tab().playhead.playing || ImGui::IsAnyItemActive(),
                    bench.frame_seconds);
    const std::tuple wanted(frame.number, bench.tab().camera, size, bench.settings, bench.overdraw, bench.tab().flat,
                            thinning_.stride());
    if (std::exchange(painted_, wanted) == wanted) return;
    const bool times = bench.bottom == BottomPanel::Budget && !std::exchange(timing_, true);
    if (times) glBeginQuery(GL_TIME_ELAPSED, timer_);
    canvas_.paint(bench.renderer, frame.request.plan ? *frame.request.plan->effect : bench.tab().draft,
                  thinning_.apply(frame.scene.batches()), stage_shot(bench, size));
    if (times) glEndQuery(GL_TIME_ELAPSED);
}

void Viewport::draw_paths(Workbench& bench, const Lens& lens) {
    const Tab& tab = bench.tab();
    if (!bench.settings.paths || !tab.selected || *tab.selected >= tab.plan->emitters.size()) return;
    if (const std::pair wanted(tab.plan, *tab.selected); std::exchange(traced_, wanted) != wanted)
        paths_ = sample_paths(bench.context, *tab.plan, *tab.selected);
    for (const std::vector<glm::dvec3>& path : paths_) {
        for (std::size_t i = 1; i < path.size(); ++i)
            lens.line(path[i - 1], path[i], color::faded(color::accent, 170), 1.3F);
    }
}

void Viewport::draw(Workbench& bench, glm::vec2 size) {
    Tab& tab = bench.tab();
    size = glm::floor(glm::max(size, 8.0F));
    ImGui::BeginChild("viewport", im(size), false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const glm::vec2 low = cursor();
    if (std::exchange(tab.wants_framing, false)) frame_effect(bench, size.x / size.y);
    ImGui::InvisibleButton(
        "view", im(size),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    probe("viewport");
    const auto before = std::chrono::steady_clock::now();
    paint(bench, size);
    bench.painting_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - before).count();
    draw_fitted(canvas_.texture(), size, low, low + size, true);

    const Lens lens(tab.camera, low, size);
    probe_value("perspective", tab.camera.perspective ? 1 : 0);
    probe_value("extent", tab.camera.extent);
    for (int axis = 0; axis < 3; ++axis) probe_value(fmt::format("center/{}", axis), tab.camera.center[axis]);
    draw_paths(bench, lens);
    if (!bench.settings.gizmos || bench.tool == Tool::Carry || !gizmo_.run(bench, lens)) navigate(bench, lens);
    draw_readout(bench, low, low + size, thinning_.stride());
    draw_banners(bench, low + px(8), size.x - px(16));
    ImGui::EndChild();
}

}  // namespace mote
