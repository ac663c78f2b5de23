#pragma once

// Mote's side of scripts/bench. Each workload returns a figure, and docs/performance.md says what it is.
#include <algorithm>
#include <chrono>

#include "sim/show/scene.h"

namespace mote {

/// The median time of a call in nanoseconds, over about half a second.
template <class Work>
double median_time(const Work& work) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    for (const auto end = Clock::now() + std::chrono::milliseconds(500); times.size() < 15 || Clock::now() < end;) {
        const auto start = Clock::now();
        work();
        times.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// A preset by its path in the project, without its ending.
Effect workload(const std::string& name);
std::shared_ptr<const Plan> plan_workload(const Effect& effect, const std::shared_ptr<const Mesh>& collider = nullptr);

// Nanoseconds for one particle.
double sorting(bool by_mote);

// Milliseconds for a frame.
double fountain_frame();
double smoke_frame(bool outlines);

}  // namespace mote
