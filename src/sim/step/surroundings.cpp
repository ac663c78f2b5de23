#include "sim/step/surroundings.h"

namespace mote {

BodyPlace place_of_body(const State& state, std::size_t index, const Span& span) {
    if (index < state.body_poses.size() && state.body_poses[index].is_given) {
        const BodyPose& given = state.body_poses[index];
        return {given.at_step, span.end_of(given), given.scale};
    }
    const Body& body = state.plan->bodies[index];
    if (!body.goes_with_effect) return {{body.center - state.shifted}, {body.center - state.shifted}};
    const glm::dvec3 scale = state.inputs.mirror * state.inputs.scale;
    const auto with = [&](const Pose& pose) {
        return Pose{pose.position + pose.rotation * (body.center * scale), pose.rotation};
    };
    return {with(state.pose.at_step), with(span.end_of(state.pose)), scale};
}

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
        BodyPlace place = place_of_body(state_, i, span_);
        place.from.position -= placement_.base();
        place.to.position -= placement_.base();
        bodies_.emplace_back(state_.plan->bodies[i], place);
    }
}

}  // namespace mote
