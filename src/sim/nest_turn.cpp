// Playing a nest through one of its parent's spans.
//
// How a game cuts time into frames must change nothing, so a playing may take a step only once its place at that step
// is settled. One that stands still in its parent takes its steps as soon as they are due. One that a particle or a
// path guides takes them only within its parent's whole steps, and is shown ahead of them until then.

#include "sim/cost.h"
#include "sim/nest.h"
#include "sim/step/advancer.h"

#include <algorithm>

namespace mote {

class Nest::Turn {
public:
    Turn(Nest& nest, Instance& parent, std::size_t slot, const Span& span, Workspace* workspace)
        : nest_(nest),
          parent_(parent),
          state_(parent.state_),
          slot_(slot),
          plan_(parent.plan().nested[slot]),
          effect_(*plan_.plan->effect),
          span_(span),
          end_pose_(span.end_of(state_.pose)),
          workspace_(workspace) {}

    void play() {
        const bool guided = state_.is_guided || plan_.carriage.travels();
        if (plan_.on_events && span_.whole) start_by_events();
        if (!plan_.on_events && (span_.whole || !guided)) start_by_time();
        nest_.hand_down(parent_, slot_);
        for (NestedPlaying& playing : nest_.playings()) prepare(playing, guided);
        for (std::span<NestedPlaying> rest = nest_.playings(); workspace_ != nullptr && !rest.empty();) {
            const std::span<NestedPlaying> troop = rest.first(std::min(rest.size(), troop_size));
            while (step(troop)) {
            }
            rest = rest.subspan(troop.size());
        }
        for (NestedPlaying& playing : nest_.playings()) settle(playing);
        if (span_.whole) retire();
    }

private:
    [[nodiscard]] const Effect& outer() const { return *state_.plan->effect; }

    NestedPlaying& start(double time, std::uint32_t variety) {
        if (nest_.live_ == nest_.playings_.size()) nest_.playings_.push_back({Instance(*parent_.context_, plan_.plan)});
        NestedPlaying& playing = nest_.playings_[nest_.live_++];
        playing.instance.renew();
        playing.start = time;
        playing.size = 1;
        playing.carrier.reset();
        // It has its own seed for as long as its parent has.
        const auto change = static_cast<std::uint64_t>(state_.inputs.seed) -
                            static_cast<std::uint64_t>(outer().saved_seed.value_or(outer().seed));
        playing.instance.state_.inputs.seed =
            static_cast<Integer>(static_cast<std::uint64_t>(effect_.seed) + change * golden_ratio_bits + variety);
        playing.instance.state_.shifted = state_.shifted;
        return playing;
    }

    void start_by_time() {
        const double first = plan_.nested->start;
        if (effect_.loop || !outer().loop) {
            const bool is_due = nest_.loops_ == 0 && first <= span_.to + microsecond;
            nest_.loops_ += is_due ? 1 : 0;
            // An effect that is added while its parent plays does not make up for the past.
            const bool is_late = first < span_.from - microsecond;
            if (is_due && (effect_.loop || (!is_late && state_.inputs.emitting)))
                start(is_late ? span_.from : first, 0);
            return;
        }
        const double duration = outer().duration;
        const auto repeat =
            std::llround(static_cast<double>(state_.plan->options.repeat_steps) / outer().step_rate / duration);
        nest_.loops_ =
            std::max(nest_.loops_, static_cast<std::int64_t>(std::ceil((span_.from - microsecond - first) / duration)));
        for (double loop = 0; (loop = static_cast<double>(nest_.loops_) * duration) + first <= span_.to + microsecond;
             ++nest_.loops_) {
            const auto number = static_cast<std::uint32_t>(repeat > 0 ? nest_.loops_ % repeat : nest_.loops_);
            if (state_.inputs.emitting && loop + microsecond < state_.emits_until && has_room())
                start(loop + first, scramble(number));
        }
    }

