#include "editor/model/activity.h"

#include <algorithm>

namespace mote {

bool Activity::work(Context& context, const std::shared_ptr<const Plan>& plan,
                    std::chrono::steady_clock::time_point deadline) {
    if (std::exchange(plan_, plan) != plan) {
        // Unlike a lower density, a lower quality keeps one of each burst.
        instance_.emplace(context, plan).inputs().quality = std::min(1.0, 3000 / std::max(plan->cost.particles, 1.0));
        played_ = 0;
        spawned_.assign(plan->all_emitters.size(), 0);
        rows_.assign(plan->all_emitters.size(), Row{});
        if (shown_.size() != rows_.size()) shown_ = rows_;
    }
    if (!instance_) return false;
    const double length = timeline_length(*plan);
    // What one loop sets off may play in the next.
    const std::size_t rounds = plan->effect->loop && plan->lengths.settling > 0 ? 2 : 1;
    while (played_ < rounds * slices) {
        if (std::chrono::steady_clock::now() > deadline) return true;
        if (instance_->warm_up()) continue;
        const double end = length * static_cast<double>(played_ + 1) / slices - 2 * microsecond;
        instance_->advance_to(std::min(end, instance_->time() + 0.1));
        if (instance_->time() >= end) note_slice(*instance_);
    }
    shown_ = rows_;
    instance_.reset();
    return false;
}

void Activity::note_slice(const Instance& instance) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Totals totals = instance.totals(i);
        const bool gave_birth = std::exchange(spawned_[i], totals.spawned) != totals.spawned;
        Level& level = rows_[i][played_ % slices];
        level = std::max(level, gave_birth ? Level::Births : totals.alive > 0 ? Level::Alive : Level::None);
    }
    ++played_;
}

Activity::Row Activity::of(std::span<const std::size_t> emitters) const {
    Row together{};
    for (const std::size_t emitter : emitters) {
        for (std::size_t i = 0; emitter < shown_.size() && i < slices; ++i)
            together[i] = std::max(together[i], shown_[emitter][i]);
    }
    return together;
}

}  // namespace mote
