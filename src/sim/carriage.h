#pragma once

#include "sim/pose.h"
#include "sim/schedule.h"

namespace mote {

/// Where the groups around an emitter or a nested effect put it. It points into the effect.
class Carriage {
public:
    Carriage() = default;
    Carriage(const Effect& effect, std::string_view group);

    /// The innermost first.
    [[nodiscard]] std::span<const Group* const> groups() const { return groups_; }
    [[nodiscard]] bool travels() const { return travels_; }
    /// Paths follow the effect's loops, whatever an emitter's own.
    [[nodiscard]] const Schedule& loops() const { return loops_; }
    [[nodiscard]] Affine at(double time_in_loop) const { return travels_ ? work_out(time_in_loop) : at_start_; }

private:
    [[nodiscard]] Affine work_out(double time_in_loop) const;

    std::vector<const Group*> groups_{};
    bool travels_ = false;
    Affine at_start_{};
    Schedule loops_{};
};

}  // namespace mote
