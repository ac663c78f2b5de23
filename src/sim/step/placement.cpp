#include "sim/step/placement.h"

#include "sim/random.h"

namespace mote {
namespace {

AffineFloats to_floats(const Affine& affine) {
    return {affine.linear, affine.offset};
}

glm::dmat3 diagonal(const glm::dvec3& v) {
    return {v.x, 0, 0, 0, v.y, 0, 0, 0, v.z};
}

}  // namespace

Placement::Placement(const State& state, const EmitterPlan& plan, const Span& span)
    : state_(state),
      plan_(plan),
      span_(span),
      moves_(plan.emitter->path || span.pose_from != span.pose_to),
      end_(plan.needs_place ? work_out(span.to, plan.schedule.loop_start(span.to + microsecond))
                            : Moment{{diagonal(state.inputs.mirror * state.inputs.scale)}}) {
    if (!plan.needs_place || !moves_ || span.length() <= 0) return;
    const auto place = [&](double time, double loop_start) {
        const Moment moment = work_out(time, loop_start);
        return moment.to_world * moment.emitter.offset;
    };
    const double old_loop = plan.schedule.loop_start(span.from + microsecond);
    const double new_loop = plan.schedule.loop_start(span.to + microsecond);
    const double turn_over = std::clamp(new_loop, span.from, span.to);
    velocity_ = (place(span.to, new_loop) - place(turn_over, new_loop) + place(turn_over, old_loop) -
                 place(span.from, old_loop)) /
                span.length();
}

Placement::Moment Placement::work_out(double time, double loop_start) const {
    const double share = span_.length() > 0 ? (time - span_.from) / span_.length() : 1;
    return work_out(between(span_.pose_from, span_.pose_to, share).affine(), time - loop_start);
}

Placement::Moment Placement::at(const Pose& pose, double time) const {
    return work_out(pose.affine(), time - plan_.schedule.loop_start(time + microsecond));
}

double Placement::time_origin() const {
    const std::int64_t period = state_.plan->options.repeat_steps;
    const std::int64_t steps_before = std::max<std::int64_t>(span_.step - (span_.whole ? 1 : 0), 0);
    return period == 0 ? 0 : static_cast<double>(steps_before - steps_before % period) / state_.plan->effect->step_rate;
}

Placement::Moment Placement::work_out(const Affine& pose, double time_in_loop) const {
    const Emitter& emitter = *plan_.emitter;
    const glm::dvec3 scale = state_.inputs.mirror * state_.inputs.scale;
    Affine carried{pose.linear * diagonal(scale), pose.offset};
    if (emitter.path) {
        Affine path = along_path(*emitter.path, time_in_loop);
        path.offset += emitter.position - path.linear * emitter.position;  // It turns about the emitter.
        carried = carried * path;
    }
    const glm::dmat3 turn = carried.linear / state_.inputs.scale;
    if (emitter.space == Space::Local) return {carried, plan_.place, turn};
    return {{diagonal(scale)}, Affine{diagonal(1.0 / scale)} * carried * plan_.place, turn};
}

Uniforms Placement::uniforms() const {
    const Inputs& inputs = state_.inputs;

    const std::uint32_t field_key = hash_seed(inputs.seed, 0);
    const double rate = state_.plan->effect->step_rate;
    const std::int64_t period = state_.plan->options.repeat_steps;
    Uniforms uniforms{.key = hash_seed(plan_.seed, field_key),
                      .field_key = field_key,
                      .step = static_cast<std::uint32_t>(span_.step),
                      .beat = static_cast<std::uint32_t>(period == 0 ? span_.step : span_.step % period),
                      .steps_ahead = span_.whole ? 0 : static_cast<float>(span_.length() * rate),
                      .dt = static_cast<float>(span_.whole && span_.step > 0 ? 1 / rate : span_.length()),
                      .time = static_cast<float>(span_.to - time_origin()),
                      .scale = static_cast<float>(inputs.scale),
                      .flip = glm::dvec2(inputs.mirror)};
    if (plan_.needs_place) uniforms.emitter = to_floats(end_.emitter);
    if (plan_.emitter->space == Space::World) {  // Then all is a scaling, which takes a tenth of the time.
        const glm::dvec3 shrink = inputs.mirror / inputs.scale;
        uniforms.gravity = inputs.mirror * inputs.gravity;
        uniforms.air = shrink * inputs.wind;
        for (int axis = 0; axis < 3; ++axis) {
            uniforms.to_world.linear[axis][axis] = static_cast<float>(end_.to_world.linear[axis][axis]);
            uniforms.from_world.linear[axis][axis] = static_cast<float>(shrink[axis]);
        }
        return uniforms;
    }
    const Affine from_world = end_.to_world.inverse();
    const glm::dmat3 unscaled = from_world.linear * inputs.scale;
    uniforms.gravity = unscaled * inputs.gravity;
    uniforms.air = from_world.linear * inputs.wind;
    uniforms.from_world_turn = unscaled * diagonal(inputs.mirror);  // The effect's own pushes are mirrored with it.
    uniforms.to_world = to_floats(end_.to_world);
    uniforms.from_world = to_floats(from_world);
    return uniforms;
}

}  // namespace mote
