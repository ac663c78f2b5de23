#pragma once

#include "sim/step/placement.h"
#include "sim/step/strokes.h"

namespace mote {

/// The memory that `Births` works in.
struct BirthLists {
    std::vector<const Event*> parents;  ///< The events that emit here, in order.
    std::vector<Schedule::Firing> firings;
    std::vector<std::pair<std::size_t, const BirthRequest*>> requested_rows;
};

/// The births that are due in a span: the emitter's own and the game's requests in order of time, then the children of
/// events.
class Births {
public:
    static constexpr double never = std::numeric_limits<double>::max();
    /// Moves `tally` on to the span's end, except for its ids and counts.
    Births(const State& state, const EmitterPlan& plan, const Span& span, const Placement& placement, Tally& tally,
           BirthLists& lists);

    [[nodiscard]] std::uint64_t remaining() const { return remaining_; }

    /// Of the next birth. There must be one.
    [[nodiscard]] double next_time() const;
    /// Drops the next birth, and with it any of the same source that are due before `time`.
    void drop_before(double time);

    /// Adds the next births' ids and times to `block`, and to `scratch` what the birth program needs. If it
    /// `may_stop`, it does so at a birth that is far from the placement's origin, and returns a better one.
    std::optional<glm::dvec3> take(Block& block, Columns scratch_columns, std::size_t count, bool may_stop);
    /// After the birth program: gives the block's particles what their requests say.
    void follow_requests(const Block& block);

private:
    /// Births numbered `next` up to `end`, and when the first of them is due.
    struct Stream {
        double next = 0;
        double end = 0;
        double time = 0;
    };
    struct Start {
        Affine place;
        glm::vec3 velocity{0}, tint{1}, normal{0};
        glm::vec2 scale{1};
    };

    /// What multiplies the emission, with a parameter if `index` names one.
    [[nodiscard]] double parameter(int index) const;
    /// What multiplies steady emission.
    [[nodiscard]] double rate_scale() const { return parameter(plan_.rate_parameter) * quality(); }
    [[nodiscard]] double quality() const { return plan_.emitter->emission.ignores_quality ? 1 : state_.inputs.quality; }
    [[nodiscard]] double births_by(double time) const {
        return plan_.schedule.births_by(std::min(time, state_.emits_until));
    }
    void find_by_rate();
    void find_by_distance();
    void time_next_by_rate();
    void time_next_by_distance();
    /// The first request that is due here, from `from` on, or else null.
    [[nodiscard]] const BirthRequest* find_request(const BirthRequest* from) const;
    [[nodiscard]] double time_of_request() const {
        return request_ != nullptr ? std::clamp(request_->time, span_.from, span_.to) : never;
    }
    [[nodiscard]] double time_of_burst() const { return firings_.empty() ? never : firings_[0].time; }
    [[nodiscard]] bool request_is_next() const;
    void pass_requested(Integer count);
    double take_own();
    [[nodiscard]] Start own_start(double time) const;
    [[nodiscard]] Start requested_start(const BirthRequest& request) const;
    [[nodiscard]] Start child_start(const Event& parent) const;
    [[nodiscard]] const EventRule& rule_of(const Event& event) const;
    void write(const Start& start, Columns out, std::size_t first_row, std::size_t end_row) const;

    const State& state_;
    const EmitterPlan& plan_;
    const Span& span_;
    const Placement& placement_;
    Tally& tally_;
    std::span<Schedule::Firing> firings_;
    std::span<const Event* const> parents_;
    std::vector<std::pair<std::size_t, const BirthRequest*>>& requested_rows_;
    const BirthRequest* request_ = nullptr;
    Integer requested_taken_ = 0;
    Integer children_taken_ = 0;
    std::optional<Strokes> strokes_;  ///< Only for a ribbon or a sheet.
    Stream by_rate_, by_distance_;
    double travel_before_ = 0;
    std::uint64_t own_remaining_ = 0;
    std::uint64_t remaining_ = 0;
};

}  // namespace mote
