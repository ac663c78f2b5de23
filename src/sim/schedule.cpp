#include "sim/schedule.h"
#include "effect/sorting.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace mote {

Schedule::Schedule(const Effect& effect, const Emission& emission)
    : rate_(emission.rate),
      steady_(emission.rate.highest().x > 0 || emission.per_meter > 0),
      bursts_(emission.bursts),
      period_(emission.period.value_or(effect.duration)),
      end_(effect.loop ? std::numeric_limits<double>::infinity() : effect.duration),
      start_(emission.start),
      window_(std::max(std::min(emission.duration.value_or(period_), period_ - start_), 0.0)) {}

bool Schedule::may_give_birth(double from, double to) const {
    constexpr double margin = 4 * microsecond;
    const double begins = std::floor(std::max(from - margin, 0.0) / period_) * period_;
    if (steady_ || to + margin >= begins + period_) return true;
    return std::ranges::any_of(bursts_, [&](const Burst& burst) {
        const double cycle = std::max(std::ceil((from - margin - begins - burst.time) / burst.interval), 0.0);
        return (burst.cycles == 0 || cycle < static_cast<double>(burst.cycles)) &&
               begins + burst.time + cycle * burst.interval <= to + margin;
    });
}

double Schedule::first_birth() const {
    double first = steady_ ? 0 : std::numeric_limits<double>::infinity();
    for (const Burst& burst : bursts_) first = std::min(first, burst.time);
    return first;
}

double Schedule::last_birth() const {
    double last = steady_ && window_ > 0 ? start_ + window_ : 0;
    for (const Burst& burst : bursts_) {
        const double final_cycle = burst.time + static_cast<double>(burst.cycles - 1) * burst.interval;
        if (burst.time < period_) last = std::max(last, burst.cycles == 0 ? period_ : std::min(final_cycle, period_));
    }
    return period_ < end_ && std::isfinite(end_) ? end_ : std::min(last, end_);
}

double Schedule::loop_start(double time) const {
    return std::floor(std::max(std::min(time, end_ - microsecond), 0.0) / period_) * period_;
}

double Schedule::births_in_window(double open) const {
    if (rate_.keys.size() == 1) return rate_.keys[0].value.min.x * open;
    return (rate_.integral((start_ + open) / period_) - rate_.integral(start_ / period_)) * period_;
}

double Schedule::births_by(double time) const {
    time = std::clamp(time, 0.0, end_);
    const double loops = std::floor(time / period_);
    return loops * births_in_window(window_) +
           births_in_window(std::clamp(time - loops * period_ - start_, 0.0, window_));
}

double Schedule::open_time(double time) const {
    time = std::clamp(time, 0.0, end_);
    const double loops = std::floor(time / period_);
    return loops * window_ + std::clamp(time - loops * period_ - start_, 0.0, window_);
}

double Schedule::time_when_open_for(double seconds) const {
    // A window excludes its end, so what falls there, give or take rounding, belongs to the next.
    const double loops = std::floor(seconds * (1 + 1e-12) / window_);
    return loops * period_ + start_ + std::max(seconds - loops * window_, 0.0);
}

double Schedule::time_of_birth(double births, double from, double to) const {
    if (rate_.keys.size() == 1) return std::clamp(time_when_open_for(births / rate_.keys[0].value.min.x), from, to);
    double short_by = births - births_by(from);
    double over_by = births_by(to) - births;
    // Mostly by secants, since the rate changes little in a step; halving gets across stretches with no emission.
    for (int round = 0; round < 100 && to - from > 1e-9 && short_by >= 0 && over_by > 0; ++round) {
        const double time =
            from + (to - from) * (round % 4 == 3 || short_by == 0 ? 0.5 : short_by / (short_by + over_by));
        const double error = births_by(time) - births;
        if (short_by > 0 && std::abs(error) < 1e-8) return time;
        (error > 0 ? to : from) = time;
        (error > 0 ? over_by : short_by) = std::abs(error);
    }
    return over_by > 0 ? from : to;
}

void Schedule::find_bursts(double from, double to, std::vector<Firing>& firings) const {
    firings.clear();
    if (bursts_.empty() || from >= end_) return;
    const auto first_loop = static_cast<Integer>(std::max(from - microsecond, 0.0) / period_);
    for (Integer loop = first_loop; static_cast<double>(loop) * period_ <= std::min(to, end_); ++loop) {
        const double begins = static_cast<double>(loop) * period_;
        for (const Burst& burst : bursts_) {
            auto cycle = static_cast<Integer>(std::max((from - begins - burst.time) / burst.interval, 0.0));
            for (; burst.cycles == 0 || cycle < burst.cycles; ++cycle) {
                const double within = burst.time + static_cast<double>(cycle) * burst.interval;
                const double time = begins + within;
                if (time > to || within > period_ - 1e-9 || time > end_ - 1e-9) break;
                if (time > from) firings.push_back({time, burst.count, firings.size()});
            }
        }
    }
    sort_in_any_way(firings, {}, [](const Firing& firing) { return std::pair(firing.time, firing.place); });
}

}  // namespace mote
