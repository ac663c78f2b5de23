#pragma once

#include "sim/instance.h"
#include "sim/step/stepper.h"

namespace mote {

/// The span from an instance's last whole step to its time.
Span span_ahead(const Instance& instance);

/// One particle's values for its draw, from the scratch columns of `look` or `pack`.
inline void copy_values(Columns shown, std::size_t row, std::span<glm::vec4> texels) {
    for (std::size_t first = scratch::draw_values; glm::vec4 & texel : texels) {
        texel = {shown.from(first).vector(row), shown[first + 3][row]};
        first += 4;
    }
}

/// One emitter's particles at the instance's own time. Between steps it plays the rest on copies, a block at a time,
/// so the instance never changes.
class Viewer {
public:
    /// `program` is run on each block before that is handed over: the plan's `look` or its `pack`.
    Viewer(const Instance& instance, std::size_t emitter, const Span& span, const Program& program);

    [[nodiscard]] const StepScope& scope() const { return stepper_.scope(); }
    [[nodiscard]] std::span<const Block> blocks() const { return own_.pool.blocks(); }
    /// Complete once the newborns have been shown.
    [[nodiscard]] const Tally& tally() const { return tally_; }

    /// Calls `visit` with each run of `blocks` that has one origin, once it is ready to show them.
    template <class Visit>
    void for_each_run(const Visit& visit) {
        mote::for_each_run(blocks(), [&](std::span<const Block> run) {
            prepare(run[0].origin);
            visit(run);
        });
    }
    /// A block of the present run, as it is now. Safe on several threads.
    [[nodiscard]] Block show(Workspace& workspace, const Block& block) const;

    /// After the blocks: those born since the last whole step.
    template <class Receive>
    void show_newborns(const Receive& receive) {
        stepper_.give_birth(own_.pool.last_origin(), [this, &receive](const Block& block) {
            scope().context.prepare(program_);
            Workspace& workspace = scope().context.workspaces()[0];
            scope().context.run(program_, workspace, block);
            receive(block, workspace.scratch());
        });
    }

    /// Every block, in order of birth, on this thread.
    template <class Receive>
    void show_all(const Receive& receive) {
        Workspace& workspace = scope().context.workspaces()[0];

        for_each_run([&](std::span<const Block> run) {
            for (const Block& stored : run) {
                const Block block = show(workspace, stored);
                receive(block, workspace.scratch());
            }
        });
        show_newborns(receive);
    }

private:
    void prepare(const glm::dvec3& origin);

    Stepper stepper_;
    const EmitterState& own_;
    const Program& program_;
    Tally tally_;
    bool plays_;
};

}  // namespace mote
