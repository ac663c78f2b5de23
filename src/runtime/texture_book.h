#pragma once

#include <mote.h>

#include <list>

#include "asset/frame_grid.h"
#include "draw/draw_plan.h"

namespace mote {

/// Numbers the textures that batches use, and lays each out for a game's own renderer when that first asks.
class TextureBook {
public:
    struct Page {
        FrameGrid grid;
        std::vector<mote_frame> frames{};
    };

    std::uint64_t number(const DrawPlan& draw) { return find(draw).number; }
    const Page& page(const DrawPlan& draw);
    [[nodiscard]] bool has(std::uint64_t number) const;
    /// Forgets those that none of the draws uses.
    void keep_only(std::span<const DrawPlan* const> draws);

private:
    struct Entry {
        std::weak_ptr<const Flipbook> flipbook;
        std::optional<ColorRamp> ramp;
        Grade grade;
        std::pair<bool, bool> sampling;  ///< Nearest, and repeating. Engines keep these with the texture.
        std::uint64_t number;
        std::optional<Page> page{};

        [[nodiscard]] bool serves(const DrawPlan& draw) const;
    };
    Entry& find(const DrawPlan& draw);

    std::list<Entry> entries_;
    std::uint64_t last_number_ = 0;
};

}  // namespace mote
