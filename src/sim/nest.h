#pragma once

#include "sim/carrier.h"
#include "sim/instance.h"
#include "sim/step/span.h"

namespace mote {

/// One playing of a nested effect. Its times are its parent's, which include that one's prewarm.
struct NestedPlaying {
    Instance instance;
    double start = 0;
    double size = 1;                   ///< What its event multiplies its scale by.
    std::optional<Carrier> carrier{};  ///< Only if an event started it.
    std::uint32_t jumps = 0;           ///< Changes whenever its place leaps.
};

/// All the playings of one nested effect in one instance. Each is an instance with a clock of its own, which the nest
/// moves on to its parent's time after each of the parent's steps, and again at the end of each frame.
class Nest {
public:
    /// The parent has just played a span, and its poses are still those at that span's start. With no workspace,
    /// the playings only take their places.
    void play(Instance& parent, std::size_t slot, const Span& span, Workspace* workspace);
    /// Forgets all, and keeps its memory.
    void reset();
    /// Gives the playings what a game has set on the parent.
    void hand_down(const Instance& parent, std::size_t slot);
    /// Goes on as `slot` of a parent with another plan.
    void carry_over(const Plan& before, const Plan& after, std::size_t slot);
    /// Nothing is alive, and by itself the nest will start nothing more.
    [[nodiscard]] bool finished(const Instance& parent, std::size_t slot) const;

    /// Oldest first.
    [[nodiscard]] std::span<NestedPlaying> playings() { return std::span(playings_).first(live_); }
    [[nodiscard]] std::span<const NestedPlaying> playings() const { return std::span(playings_).first(live_); }
    /// Of the playings that have ended, for one of the nested plan's `all_emitters`.
    [[nodiscard]] Totals retired(std::size_t emitter) const {
        return emitter < retired_.size() ? retired_[emitter] : Totals{};
    }
    void trim();

private:
    class Turn;

    std::vector<NestedPlaying> playings_;  ///< Those past `live_` are kept for their memory.
    std::size_t live_ = 0;
    std::int64_t loops_ = 0;  ///< The parent's loops for which it has been started, or passed over.
    std::vector<Totals> retired_;
};

}  // namespace mote