    void start_by_events() {
        const StepClock clock = clock_of(*state_.plan, SeedKeys(), span_);
        for (const Event& cue : state_.cues) {
            const EmitterPlan& raiser = state_.plan->emitters[cue.emitter];
            const EventPlan& event = raiser.events[cue.rule];
            if (event.nested != static_cast<int>(slot_) || !has_room()) continue;
            const std::uint32_t when = cue.kind == EventKind::Collision ? clock.random_step : 0;
            const std::uint32_t occasion = hash_pair(cue.occasion, hash_pair(when, hash_seed(raiser.seed, cue.rule)));
            NestedPlaying& playing = start(cue.time + event.rule.delay + plan_.nested->start,
                                           hash_pair(static_cast<std::uint32_t>(cue.particle), occasion));
            playing.carrier.emplace(state_, cue, parent_pose(cue.time));
            if (event.rule.inherit_size) playing.size = std::min(std::max(1e-3, cue.size.x / state_.inputs.scale), 1e3);
        }
        for (NestedPlaying& playing : nest_.playings()) {
            if (playing.carrier) playing.carrier->follow(state_, end_pose_);
        }
    }

    [[nodiscard]] bool has_room() const { return static_cast<double>(nest_.live_) < most_playings; }

    [[nodiscard]] double share_at(double time) const {
        return span_.length() > 0 ? std::max((time - span_.from) / span_.length(), 0.0) : 1;
    }
    [[nodiscard]] Pose parent_pose(double time) const {
        return between(state_.pose.at_step, end_pose_, share_at(time));
    }

    /// The start of the parent's loop whose part of a path it is on.
    [[nodiscard]] double loop_of(const NestedPlaying& playing, double time) const {
        return effect_.loop ? plan_.carriage.loops().loop_start(time + microsecond)
                            : playing.start - plan_.nested->start;
    }

    /// Had the parent stood at `outer_pose`.
    [[nodiscard]] Pose pose_of(const NestedPlaying& playing, double time, const Pose& outer_pose) const {
        const Pose base = playing.carrier ? playing.carrier->at(time) : outer_pose;
        const Affine place = plan_.carriage.at(time - loop_of(playing, time)) * plan_.place;
        // The parent's mirror comes before its turn, and so must the playing's.
        const glm::dvec3& mirror = state_.inputs.mirror;
        const glm::dmat3 turn(place.linear[0] * mirror * mirror.x, place.linear[1] * mirror * mirror.y,
                              place.linear[2] * mirror * mirror.z);
        return {base.position + base.rotation * (place.offset * mirror * (state_.inputs.scale * playing.size)),
                base.rotation * glm::quat_cast(turn)};
    }
    [[nodiscard]] Pose pose_of(const NestedPlaying& playing, double time) const {
        return pose_of(playing, time, parent_pose(time));
    }

    void prepare(NestedPlaying& playing, bool guided) const {
        State& own = playing.instance.state_;
        const auto its_time = [&](double time) { return time - playing.start + effect_.prewarm; };
        if (playing.carrier) {
            own.is_guided = guided || playing.carrier->is_carried();
            own.cut_at = own.emits_until = its_time(playing.carrier->end());
            if (effect_.loop && !playing.carrier->is_carried()) own.emits_until = effect_.prewarm + effect_.duration;
            return;
        }
        own.is_guided = guided;
        own.cut_at = own.emits_until = its_time(state_.cut_at);
        if (effect_.loop)
            own.emits_until = its_time(std::min(state_.emits_until, outer().loop ? forever : outer().duration));
    }

    /// Tells the playing where it and its parent's colliders are at that time.
    void place(NestedPlaying& playing, double time) const {
        State& own = playing.instance.state_;
        const Pose pose = pose_of(playing, time);
        const auto loops = static_cast<std::uint32_t>(
            plan_.carriage.travels() ? std::llround(loop_of(playing, time) / outer().duration) : 0);
        const bool leaps = !playing.carrier && std::exchange(playing.jumps, state_.pose.jumps + loops) != playing.jumps;
        const auto put = [fresh = leaps || own.steps < 0](MovingPose& moving, const Pose& at, bool is_new) {
            if (fresh || is_new) moving.jump(at);
            moving.at_frame = moving.wanted = at;
        };
        put(own.pose, pose, false);
        playing.instance.at_rest_ = false;

        const std::vector<Body>& bodies = state_.plan->bodies;
        for (std::size_t i = 0; plan_.plan->collides && i < bodies.size(); ++i) {
            if (!bodies[i].goes_with_effect && !(i < state_.body_poses.size() && state_.body_poses[i].is_given))
                continue;
            own.body_poses.resize(plan_.plan->bodies.size());
            BodyPose& given = own.body_poses[own.body_poses.size() - bodies.size() + i];
            const BodyPlace body = place_of_body(state_, i, span_);
            put(given, between(body.from, body.to, share_at(time)), !std::exchange(given.is_given, true));
            given.scale = body.scale;
        }
    }

