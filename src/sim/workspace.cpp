#include "sim/workspace.h"

#include "sim/step/seating.h"

namespace mote {

Workspace::Workspace(const Kernels& kernels, std::size_t number)
    : index(number), runner(kernels), seating(std::make_unique<Seating>()) {}
Workspace::Workspace(Workspace&&) noexcept = default;
Workspace::~Workspace() = default;

void Workspace::bind(const std::shared_ptr<const Plan>& plan) {
    if (!bound.owner_before(plan) && !plan.owner_before(bound)) return;
    bound.reset();
    runner.bind(*plan);
    for (const EmitterPlan& emitter : plan->emitters) {
        spare_block.reserve(emitter.layout.width() * register_stride);
        gathered_block.reserve(emitter.layout.width() * register_stride);
    }
    bound = plan;
}

}  // namespace mote
