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

}  // namespace mote