    /// How it moves just after it starts, for newborns that take on its velocity.
    [[nodiscard]] Departure departure_of(const NestedPlaying& playing) const {
        Departure travel{state_.pose.at_step, end_pose_, span_.length()};
        if (span_.departure != nullptr) travel = *span_.departure;
        if (travel.seconds <= 0) travel = {end_pose_, end_pose_, 1 / outer().step_rate};
        return {pose_of(playing, playing.start, travel.from),
                pose_of(playing, playing.start + travel.seconds, travel.to), travel.seconds};
    }

    [[nodiscard]] bool is_due(const NestedPlaying& playing) const {
        const State& own = playing.instance.state_;
        const double time = span_.to - playing.start;
        return time >= -microsecond && own.emits_until > effect_.prewarm && (span_.whole || !own.is_guided) &&
               own.is_due_a_step(effect_, time);
    }

    /// Takes those that are due through one step, together. False if none was.
    bool step(std::span<NestedPlaying> troop) {
        if (std::ranges::none_of(troop, [this](const NestedPlaying& playing) { return is_due(playing); })) return false;
        std::array<NestedPlaying*, troop_size> stepping;
        std::size_t count = 0;
        for (NestedPlaying& playing : troop) {
            if (!is_due(playing)) continue;
            Instance& own = playing.instance;
            const double time = static_cast<double>(own.state_.steps + 1) / effect_.step_rate - effect_.prewarm;
            place(playing, playing.start + std::max(time, 0.0));
            if (own.state_.steps >= 0 || !own.plan().passes_on_motion) {
                stepping[count++] = &playing;
                continue;
            }
            const Departure departure = departure_of(playing);
            own.take_step_alone(*workspace_, &departure);
            pass_up_events(playing);
        }
        if (count == 0) return true;
        Advancer advancer(*parent_.context_, *workspace_);
        for (std::size_t i = 0; i < count; ++i) stepping[i]->instance.open_step(advancer, 1, nullptr);
        advancer.advance();
        for (std::size_t i = 0; i < count; ++i) {
            stepping[i]->instance.close_step(advancer, i, *workspace_);
            pass_up_events(*stepping[i]);
        }
        return true;
    }

    /// Brings it from its last whole step to the span's end.
    void settle(NestedPlaying& playing) {
        Instance& own = playing.instance;
        if (own.state_.steps < 0) return;
        own.state_.time = std::max(span_.to - playing.start, 0.0);
        place(playing, span_.to);
        own.play_nests_ahead(workspace_);
        pass_up_events(playing);
    }

    void pass_up_events(NestedPlaying& playing) {
        std::vector<Event>& all = parent_.events_;
        for (Event event : playing.instance.events_) {
            if (!parent_.keeps_events_ || event.time < effect_.prewarm - microsecond) continue;
            event.time += playing.start - effect_.prewarm;
            event.emitter += static_cast<std::uint32_t>(plan_.first_emitter);
            all.insert(std::ranges::upper_bound(all, event.time, {}, &Event::time), event);
        }
        playing.instance.events_.clear();
    }

    void retire() {
        std::size_t kept = 0;
        for (NestedPlaying& playing : nest_.playings()) {
            const Instance& own = playing.instance;
            // One that loops and was stopped may be told to go on.
            const bool may_resume = effect_.loop && own.state_.emits_until >
                                                        std::max(own.state_.step_time() + microsecond, effect_.prewarm);
            if (may_resume || !own.finished()) {
                if (&playing != &nest_.playings_[kept]) std::swap(playing, nest_.playings_[kept]);
                ++kept;
                continue;
            }
            nest_.retired_.resize(own.plan().all_emitters.size());
            for (std::size_t i = 0; i < nest_.retired_.size(); ++i) nest_.retired_[i] += own.totals(i);
            playing.instance.reset();
        }
        nest_.live_ = kept;
    }

    Nest& nest_;
    Instance& parent_;
    const State& state_;
    std::size_t slot_;
    const NestedPlan& plan_;
    const Effect& effect_;
    const Span& span_;
    Pose end_pose_;
    Workspace* workspace_;
};

void Nest::play(Instance& parent, std::size_t slot, const Span& span, Workspace* workspace) {
    if (parent.plan().nested[slot].plays()) Turn(*this, parent, slot, span, workspace).play();
}

}  // namespace mote
