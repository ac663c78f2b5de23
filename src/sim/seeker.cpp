#include "sim/seeker.h"

namespace mote {
namespace {

constexpr std::int64_t closest_checkpoints = 12;  ///< In steps.
constexpr std::size_t most_checkpoints = 1024;

}  // namespace

Seeker::Seeker(Context& context, std::shared_ptr<const Plan> plan, double length, Motion motion, std::size_t budget)
    : instance_(context, std::move(plan)), length_(length), motion_(std::move(motion)), budget_(budget) {
    if (motion_) instance_.teleport(motion_(0));
}

void Seeker::rewind(Instance& instance, double time) const {
    auto checkpoint = checkpoints_.upper_bound(time);
    if (checkpoint != checkpoints_.begin() &&
        (instance.time() > time || std::prev(checkpoint)->first > instance.time())) {
        instance = (--checkpoint)->second;
    } else if (instance.time() > time) {
        instance.reset();
        if (motion_) instance.teleport(motion_(0));
    }
}

bool Seeker::play(Instance& instance, double time, Clock::time_point deadline) {
    while (instance.warm_up()) {
        if (Clock::now() > deadline) return false;
    }
    if (instance.time() == 0) remember(instance);
    const Effect& effect = *instance.plan().effect;
    for (;;) {
        const double next_step = static_cast<double>(instance.state().steps + 1) / effect.step_rate - effect.prewarm;
        const double until = std::min(next_step, time);
        if (motion_) instance.move_to(motion_(until));
        instance.advance_to(until);
        if (until == next_step && instance.state().steps % closest_checkpoints == 0) remember(instance);
        if (until == time) return true;
        if (Clock::now() > deadline) return false;
    }
}

void Seeker::remember(const Instance& instance) {
    const double time = instance.time();
    const std::size_t size = instance.bytes();
    const double spacing =
        length_ * std::max(static_cast<double>(size) / static_cast<double>(budget_), 1.0 / most_checkpoints);
    const auto near = checkpoints_.lower_bound(time - spacing);
    if (size > budget_ || (near != checkpoints_.end() && near->first <= time)) return;
    while (bytes_ + size > budget_ || checkpoints_.size() >= most_checkpoints) {
        const auto last = std::prev(checkpoints_.end());
        const auto farthest = last->first - time > time - checkpoints_.begin()->first ? last : checkpoints_.begin();
        bytes_ -= farthest->second.bytes();
        checkpoints_.erase(farthest);
    }
    bytes_ += checkpoints_.emplace(time, instance).first->second.bytes();
}

bool Seeker::seek(double time, Clock::time_point deadline) {
    rewind(instance_, time);
    return play(instance_, time, deadline);
}

bool Seeker::prepare(double time, Clock::time_point deadline) {
    if (!scout_) scout_ = instance_;
    rewind(*scout_, time);
    if (!play(*scout_, time, deadline)) return false;
    scout_.reset();
    return true;
}

}  // namespace mote
