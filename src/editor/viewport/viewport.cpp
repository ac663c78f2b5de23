#include "editor/viewport/viewport.h"

#include "editor/viewport/scenery.h"
#include "sim/show/survey.h"

namespace mote {
namespace {

void navigate(Tab& tab, Tool tool, const Lens& lens) {
    Camera& camera = tab.camera;
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered()) camera.extent = std::clamp(camera.extent * std::pow(0.87, io.MouseWheel), 1e-3, 1e6);
    tab.dragged_to.reset();
    if (!ImGui::IsItemActive()) return;
    const glm::vec2 moved = vec(io.MouseDelta);
    if (ImGui::IsMouseDown(0) && tool == Tool::Carry) {
        tab.dragged_to = lens.across(vec(ImGui::GetMouseDragDelta(0, 0)), camera.center);
    } else if (!ImGui::IsMouseDown(0) || io.KeyShift || tab.flat) {
        camera.center -= lens.across(moved, camera.center);
    } else if (ImGui::IsMouseDragging(0, 3)) {
        camera.yaw -= moved.x * 0.4 / px(1);
        camera.pitch = std::clamp(camera.pitch + moved.y * 0.4 / px(1), -90.0, 90.0);
    }
}

void frame_effect(Tab& tab, Context& context, double aspect) {
    const std::vector<glm::vec4> subject = survey(context, tab.plan).subject;
    CameraFitter fitter(tab.camera, aspect);
    for (const glm::vec4& ball : subject) fitter.add(ball, ball.w);
    for (const EmitterPlan& own : tab.plan->emitters)
        fitter.add(own.carriage.at(0) * own.emitter->position, subject.empty() ? 1 : 0);
    if (subject.empty() && tab.plan->emitters.empty()) fitter.add(glm::vec3(0), 1);
    tab.camera = fitter.camera();
    tab.camera.extent *= 1.2;
}

}  // namespace

void Viewport::draw_readout(const Tab& tab, glm::vec2 low, glm::vec2 high) const {
    const Player::Frame* frame = playback_.frame_of(tab);
    const std::size_t stride = thinning_.stride();
    const glm::vec2 from(low.x + px(10), high.y - px(26));
    const glm::vec2 to = high - glm::vec2(px(10), px(4));
    // The words must stay legible on any background.
    if (settings_.background != Background::Color || settings_.hour != Hour::Preset ||
        glm::length(settings_.background_color) > 0.35)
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
    if (modes_.overdraw) {
        draw_text("Layers: blue 1, green 8, red 32, white 128", from, to, color::text, 1);
    } else if (settings_.grid) {
        draw_text(fmt::format("Grid {:g} {}", grid_cell(tab) * (tab.flat ? tab.draft.pixels_per_meter : 1),
                              tab.flat ? "px" : "m"),
                  from, to, color::dim, 1);
    }
    probe_value("alive", static_cast<double>(alive));
    probe_value("settled", behind || frame->request.plan != tab.plan ? 0 : 1);
}

void Viewport::paint(Tab& tab, glm::ivec2 size) {
    const Player::Frame& frame = playback_.player.frame();
    GLuint result = GL_FALSE;
    if (timing_) glGetQueryObjectuiv(timer_, GL_QUERY_RESULT_AVAILABLE, &result);
    if (result == GL_TRUE) {
        glGetQueryObjectuiv(timer_, GL_QUERY_RESULT, &result);
        playback_.gpu_milliseconds = result / 1e6;
        timing_ = false;
    }
    thinning_.adapt(frame.scene.batches(), tab.playhead.playing || ImGui::IsAnyItemActive(), playback_.frame_seconds);
    const std::tuple wanted(frame.number, tab.camera, size, settings_, modes_.overdraw, tab.flat, thinning_.stride());
    if (std::exchange(painted_, wanted) == wanted) return;
    const bool times = modes_.bottom == BottomPanel::Budget && !std::exchange(timing_, true);
    Shot shot = stage_shot(tab, settings_, studio_, size);
    shot.overdraw = modes_.overdraw;
    shot.glows = frame.scene.lights();
    if (times) glBeginQuery(GL_TIME_ELAPSED, timer_);
    tab.painted = canvas_.paint(studio_.renderer, frame.request.plan ? *frame.request.plan->effect : tab.draft,
                                thinning_.apply(frame.scene.batches()), shot);
    if (times) glEndQuery(GL_TIME_ELAPSED);
}

void Viewport::draw_paths(const Tab& tab, const Lens& lens) {
    const std::size_t index = tab.selected().value_or(SIZE_MAX);
    if (!settings_.paths || index >= tab.plan->emitters.size()) return;
    if (const std::pair wanted(tab.plan, index); std::exchange(traced_, wanted) != wanted)
        paths_ = sample_paths(studio_.context, *tab.plan, index);
    for (const std::vector<glm::dvec3>& path : paths_) {
        for (std::size_t i = 1; i < path.size(); ++i)
            lens.line(path[i - 1], path[i], color::faded(color::accent, 170), 1.3F);
    }
}

void Viewport::draw(Tab& tab, glm::vec2 size, const std::function<void(glm::vec2, float)>& overlay) {
    size = glm::floor(glm::max(size, 8.0F));
    ImGui::BeginChild("viewport", im(size), false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const glm::vec2 low = cursor();
    if (!std::exchange(tab.framed, true)) frame_effect(tab, studio_.context, size.x / size.y);
    ImGui::InvisibleButton(
        "view", im(size),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    probe("viewport");
    const auto before = std::chrono::steady_clock::now();
    paint(tab, size);
    playback_.painting_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - before).count();
    draw_fitted(canvas_.texture(), size, low, low + size, true);

    const Lens lens(tab.camera, low, size);
    probe_value("perspective", tab.camera.perspective ? 1 : 0);
    probe_value("extent", tab.camera.extent);
    for (int axis = 0; axis < 3; ++axis) probe_value(fmt::format("center/{}", axis), tab.camera.center[axis]);
    draw_paths(tab, lens);
    if (!settings_.gizmos || modes_.tool == Tool::Carry || !gizmo_.run(tab, modes_.tool, settings_.snap, lens))
        navigate(tab, modes_.tool, lens);
    draw_readout(tab, low, low + size);
    overlay(low + px(8), size.x - px(16));
    ImGui::EndChild();
}

}  // namespace mote
