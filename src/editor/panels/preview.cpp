#include "editor/panels/preview.h"

#include "editor/model/settings.h"
#include "editor/model/tab.h"
#include "editor/widgets/basics.h"
#include "editor/widgets/pictures.h"

namespace mote {
namespace {

std::shared_ptr<const Plan> plan_of(Effect effect, AssetCache& assets, const Path& folder) {
    // It plays on the interface's thread, so it must be cheap to start.
    effect.prewarm = std::min(effect.prewarm, 10.0);
    effect.step_rate = std::min(effect.step_rate, 120.0);
    Diagnostics shown_elsewhere;
    return compile_plan(std::make_shared<const Effect>(effect), assets.load(effect, folder, shown_elsewhere),
                        shown_elsewhere);
}

}  // namespace

Preview::Preview(Context& context, AssetCache& assets, const Effect& effect, const Path& folder)
    : instance_(context, plan_of(effect, assets, folder)) {
    survey = mote::survey(context, instance_.state().plan);
    instance_.inputs().density = std::min(survey.density * 3, 1.0);
    camera.look_from(has_tag(effect, "2d") ? Viewpoint::Front : Viewpoint::Perspective);
    CameraFitter fitter(camera, 1.35);
    for (const glm::vec4& ball : std::exchange(survey.subject, {})) fitter.add(ball, ball.w);
    camera = fitter.camera();
}

void Preview::draw(Renderer& renderer, glm::vec2 low, glm::vec2 high, bool playing) {
    Playhead playhead{playing && time_ >= 0 ? time_ : survey.best_time, playing};
    playhead.advance(instance_.plan(), std::min(double{ImGui::GetIO().DeltaTime}, 0.1));
    draw_at(playhead.time, renderer, low, high);
}

void Preview::paint(double time, Renderer& renderer, glm::ivec2 size) {
    if (std::exchange(time_, time) != time || size != size_) {
        size_ = size;
        instance_.advance_to(time_);
        Shot shot{size, camera, {glm::dvec4(Settings().background_color, 1)}, collider_props(instance_.plan(), camera)};
        scene_.show(instance_);
        shot.glows = scene_.lights();
        scene_.sort(shot.view().forward());
        // A driver's refusal is told when the effect is opened.
        static_cast<void>(canvas_.paint(renderer, *instance_.plan().effect, scene_.batches(), shot));
    }
}

void Preview::draw_at(double time, Renderer& renderer, glm::vec2 low, glm::vec2 high) {
    paint(time, renderer, glm::max(glm::ivec2(high - low), 1));
    draw_fitted(canvas_.texture(), size_, low, high, true);
}

Image Preview::still(Renderer& renderer, glm::ivec2 size) {
    CameraFitter fitter(camera, 1.0 * size.x / size.y);
    for (const glm::vec4& ball : survey.at_best) fitter.add(ball, ball.w * 1.2F);
    camera = fitter.camera();
    paint(survey.best_time, renderer, size);
    return canvas_.read();
}

}  // namespace mote
