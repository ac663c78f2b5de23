#include "runtime/fleet.h"

#include <algorithm>

namespace mote {

Convoy* Fleet::convoy_for(const Instance& instance) {
    constexpr std::size_t most_open = 4;
    std::erase_if(open_, [](const Convoy* convoy) { return convoy->is_full(); });
    for (Convoy* convoy : open_) {
        if (convoy->suits(instance)) return convoy;
    }
    if (open_.size() == most_open) return nullptr;
    open_.reserve(most_open);
    if (spare_.empty()) {
        spare_.reserve(all_.size() + 1);  // So that laying up never allocates.
        spare_.push_back(all_.emplace_back(std::make_unique<Convoy>(instance)).get());
    }
    spare_.back()->refit(instance);
    open_.push_back(spare_.back());
    spare_.pop_back();
    return open_.back();
}

void Fleet::lay_up(Convoy& convoy) {
    std::erase(open_, &convoy);
    spare_.push_back(&convoy);
}

}  // namespace mote
