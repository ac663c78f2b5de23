#pragma once

#include "sim/instance.h"
#include "sim/step/stepper.h"

namespace mote {

/// One particle's values for its draw, from the scratch columns of `look` or `pack`.
inline void copy_values(Columns shown, std::size_t row, std::span<glm::vec4> texels) {
    for (std::size_t first = scratch::draw_values; glm::vec4 & texel : texels) {
        texel = {shown.from(first).vector(row), shown[first + 3][row]};
        first += 4;
    }
}

/// How the effect and the emitter's path are turned at the instance's time.
glm::mat3 turn_ahead(const State& state, const EmitterPlan& plan);

/// Shows particles at their instances' own times. Between steps it plays the rest on copies, so no instance changes.
class Viewer : public Stepper {
public:
    void enlist(const Instance& instance) {
        Stepper::enlist(instance.state(), span_ahead(instance.state(), *instance.plan().effect));
    }

protected:
    using Stepper::Stepper;
    ~Viewer() = default;

    Tally& tally_for_births(const Member& member) override;
    /// A copy of a pool's block, in the workspace's spare one.
    Block copy_of(const Block& stored, Workspace& workspace) const;
};

/// Calls `receive` with each block of an emitter's living particles, in order of birth, after the plan's `look` has run
/// on it. The slices' scopes last until the workspace is next used. Returns the tally as it now stands.
Tally look_through(const Instance& instance, std::size_t emitter, Workspace& workspace,
                   const std::function<void(const Slice&, const Tally&)>& receive);

/// Likewise for dead particles, each of which looks as it did when it died. Call it after `look_through`.
void look_at_remains(const Instance& instance, std::size_t emitter, const Remains& remains, Workspace& workspace,
                     const std::function<void(const Slice&, std::span<const Remains::Entry>)>& receive);

}  // namespace mote
