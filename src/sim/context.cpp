#include "sim/context.h"

namespace mote {

float* AlignedFloats::reserve(std::size_t count) {
    if (count > lines_.size() * widest_vector) lines_.assign(count / widest_vector + 1, Line{});
    return data();
}

Context::Context(Threads threads, const Kernels& chosen, const Allocator& allocator)
    : kernels(chosen),
      store(allocator),
      threads_(std::move(threads)),
      workspaces_(static_cast<std::size_t>(threads_.run ? std::max(threads_.count, 1) : 1)) {
    for (Workspace& workspace : workspaces_) workspace.scratch_memory.reserve(scratch::count * register_stride);
}

void Context::bind(const EmitterPlan& plan, const Uniforms& uniforms, const float* parameters) {
    for (Workspace& workspace : workspaces_) {
        workspace.registers.reserve(plan.registers * register_stride);
        workspace.spare_block.reserve(plan.layout.width() * register_stride);
    }
    memory_.banks[static_cast<std::size_t>(Bank::Shared)] = shared_.reserve(plan.shared_vectors * widest_vector);
    memory_.uniforms = &uniforms;
    memory_.parameters = parameters;
}

void Context::prepare(const Program& program) {
    Memory memory = memory_;
    memory.banks[static_cast<std::size_t>(Bank::Constant)] =
        const_cast<float*>(program.constants.data());  // Only read.
    kernels.run(program.setup, program, memory, 1);
}

void Context::run(const Program& program, Workspace& workspace, const Block& block) const {
    Memory memory = memory_;
    memory.banks[static_cast<std::size_t>(Bank::Constant)] =
        const_cast<float*>(program.constants.data());  // Only read.
    memory.banks[static_cast<std::size_t>(Bank::Register)] = workspace.registers.data();
    memory.banks[static_cast<std::size_t>(Bank::Scratch)] = workspace.scratch_memory.data();
    memory.banks[static_cast<std::size_t>(Bank::Column)] = block.columns.data;
    memory.strides[static_cast<std::size_t>(Bank::Column)] = block.columns.stride;
    kernels.run(program.body, program, memory, block.count);
}

}  // namespace mote
