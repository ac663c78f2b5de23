#pragma once

#include "sim/convoy.h"
#include "sim/show/piece.h"
#include "sim/show/viewer.h"

namespace mote {

/// Writes a troop's particles as sprite instances.
class Packer final : public Viewer {
public:
    /// `shares` is working memory.
    Packer(Context& context, Workspace& workspace, Streams& streams, std::vector<Stretch>& shares)
        : Viewer(context, workspace), streams_(streams), shares_(shares) {}

    /// Fills in the stretches of one empty piece for each member.
    void pack(std::size_t emitter, std::span<Piece* const> pieces);
    /// Likewise for some seats of a convoy, which has looked ahead.
    void pack(std::size_t emitter, std::span<Piece* const> pieces, const Convoy& convoy, Seats seats,
              Seats between_steps);

private:
    [[nodiscard]] bool needs_copy(const Member& member) const override {
        return !job_.plan->pack_ahead && job_.moves_on(member.span);
    }
    void play_pools(const Cohort& cohort) override;
    void play_run(Part part, std::span<const Block> blocks) override;
    void receive_newborns(const Cohort& cohort) override;

    /// Runs what fills the scratch columns. Returns who is alive, or null if all are.
    static const float* bring_to_time(const Cohort& cohort);
    /// Returns how many it wrote.
    static std::size_t write(const Cohort& cohort, const float* alive, const Items& items);
    void append(const Cohort& cohort, const float* alive, std::size_t stretch);
    void add_to_piece(std::size_t member, std::size_t stretch, const Stretch& added, std::size_t alive);

    Streams& streams_;
    std::vector<Stretch>& shares_;
    std::span<Piece* const> pieces_;
};

}  // namespace mote
