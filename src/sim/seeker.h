#pragma once

#include <chrono>

#include "sim/instance.h"

namespace mote {

/// An instance that can be taken to any time, backward too. It keeps checkpoints as it goes, and plays on from the
/// nearest, so what it shows is exactly what playing from the start would.
class Seeker {
public:
    using Clock = std::chrono::steady_clock;
    using Motion = std::function<Pose(double time)>;

    static constexpr std::size_t default_budget = std::size_t{256} << 20;

    /// Checkpoints are spaced so that `length` seconds of them fit in `budget` bytes.
    Seeker(Context& context, std::shared_ptr<const Plan> plan, double length, Motion motion = {},
           std::size_t budget = default_budget);

    /// False if the deadline came first. The next call goes on from there.
    bool seek(double time, Clock::time_point deadline = Clock::time_point::max());
    /// Makes checkpoints up to `time` without disturbing the instance. False if the deadline came first.
    bool prepare(double time, Clock::time_point deadline = Clock::time_point::max());

    [[nodiscard]] const Instance& instance() const { return instance_; }
    [[nodiscard]] std::size_t checkpoint_bytes() const { return bytes_; }

private:
    /// Gives `instance` the last checkpoint up to `time`, unless it is nearer already.
    void rewind(Instance& instance, double time) const;
    bool play(Instance& instance, double time, Clock::time_point deadline);
    void remember(const Instance& instance);

    Instance instance_;
    std::optional<Instance> scout_;
    double length_;
    Motion motion_;
    std::size_t budget_;
    std::map<double, Instance> checkpoints_;  ///< By time.
    std::size_t bytes_ = 0;
};

}  // namespace mote
