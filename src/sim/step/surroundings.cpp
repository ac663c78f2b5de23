#include "sim/step/surroundings.h"

namespace mote {

Surroundings::Surroundings(const State& state, const EmitterPlan& plan, const Span& span,
                           std::vector<PlacedBody>& bodies)
    : state_(state),
      plan_(plan),
      span_(span),
      placement_(state, plan, span, span.end_of(state.pose)),
      uniforms_(placement_.uniforms()),
      bodies_(bodies) {
    place_bodies();
}

void Surroundings::set_origin(const glm::dvec3& origin) {
    if (origin == placement_.origin()) return;
    placement_.set_origin(origin);
    uniforms_ = placement_.uniforms();
    place_bodies();
}

void Surroundings::place_bodies() {
    bodies_.clear();
    for (std::size_t i = 0; plan_.emitter->collision && i < state_.plan->bodies.size(); ++i) {
        const Body& body = state_.plan->bodies[i];
        const bool moved = i < state_.body_poses.size();
        Pose from = moved ? state_.body_poses[i].at_step : Pose{body.center - state_.shifted};
        Pose to = moved ? span_.end_of(state_.body_poses[i]) : from;
        from.position -= placement_.base();
        to.position -= placement_.base();
        bodies_.emplace_back(body, from, to);
    }
}

}  // namespace mote
