#include "sim/show/viewer.h"

namespace mote {
namespace {

/// For one instance alone, so that a block has one part.
class Looker final : public Viewer {
public:
    using Receive = std::function<void(const Slice&, const Tally&)>;

    Looker(const Instance& instance, std::size_t emitter, Workspace& workspace, const Receive& receive)
        : Viewer(instance.context(), workspace), tally_(instance.state().emitters[emitter].tally), receive_(receive) {
        enlist(instance);
        play(emitter);
    }

    [[nodiscard]] const Tally& tally() const { return tally_; }

private:
    Tally& tally_for_births(const Member& /*member*/) override { return tally_; }
    [[nodiscard]] bool needs_copy(const Member& member) const override { return job_.moves_on(member.span); }

    void play_pools(const Cohort& cohort) override {
        if (!needs_copy(members()[0])) return look_at(cohort.parts[0], cohort.block);
        cohort.advance(cohort.plan().step);
        look_at_survivors(cohort);
    }

    void play_run(Part part, std::span<const Block> blocks) override {
        for (const Block& stored : blocks) {
            const Part whole = part.with_rows(stored.count);
            play_pools(
                {job_, workspace_, needs_copy(members()[0]) ? copy_of(stored, workspace_) : stored, {&whole, 1}});
        }
    }

    void receive_newborns(const Cohort& cohort) override { look_at_survivors(cohort); }

    void look_at_survivors(const Cohort& cohort) {
        Block block = cohort.block;
        block.count = workspace_.runner.kernels.compact(cohort.scratch()[scratch::alive], block.columns, block.columns,
                                                        cohort.plan().layout.width(), block.count);
        look_at(cohort.parts[0].with_rows(block.count), block);
    }

    void look_at(const Part& part, const Block& block) {
        const Cohort cohort{job_, workspace_, block, {&part, 1}};
        cohort.run(cohort.plan().look);
        receive_(cohort.slice(part), tally_);
    }

    Tally tally_;
    const Receive& receive_;
};

}  // namespace

glm::mat3 turn_ahead(const State& state, const EmitterPlan& plan) {
    const Span span = span_ahead(state, *state.plan->effect);
    return Placement(state, plan, span, state.pose.at_frame).at_end().turn;
}

Tally& Viewer::tally_for_births(const Member& member) {
    return seating_.seats[member.place].tally = member.state->emitters[job_.emitter].tally;
}

Block Viewer::copy_of(const Block& stored, Workspace& workspace) const {
    const Block copy{workspace.spare().columns, stored.count, stored.origin};
    workspace.runner.kernels.copy(stored.columns, copy.columns, job_.plan->layout.width(), stored.count);
    return copy;
}

Tally look_through(const Instance& instance, std::size_t emitter, Workspace& workspace,
                   const Looker::Receive& receive) {
    return Looker(instance, emitter, workspace, receive).tally();
}

void look_at_remains(const Instance& instance, std::size_t emitter, const Remains& remains, Workspace& workspace,
                     const std::function<void(const Slice&, std::span<const Remains::Entry>)>& receive) {
    const State& state = instance.state();
    const EmitterPlan& plan = state.plan->emitters[emitter];
    const Span span = span_ahead(state, *state.plan->effect);
    const Member member{&state, span, clock_of(*state.plan, SeedKeys(state.inputs.seed), span)};
    const EmitterJob job{&instance.context(), emitter, &plan};
    const std::uint32_t whole_life = plan.layout.find(attribute::whole_life)->first;
    for (std::span<const Remains::Entry> rest = remains.entries(); !rest.empty();) {
        Block block = workspace.spare();
        block.origin = rest[0].origin;
        for (; block.count < std::min(rest.size(), block_capacity) && rest[block.count].origin == block.origin;
             ++block.count) {
            const Columns row = block.columns.below(block.count);
            copy_rows(remains.row_of(rest[block.count]), 0, row, 0, 1, plan.layout.width());
            // A life that was cut short is the age at death. That age is kept, in a life of the length that was meant.
            const float age = std::max(*row[column::life], 0.0F);
            *row[column::life] = std::max(*row[whole_life], age);
            *row[column::birth_step] = std::bit_cast<float>(member.clock.step);
            *row[column::first_age] =
                age * static_cast<float>(state.plan->effect->step_rate) - member.clock.steps_ahead;
        }
        Surroundings around(state, plan, span, workspace.bodies);
        around.set_origin(block.origin);
        const Part part{&member, &around, 0, static_cast<std::uint32_t>(block.count)};
        const Cohort cohort{job, workspace, block, {&part, 1}};
        cohort.run(plan.look);
        receive(cohort.slice(part), rest.first(block.count));
        rest = rest.subspan(block.count);
    }
}

}  // namespace mote
