#include "sim/troops.h"

#include <algorithm>

namespace mote {
namespace {

/// In particles. Smaller troops share out more evenly, and stay in the cache.
constexpr std::size_t full_load = 3000;
constexpr std::size_t large_load = 4 * blocks_in_a_task * block_capacity;

}  // namespace

void Troops::clear() {
    troops_.clear();
    open_.clear();
    large_.clear();
}

void Troops::add_loose(const Instance& instance, std::size_t place) {
    const Plan* plan = &instance.plan();
    if (instance.load() >= large_load)
        return large_.push_back({plan, nullptr, 1, instance.load(), {static_cast<std::uint32_t>(place)}});
    auto open = std::ranges::lower_bound(open_, plan, {}, &Open::plan);
    if (open == open_.end() || open->plan != plan) open = open_.insert(open, {plan, SIZE_MAX});
    if (open->troop == SIZE_MAX) {
        troops_.push_back({plan});
        open->troop = troops_.size() - 1;
    }
    Troop& troop = troops_[open->troop];
    troop.places[static_cast<std::size_t>(std::countr_one(troop.seats))] = static_cast<std::uint32_t>(place);
    troop.seats = troop.seats << 1 | 1;
    troop.load += instance.load();
    if (troop.seats == ~Seats{0} || troop.load >= full_load) open->troop = SIZE_MAX;
}

void prefetch(std::span<const Instance* const> troop, Workspace& workspace) {
    constexpr std::size_t most_at_once = 32;
    constexpr std::size_t before_instance = 64;  // What its owner keeps of it.
    constexpr std::size_t read_often = 320;
    for (const Instance* instance : troop)
        prefetch_items(reinterpret_cast<const char*>(instance) - before_instance, before_instance + read_often);
    const std::vector<EmitterPlan>& emitters = troop[0]->plan().emitters;
    for (const Instance* instance : troop) {
        for (const EmitterState& emitter : instance->state().emitters) prefetch_line(&emitter.pool);
    }
    for (const Instance* instance : troop) {
        for (const EmitterState& emitter : instance->state().emitters) prefetch_line(emitter.pool.blocks().data());
    }
    workspace.runner.ahead = {};
    workspace.wanted_soon.clear();
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        for (const Instance* instance : troop) {
            const std::span<const Block> blocks = instance->state().emitters[i].pool.blocks();
            if (blocks.empty()) continue;
            const ByteRange range = bytes_in(blocks[0], emitters[i].layout.width());
            if (!workspace.wanted_soon.empty() || blocks[0].count > most_at_once) {
                workspace.wanted_soon.push_back(range);
            } else {
                prefetch_items<Fetch::ToReadLater>(range.next, static_cast<std::size_t>(range.end - range.next));
            }
        }
    }
    workspace.runner.ahead.later = workspace.wanted_soon;
}

}  // namespace mote
