#pragma once

#include <atomic>

#include "graph/float_mode.h"
#include "sim/trace.h"
#include "sim/workspace.h"

namespace mote {

/// How work is spread. The host keeps its threads.
struct Threads {
    int count = 1;
    /// Must call `job` with each number from 0 to `count` - 1, at once or in any order, and return when all are done.
    std::function<void(int count, const std::function<void(int)>& job)> run{};
};

/// What instances share: memory, kernels and threads. It must outlive them, and is for one caller at a time.
class Context {
public:
    explicit Context(Threads threads = {}, const Kernels& chosen = *available_kernels().front(),
                     const Allocator& allocator = {});

    const Kernels& kernels;
    BlockStore store;
    Trace trace;  ///< Empty unless the game has a world of its own to collide with.

    /// Calls `task(index, workspace)` for each index below `count`, on the host's threads if there are several. Within
    /// a task, it stays on that task's thread. `own` is the caller's workspace. Returns the others that may have been
    /// used.
    template <class Task>
    std::span<Workspace> spread(Workspace& own, std::size_t count, const Task& task) {
        if (count <= 1 || workspaces_.size() == 1 || spreading_) {
            for (std::size_t i = 0; i < count; ++i) task(i, own);
            return {};
        }
        // Each thread starts on a share of its own, whose memory is likely still in its cache, and then helps the
        // others.
        const std::size_t workers = std::min(count, workspaces_.size());
        const auto start = [&](std::size_t share) { return share * count / workers; };
        for (std::size_t share = 0; share < workers; ++share) cursors_[share].next = start(share);
        const auto job = [&](int number) {
            const DefaultFloatMode mode;
            const auto worker = static_cast<std::size_t>(number);
            for (std::size_t turn = 0; turn < workers; ++turn) {
                const std::size_t share = (worker + turn) % workers;
                std::atomic<std::size_t>& next = cursors_[share].next;
                for (std::size_t i = next++; i < start(share + 1); i = next++) task(i, workspaces_[worker]);
            }
        };
        run_on_threads(workers, std::cref(job));
        return workspaces().subspan(1);
    }

    [[nodiscard]] std::span<Workspace> workspaces() { return workspaces_; }
    /// That of the caller's thread.
    [[nodiscard]] Workspace& workspace() { return workspaces_[0]; }

    /// Before a `spread` from `own`: clears the events and deaths that the others hold from troops of their own.
    void forget_others_news(const Workspace& own);
    /// Frees the memory that is only kept for later.
    void trim();

private:
    void run_on_threads(std::size_t count, const std::function<void(int)>& job);
    [[nodiscard]] std::vector<Workspace> new_workspaces() const;

    struct alignas(64) Cursor {
        std::atomic<std::size_t> next = 0;
    };

    Threads threads_;
    std::vector<Workspace> workspaces_;
    std::vector<Cursor> cursors_;
    bool spreading_ = false;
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
