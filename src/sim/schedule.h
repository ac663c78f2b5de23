#pragma once

#include "effect/effect.h"

namespace mote {

/// What is due within this long of a time has happened by then.
inline constexpr double microsecond = 1e-6;

/// When an emitter's births are due, in closed form: nothing is summed step by step, so nothing drifts.
class Schedule {
public:
    Schedule() = default;
    Schedule(const Effect& effect, const Emission& emission);

    [[nodiscard]] double period() const { return period_; }
    /// When the last loop ends. Infinite if there is no last.
    [[nodiscard]] double end() const { return end_; }
    /// False only if surely none is due between those times, give or take a few microseconds.
    [[nodiscard]] bool may_give_birth(double from, double to) const;
    /// No birth is due before this.
    [[nodiscard]] double first_birth() const;
    /// No birth is due after this, in an effect that does not loop.
    [[nodiscard]] double last_birth() const;
    /// When the loop that holds `time` began. The last loop never ends.
    [[nodiscard]] double loop_start(double time) const;

    /// The integral of the rate from 0 to `time`.
    [[nodiscard]] double births_by(double time) const;
    /// The last time from `from` to `to` at which that integral is at most `births`.
    [[nodiscard]] double time_of_birth(double births, double from, double to) const;
    /// For how much of 0 to `time` steady emission has been on.
    [[nodiscard]] double open_time(double time) const;
    /// The inverse of `open_time`.
    [[nodiscard]] double time_when_open_for(double seconds) const;

    struct Firing {
        double time;
        Integer count;
        std::size_t place;  ///< Keeps those of one time in the order of their bursts.
    };
    /// The bursts after `from` and up to `to`, in order.
    void find_bursts(double from, double to, std::vector<Firing>& firings) const;

private:
    [[nodiscard]] double births_in_window(double open) const;

    Track rate_{};
    bool steady_ = false;
    std::vector<Burst> bursts_{};
    double period_ = 1;
    double end_ = 0;
    double start_ = 0;
    double window_ = 0;
};

}  // namespace mote
