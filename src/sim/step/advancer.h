#pragma once

#include "sim/step/stepper.h"

namespace mote {

/// Takes a troop through one whole step.
class Advancer final : Stepper {
public:
    Advancer(Context& context, Workspace& workspace) : Stepper(context, workspace) {}

    /// The step's events are added to `events`.
    void enlist(State& state, const Span& span, std::vector<Event>& events) {
        changing_[members().size()] = {&state, &events, events.size(), span};
        Stepper::enlist(state, span);
    }
    void advance();

    /// Unlike the members, it lasts while the workspace is put to other use.
    [[nodiscard]] const Span& span_of(std::size_t member) const { return changing_[member].span; }
    [[nodiscard]] std::span<Event> events_of(std::size_t member) const {
        return std::span(*changing_[member].events).subspan(changing_[member].first_event);
    }

private:
    struct Changing {
        State* state;
        std::vector<Event>* events;
        std::size_t first_event;
        Span span;
    };

    void pass_on_events();
    void keep_remains();

    Tally& tally_for_births(const Member& member) override { return own(member).tally; }
    void find_parents(const Member& member, std::vector<const Event*>& parents) override;
    [[nodiscard]] bool needs_copy(const Member& /*member*/) const override { return false; }
    void play_pools(const Cohort& cohort) override;
    void play_run(Part part, std::span<const Block> blocks) override;
    void close_runs(const Member& member) override { own(member).pool.tidy(); }
    void receive_newborns(const Cohort& cohort) override;

    EmitterState& own(const Member& member) { return changing_[member.place].state->emitters[job_.emitter]; }

    std::array<Changing, troop_size> changing_;
};

/// An order that neither threads nor the emitters' places in the list can change.
bool comes_before(const Plan& plan, const Event& first, const Event& second);
void sort_events(const Plan& plan, std::span<Event> events);

}  // namespace mote
