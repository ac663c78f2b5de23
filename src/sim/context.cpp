#include "sim/context.h"

#include <cstring>
#include <utility>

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

void Context::bind(const std::shared_ptr<const Plan>& plan, const Uniforms& uniforms, const float* parameters) {
    uniforms_ = &uniforms;
    parameters_ = parameters;
    if (!bound_.owner_before(plan) && !plan.owner_before(bound_)) return;
    for (Workspace& workspace : workspaces_) {
        for (const EmitterPlan& emitter : plan->emitters) {
            workspace.registers.reserve(emitter.registers * register_stride);
            workspace.spare_block.reserve(emitter.layout.width() * register_stride);
        }
    }
    const std::size_t shared_vectors = plan->emitters.back().shared_vectors;
    memory_.banks[static_cast<std::size_t>(Bank::Shared)] = shared_.reserve(shared_vectors * widest_vector);
    prepared_.assign(shared_vectors, 0);
    bound_ = plan;
}

void Context::prepare(const Program& program) {
    if (program.shared_begin == program.shared_end) return;
    const bool fresh = std::exchange(prepared_[program.shared_begin], 1) == 0;
    bool changed = fresh;
    for (const auto& [word, shared_place] : program.inputs) {
        const void* block = word.block == uniform_block ? static_cast<const void*>(uniforms_) : parameters_;
        const char* source = static_cast<const char*>(block) + word.index * sizeof(float);
        float* place = shared_.data() + shared_place * widest_vector;
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): some of them are integers' bits.
        if (!fresh && std::memcmp(place, source, sizeof(float)) == 0) continue;
        for (std::size_t lane = 0; lane < widest_vector; ++lane) std::memcpy(place + lane, source, sizeof(float));
        changed = true;
    }
    if (!changed || program.setup.empty()) return;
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
    memory.ahead = &workspace.ahead;
    memory.strides[static_cast<std::size_t>(Bank::Column)] = block.columns.stride;
    kernels.run(program.body, program, memory, block.count);
}

}  // namespace mote
