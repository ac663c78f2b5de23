#include "sim/step/placement.h"

#include <algorithm>
#include <array>

#include "graph/random.h"

namespace mote {
namespace {

AffineFloats to_floats(const Affine& affine) {
    return {affine.linear, affine.offset};
}

glm::dmat3 diagonal(const glm::dvec3& v) {
    return {v.x, 0, 0, 0, v.y, 0, 0, 0, v.z};
}

}  // namespace

bool is_near(const glm::dvec3& metres) {
    constexpr double reach = 256;
    constexpr double absurd = 1e15;
    const double distance = std::max({std::abs(metres.x), std::abs(metres.y), std::abs(metres.z)});
    return !(distance > reach && distance < absurd);
}

Placement::Placement(const State& state, const EmitterPlan& plan, const Span& span, const Pose& end)
    : state_(state),
      plan_(plan),
      span_(span),
      pose_to_(end),
      moves_(plan.emitter->path || plan.carriage.travels() || state.pose.at_step != end) {
    set_origin(glm::dvec3(0));
}

void Placement::set_origin(const glm::dvec3& origin) {
    const glm::dvec3 scale = state_.inputs.mirror * state_.inputs.scale;
    const auto at_span_end = [this] { return work_out(span_.to, plan_.schedule.loop_start(span_.to + microsecond)); };
    const bool local = plan_.emitter->space == Space::Local;
    origin_ = origin;
    base_ = local ? glm::dvec3(0) : scale * origin;
    end_ = plan_.needs_place ? at_span_end() : Moment{{diagonal(scale)}};
    if (local && !is_near(end_.to_world.offset)) {
        base_ = glm::round(end_.to_world.offset);
        end_ = at_span_end();
    }
    if (plan_.needs_place && (moves_ || span_.departure != nullptr)) measure_motion();
}

void Placement::measure_motion() {
    // Two legs, so that a path's jump back to its start can fall between them.
    std::array<Moment, 4> ends;
    std::array<double, 2> seconds{span_.length(), span_.length()};
    if (span_.length() > 0) {
        const double old_loop = plan_.schedule.loop_start(span_.from + microsecond);
        const double new_loop = plan_.schedule.loop_start(span_.to + microsecond);
        const double turn_over = std::clamp(new_loop, span_.from, span_.to);
        ends = {work_out(span_.to, new_loop), work_out(turn_over, new_loop), work_out(turn_over, old_loop),
                work_out(span_.from, old_loop)};
    } else if (span_.whole) {
        // Step 0 looks ahead: along the path for a step, and to where the game first moves the effect.
        const double step = std::min(1 / state_.plan->effect->step_rate, plan_.schedule.period());
        const Departure away = span_.departure != nullptr ? *span_.departure : Departure{pose_to_, pose_to_, step};
        seconds = {step, away.seconds};
        const Moment start = work_out(away.from.affine(), 0, 0);
        ends = {work_out(away.from.affine(), step, 0), start, work_out(away.to.affine(), 0, 0), start};
    } else {
        return;
    }
    const auto rate_of = [&](const auto& measure) {
        if (seconds[0] != seconds[1])
            return (measure(ends[0]) - measure(ends[1])) / seconds[0] +
                   (measure(ends[2]) - measure(ends[3])) / seconds[1];
        return (measure(ends[0]) - measure(ends[1]) + measure(ends[2]) - measure(ends[3])) / seconds[0];
    };
    velocity_ = rate_of([](const Moment& moment) { return moment.to_world * moment.emitter.offset; });
    drift_ = {rate_of([](const Moment& moment) { return moment.to_world.linear; }),
              rate_of([](const Moment& moment) { return moment.to_world.offset; })};
}

glm::dvec3 Placement::origin_for(const glm::dvec3& place) const {
    if (is_near(place * state_.inputs.scale)) return origin_;
    return is_near((origin_ + place) * state_.inputs.scale) ? glm::dvec3(0) : glm::round(origin_ + place);
}

Placement::Moment Placement::work_out(double time, double loop_start) const {
    const double share = span_.length() > 0 ? (time - span_.from) / span_.length() : 1;
    return work_out(between(state_.pose.at_step, pose_to_, share).affine(), time, loop_start);
}

Placement::Moment Placement::at(const Pose& pose, double time) const {
    return work_out(pose.affine(), time, plan_.schedule.loop_start(time + microsecond));
}

Placement::Moment Placement::work_out(const Affine& pose, double time, double loop_start) const {
    const Emitter& emitter = *plan_.emitter;
    const glm::dvec3 scale = state_.inputs.mirror * state_.inputs.scale;
    Affine carried{pose.linear * diagonal(scale), pose.offset - base_};
    if (const Carriage& carriage = plan_.carriage; !carriage.groups().empty()) {
        const bool loops_alike = carriage.loops().period() == plan_.schedule.period();
        carried =
            carried * carriage.at(time - (loops_alike ? loop_start : carriage.loops().loop_start(time + microsecond)));
    }
    if (emitter.path) {
        Affine path = along_path(*emitter.path, time - loop_start);
        path.offset += emitter.position - path.linear * emitter.position;  // It turns about the emitter.
        carried = carried * path;
    }
    const glm::dmat3 turn = carried.linear / state_.inputs.scale;
    if (emitter.space == Space::Local)
        return {{carried.linear, carried * origin_}, {plan_.place.linear, plan_.place.offset - origin_}, turn};
    return {{diagonal(scale)}, Affine{diagonal(1.0 / scale)} * carried * plan_.place, turn};
}

Uniforms Placement::uniforms() const {
    const Inputs& inputs = state_.inputs;

    Uniforms uniforms{.scale = static_cast<float>(inputs.scale),
                      .flip = glm::dvec2(inputs.mirror),
                      .grade = inputs.grade,
                      .block_origin = origin_,
                      .field_origin = origin_};
    if (plan_.needs_place) uniforms.emitter = to_floats(end_.emitter);
    if (plan_.emitter->space == Space::World) {  // Then all is a scaling, which takes a tenth of the time.
        const glm::dvec3 shrink = inputs.mirror / inputs.scale;
        uniforms.gravity = inputs.mirror * inputs.gravity;
        uniforms.air = shrink * inputs.wind;
        uniforms.field_origin = origin_ + shrink * state_.shifted;
        uniforms.to_world.offset = base_;
        for (int axis = 0; axis < 3; ++axis) {
            uniforms.to_world.linear[axis][axis] = static_cast<float>(end_.to_world.linear[axis][axis]);
            uniforms.from_world.linear[axis][axis] = static_cast<float>(shrink[axis]);
        }
        return uniforms;
    }
    const Affine to_world{end_.to_world.linear, end_.to_world.offset + base_};
    const Affine from_world = to_world.inverse();
    const glm::dmat3 unscaled = from_world.linear * inputs.scale;
    uniforms.gravity = unscaled * inputs.gravity;
    uniforms.air = from_world.linear * inputs.wind;
    uniforms.from_world_turn = unscaled * diagonal(inputs.mirror);  // The effect's own pushes are mirrored with it.
    uniforms.to_world = to_floats(to_world);
    uniforms.from_world = to_floats(from_world);
    return uniforms;
}

Affine space_to_world(const State& state, const EmitterPlan& emitter, const Pose& pose) {
    const double time = state.step_time();
    const Span span{state.steps, time, time, false};
    const Placement placement(state, emitter, span, pose);
    return {placement.at_end().to_world.linear, placement.at_end().to_world.offset + placement.base()};
}

}  // namespace mote
