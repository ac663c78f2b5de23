#include "sim/step/births.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "effect/maths.h"

namespace mote {
namespace {

/// Keeps counts exact in a double, whatever a parameter multiplies them by.
constexpr double most_births = 1e15;

/// How many births have happened once their integral is `progress`: birth k comes as it passes k.
double births_at(double progress) {
    return std::min(std::ceil(progress * (1 - 1e-12)), most_births);
}

}  // namespace

Births::Births(const State& state, const EmitterPlan& plan, const Span& span, const Placement& placement, Tally& tally,
               BirthLists& lists)
    : state_(state),
      plan_(plan),
      span_(span),
      placement_(placement),
      tally_(tally),
      parents_(lists.parents),
      requested_rows_(lists.requested_rows),
      request_(find_request(state.requests.data())) {
    if (const std::int64_t period = state.plan->options.repeat_steps;
        period > 0 && (span.step - (span.whole ? 1 : 0)) % period == 0) {
        tally.next_id = 0;
        tally.travel = 0;
    }
    requested_rows_.clear();
    if (plan.emitter->trail && plan.layout.find(attribute::stroke) != nullptr)
        strokes_.emplace(state, plan, tally.strokes).begin(span, rate_scale());
    std::vector<Schedule::Firing>& firings = lists.firings;
    find_by_rate();
    find_by_distance();
    plan.schedule.find_bursts(span.whole && span.step == 0 ? -1 : span.from + microsecond,
                              std::min(span.to + microsecond, state.emits_until - 1e-9), firings);
    double own = by_rate_.end - by_rate_.next + by_distance_.end - by_distance_.next;
    for (Schedule::Firing& firing : firings) {
        const double full = std::min(
            std::floor(static_cast<double>(firing.count) * parameter(plan.count_parameter) + 0.5), most_births);
        const double count = std::max(std::floor(full * quality() + 0.5), std::min(full, 1.0));
        firing.count = static_cast<Integer>(count);
        own += count;
    }
    for (const BirthRequest* request = request_; request != nullptr; request = find_request(request + 1))
        own += static_cast<double>(request->count);
    std::erase_if(firings, [](const Schedule::Firing& firing) { return firing.count == 0; });
    firings_ = firings;
    remaining_ = own_remaining_ = static_cast<std::uint64_t>(std::min(own, most_births));
    for (const Event* parent : parents_) remaining_ += static_cast<std::uint64_t>(rule_of(*parent).count);
}

double Births::parameter(int index) const {
    const Inputs& inputs = state_.inputs;
    if (!inputs.emitting || !plan_.emitter->enabled) return 0;
    return inputs.density * (index < 0 ? 1 : std::max(0.0F, inputs.parameters[static_cast<std::size_t>(index)].x));
}

const EventRule& Births::rule_of(const Event& event) const {
    return state_.plan->emitters[event.emitter].events[event.rule].rule;
}

void Births::find_by_rate() {
    const double scale = rate_scale();
    if (scale != tally_.scale) {
        const bool begun = !span_.whole || span_.step > 0;
        tally_.offset = tally_.progress - (begun ? scale * births_by(span_.from + microsecond) : 0);
        tally_.scale = scale;
    }
    by_rate_.next = births_at(tally_.progress);
    if (scale > 0)
        tally_.progress = std::max(tally_.progress, tally_.offset + scale * births_by(span_.to + microsecond));
    by_rate_.end = births_at(tally_.progress);
    time_next_by_rate();
}

void Births::time_next_by_rate() {
    by_rate_.time = by_rate_.next < by_rate_.end
                        ? plan_.schedule.time_of_birth((by_rate_.next - tally_.offset) / tally_.scale, span_.from,
                                                       span_.to + microsecond)
                        : never;
}

void Births::find_by_distance() {
    travel_before_ = tally_.travel;
    if (const double per_meter = plan_.emitter->emission.per_meter; per_meter > 0) {
        const double open = plan_.schedule.open_time(std::clamp(state_.emits_until, span_.from, span_.to)) -
                            plan_.schedule.open_time(span_.from);
        tally_.travel += per_meter * rate_scale() * glm::length(placement_.velocity()) / state_.inputs.scale * open;
    }
    // Travel is a running sum, so it carries more rounding than the closed form does.
    by_distance_ = {births_at(travel_before_ - 1e-7), births_at(tally_.travel - 1e-7)};
    time_next_by_distance();
}

void Births::time_next_by_distance() {
    by_distance_.time = never;
    if (by_distance_.next >= by_distance_.end) return;
    const Schedule& schedule = plan_.schedule;
    const double share = std::max(by_distance_.next - travel_before_, 0.0) / (tally_.travel - travel_before_);
    by_distance_.time = std::clamp(
        schedule.time_when_open_for(glm::mix(schedule.open_time(span_.from), schedule.open_time(span_.to), share)),
        span_.from, span_.to);
}

const BirthRequest* Births::find_request(const BirthRequest* from) const {
    for (; from != state_.requests.data() + state_.requests.size() && from->time <= span_.to + microsecond; ++from) {
        if (&state_.plan->emitters[from->emitter] == &plan_) return from;
    }
    return nullptr;
}

bool Births::request_is_next() const {
    return request_ != nullptr &&
           time_of_request() + microsecond < std::min({time_of_burst(), by_rate_.time, by_distance_.time});
}

void Births::pass_requested(Integer count) {
    requested_taken_ += count;
    if (requested_taken_ < request_->count) return;
    requested_taken_ = 0;
    request_ = find_request(request_ + 1);
}

void Births::follow_requests(const Block& block) {
    for (const auto& [row, request] : requested_rows_) {
        const auto also = [&, row = row](std::string_view name, std::size_t first, const auto& vector) {
            const Attribute* attribute = plan_.layout.find(name);
            for (int i = 0; attribute != nullptr && i < vector.length(); ++i)
                block.columns[attribute->first + first++][row] = vector[i];
        };
        const Affine from_world = placement_.at(request->standing, request->time).to_world.inverse();
        if (request->position)
            block.columns.set_vector(row, from_world * (glm::dvec3(*request->position) - placement_.base()));
        if (request->velocity)
            block.columns.from(column::velocity).set_vector(row, from_world.linear * glm::dvec3(*request->velocity));
        if (request->life) block.columns[column::life][row] = *request->life;
        if (request->color) also(attribute::given_look, 0, *request->color);
        if (request->size) also(attribute::given_look, 4, *request->size / static_cast<float>(state_.inputs.scale));
        also(attribute::history, 0, block.columns.vector(row));
        also(attribute::whole_life, 0, glm::vec<1, float>(block.columns[column::life][row]));
    }
    requested_rows_.clear();
}

double Births::take_own() {
    const double burst = time_of_burst();
    const double steady = std::min(by_rate_.time, by_distance_.time);
    if (burst <= steady + 1e-9) {
        if (--firings_[0].count == 0) firings_ = firings_.subspan(1);
        return std::min(burst, span_.to);
    }
    if (steady == by_rate_.time) {
        ++by_rate_.next;
        time_next_by_rate();
    } else {
        ++by_distance_.next;
        time_next_by_distance();
    }
    return std::min(steady, span_.to);
}

double Births::next_time() const {
    return own_remaining_ > 0 ? std::min({time_of_burst(), by_rate_.time, by_distance_.time, time_of_request()})
                              : parents_[0]->time;
}

// A flood may drop millions of births in a step, so they are counted and not visited. A burst, a request or an event's
// children go whole. A steady stream skips to its integral at `time`, and by at least one, so the caller always gets
// on.
void Births::drop_before(double time) {
    const auto skip = [](Stream& stream, double progress) {
        const double next = std::clamp(std::floor(progress), stream.next + 1, stream.end);
        return static_cast<std::uint64_t>(next - std::exchange(stream.next, next));
    };
    const Schedule& schedule = plan_.schedule;
    const double until = std::min({time, span_.to, state_.emits_until});
    std::uint64_t count = 0;
    if (own_remaining_ == 0) {
        count = static_cast<std::uint64_t>(rule_of(*parents_[0]).count - std::exchange(children_taken_, 0));
        parents_ = parents_.subspan(1);
    } else if (time_of_request() == next_time()) {
        count = static_cast<std::uint64_t>(request_->count - requested_taken_);
        pass_requested(request_->count);
    } else if (time_of_burst() == next_time()) {
        count = static_cast<std::uint64_t>(firings_[0].count);
        firings_ = firings_.subspan(1);
    } else if (by_rate_.time == next_time()) {
        count = skip(by_rate_, time == never ? never : tally_.offset + tally_.scale * schedule.births_by(until));
        time_next_by_rate();
    } else {
        const double opened = schedule.open_time(span_.from);
        count = skip(by_distance_, time == never ? never
                                                 : glm::mix(travel_before_, tally_.travel,
                                                            (schedule.open_time(until) - opened) /
                                                                (schedule.open_time(span_.to) - opened)));
        time_next_by_distance();
    }
    if (own_remaining_ > 0) own_remaining_ -= count = std::min(count, own_remaining_);
    remaining_ -= count;
    tally_.next_id += count;
    tally_.dropped += count;
}

Births::Start Births::own_start(double time) const {
    const Placement::Moment moment = placement_.at(time);
    Start start{moment.emitter};
    if (const double share = plan_.emitter->inherit_velocity; share != 0)
        start.velocity = glm::inverse(moment.to_world.linear) * placement_.velocity() * share;
    return start;
}

Births::Start Births::requested_start(const BirthRequest& request) const {
    const Placement::Moment asked = placement_.at(request.pose, request.time);
    return {placement_.at(request.standing, request.time).to_world.inverse() * asked.to_world * asked.emitter};
}

Births::Start Births::child_start(const Event& parent) const {
    const EventRule& rule = rule_of(parent);
    const Placement::Moment moment = placement_.at(parent.time);
    const Affine from_world = moment.to_world.inverse();
    glm::dvec3 place = from_world * (glm::dvec3(parent.position) + (parent.base - placement_.base()));
    if (rule.offset != glm::dvec3(0))
        place += from_world.linear *
                 (span_.end_of(state_.pose).rotation * (rule.offset * state_.inputs.mirror * state_.inputs.scale));
    // A local child has its space's own velocity already.
    const glm::dvec3 velocity = glm::dvec3(parent.velocity) - placement_.velocity_of(place);
    Start start{{moment.emitter.linear, place}, from_world.linear * velocity * rule.inherit_velocity};
    if (rule.inherit_color) start.tint = parent.color;
    if (rule.inherit_size) start.scale = parent.size / static_cast<float>(state_.inputs.scale);
    if (parent.normal == glm::vec3(0)) return start;
    const glm::dvec3 normal = glm::normalize(from_world.linear * glm::dvec3(parent.normal));
    start.normal = normal;
    if (rule.align) start.place.linear = basis_around(normal) * plan_.place.linear;
    return start;
}

void Births::write(const Start& start, Columns out, std::size_t first_row, std::size_t end_row) const {
    const auto fill = [&](std::size_t first_column, const auto& vector) {
        for (int i = 0; i < vector.length(); ++i)
            std::fill(out[first_column + static_cast<std::size_t>(i)] + first_row,
                      out[first_column + static_cast<std::size_t>(i)] + end_row, static_cast<float>(vector[i]));
    };
    fill(scratch::origin, start.place.offset);
    for (int axis = 0; axis < 3; ++axis)
        fill(scratch::basis + 3 * static_cast<std::size_t>(axis), start.place.linear[axis]);
    fill(scratch::carried_velocity, start.velocity);
    if (plan_.layout.attributes().empty()) return;
    fill(scratch::tint, start.tint);
    fill(scratch::scale, start.scale);
    fill(scratch::normal, start.normal);
}

std::optional<glm::dvec3> Births::take(Block& block, Columns scratch_columns, std::size_t count, bool may_stop) {
    const double rate = state_.plan->effect->step_rate;
    const double step_time = span_.whole ? span_.to : span_.from;
    const double repeats_from = time_origin(*state_.plan, span_);
    const auto stamp = [&](std::size_t row, double time) {
        const std::uint64_t id = tally_.next_id++;
        block.columns[column::id][row] = std::bit_cast<float>(static_cast<std::uint32_t>(id));
        block.columns[column::birth_step][row] = std::bit_cast<float>(static_cast<std::uint32_t>(span_.step));
        block.columns[column::first_age][row] = static_cast<float>((step_time - time) * rate);
        scratch_columns[scratch::birth_time][row] = static_cast<float>(time - repeats_from);
        if (plan_.even_places > 0)
            scratch_columns[scratch::place][row] =
                static_cast<float>(id % static_cast<std::uint64_t>(plan_.even_places));
    };
    const std::size_t begin = block.count;
    const std::size_t end = begin + count;
    std::size_t row = begin;
    std::optional<glm::dvec3> wanted;
    const auto stops_at = [&](const glm::dvec3& place) {
        if (const glm::dvec3 origin = placement_.origin_for(place); may_stop && origin != placement_.origin())
            wanted = origin;
        return wanted.has_value();
    };
    float* strokes = scratch_columns[scratch::stroke];

    const bool one_place = !placement_.moves() && request_ == nullptr;
    std::optional<Start> at_end;
    for (; row < end && own_remaining_ > 0; ++row, --own_remaining_) {
        if (request_is_next()) {
            const Start start = requested_start(*request_);
            const auto given_place = [this](const glm::dvec3& position) {
                return placement_.at(request_->standing, request_->time).to_world.inverse() *
                       (position - placement_.base());
            };
            if (stops_at(request_->position ? given_place(*request_->position) : start.place.offset)) break;
            stamp(row, time_of_request());
            if (strokes_) strokes[row] = strokes_->of_request();
            write(start, scratch_columns, row, row + 1);
            requested_rows_.emplace_back(row, request_);
            pass_requested(1);
            continue;
        }
        if (!at_end && stops_at(at_end.emplace(own_start(span_.to)).place.offset)) break;
        const double time = take_own();
        stamp(row, time);
        if (strokes_) strokes[row] = strokes_->of_own_birth(time);
        if (!one_place) write(own_start(time), scratch_columns, row, row + 1);
    }
    if (at_end && one_place) write(*at_end, scratch_columns, begin, row);
    while (row < end && !wanted) {
        const Event& parent = *parents_[0];
        const Start start = child_start(parent);
        if (stops_at(start.place.offset)) break;
        const std::size_t first_row = row;
        for (; row < end && children_taken_ < rule_of(parent).count; ++row, ++children_taken_) stamp(row, parent.time);
        if (strokes_) std::fill(strokes + first_row, strokes + row, strokes_->of_child(parent));
        write(start, scratch_columns, first_row, row);
        if (children_taken_ < rule_of(parent).count) break;
        children_taken_ = 0;
        parents_ = parents_.subspan(1);
    }
    block.count = row;
    remaining_ -= row - begin;
    tally_.spawned += row - begin;
    return wanted;
}

}  // namespace mote
