#include <bit>

#include "sim/instance.h"

namespace mote {

std::uint64_t Instance::hash() const {
    std::uint64_t hash = 0;
    const auto add = [&hash](std::uint64_t word) {
        hash = (hash + word + 1) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    };
    add(static_cast<std::uint64_t>(state_.steps));
    add(static_cast<std::uint64_t>(state_.inputs.seed));
    for (std::size_t i = 0; i < state_.emitters.size(); ++i) {
        const EmitterState& emitter = state_.emitters[i];
        for (const std::uint64_t word : {static_cast<std::uint64_t>(plan().emitters[i].seed), emitter.tally.spawned,
                                         emitter.tally.dropped, std::uint64_t{emitter.pool.size()}})
            add(word);
        for (const Block& block : emitter.pool.blocks()) {
            for (int axis = 0; axis < 3 && block.origin != glm::dvec3(0); ++axis)
                add(std::bit_cast<std::uint64_t>(block.origin[axis] + 0.0));
        }
        const Attribute* only_drawn = plan().emitters[i].layout.find(attribute::stroke);
        for (std::size_t c = 0; c < emitter.pool.column_count(); ++c) {
            if (only_drawn != nullptr && c == only_drawn->first) continue;
            const bool integer = c == column::id || c == column::birth_step;
            for (const Block& block : emitter.pool.blocks()) {
                for (const float value : std::span(block.columns[c], block.count)) {
                    // Processors differ in the sign of a NaN, and nothing depends on that of a zero.
                    const auto bits = std::bit_cast<std::uint32_t>(value);
                    const std::uint32_t magnitude = bits & 0x7fffffff;
                    add(integer || (magnitude != 0 && magnitude <= 0x7f800000) ? bits : std::min(magnitude, 1U));
                }
            }
        }
    }
    for (const Event& event : state_.delayed) add(std::bit_cast<std::uint64_t>(event.time));
    for_each_playing([&add](const Instance& playing) { add(playing.hash()); });
    return hash;
}

}  // namespace mote
