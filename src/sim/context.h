#pragma once

#include <atomic>

#include "graph/float_mode.h"
#include "sim/birth_request.h"
#include "sim/event.h"
#include "sim/plan.h"
#include "sim/pool.h"
#include "sim/trace.h"

namespace mote {

/// How work is spread. The host keeps its threads.
struct Threads {
    int count = 1;
    /// Must call `job` with each number from 0 to `count` - 1, at once or in any order, and return when all are done.
    std::function<void(int count, const std::function<void(int)>& job)> run{};
};

/// Floats that start on a cache line and only ever grow.
class AlignedFloats {
public:
    /// Growing loses the content.
    float* reserve(std::size_t count);
    [[nodiscard]] float* data() { return lines_.empty() ? nullptr : lines_[0].floats.data(); }

private:
    struct alignas(64) Line {
        std::array<float, widest_vector> floats;
    };
    std::vector<Line> lines_;
};

/// One thread's working memory.
struct Workspace {
    AlignedFloats registers, scratch_memory, spare_block;
    Ahead ahead;
    std::vector<Event> events;
    std::vector<PlacedBody> bodies;
    std::vector<double> deaths;           ///< Their times, while an emitter is near its cap.
    std::vector<std::size_t> event_rows;  ///< For the events of the block in hand.

    [[nodiscard]] Columns scratch() { return {scratch_memory.data(), register_stride}; }
    /// An empty block that belongs to no pool.
    [[nodiscard]] Block spare() { return {{spare_block.data(), register_stride}}; }
};

/// What instances share: memory, kernels and threads. It must outlive them, and only one may be in use at a time.
class Context {
public:
    explicit Context(Threads threads = {}, const Kernels& chosen = *available_kernels().front(),
                     const Allocator& allocator = {});

    const Kernels& kernels;
    BlockStore store;
    Trace trace;  ///< Empty unless the game has a world of its own to collide with.

    /// Makes room for the plan's programs. They then read these uniforms and parameters.
    void bind(const std::shared_ptr<const Plan>& plan, const Uniforms& uniforms, const float* parameters);
    /// Works out what is the same for every particle. Call it after `bind`, and before `run`.
    void prepare(const Program& program);
    void run(const Program& program, Workspace& workspace, const Block& block) const;

    /// Calls `task(index, workspace)` for each index below `count`, on the host's threads if there are several.
    template <class Task>
    void spread(std::size_t count, const Task& task) {
        if (count <= 1 || workspaces_.size() == 1) {
            for (std::size_t i = 0; i < count; ++i) task(i, workspaces_[0]);
            return;
        }
        std::atomic<std::size_t> next = 0;
        const auto job = [&](int worker) {
            const DefaultFloatMode mode;
            for (std::size_t i = next++; i < count; i = next++) task(i, workspaces_[static_cast<std::size_t>(worker)]);
        };
        threads_.run(static_cast<int>(std::min(count, workspaces_.size())), std::cref(job));
    }

    [[nodiscard]] std::span<Workspace> workspaces() { return workspaces_; }

    /// Lists that are reused from step to step, so that a steady frame allocates nothing.
    std::vector<Schedule::Firing> firings;
    std::vector<const Event*> parents;
    std::vector<std::pair<std::size_t, const BirthRequest*>> requested_rows;
    std::vector<PlacedBody> bodies, bodies_from_base;

private:
    Threads threads_;
    std::vector<Workspace> workspaces_;
    AlignedFloats shared_;
    Memory memory_;
    const Uniforms* uniforms_ = nullptr;
    const float* parameters_ = nullptr;
    /// What the shared bank holds. Instances of one effect mostly need the same, which is then not worked out again.
    std::weak_ptr<const Plan> bound_;
    std::vector<std::uint8_t> prepared_;  ///< By each program's first place in the bank.
};

/// Enough work to be worth a thread.
inline constexpr std::size_t blocks_in_a_task = 32;

inline std::size_t task_count(std::size_t blocks) {
    return (blocks + blocks_in_a_task - 1) / blocks_in_a_task;
}

template <class Item>
std::span<Item> blocks_of_task(std::span<Item> blocks, std::size_t task) {
    return blocks.subspan(task * blocks_in_a_task, std::min(blocks_in_a_task, blocks.size() - task * blocks_in_a_task));
}

}  // namespace mote
