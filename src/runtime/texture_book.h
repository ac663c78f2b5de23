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
    void forget_unused() {
        entries_.remove_if([](const Entry& entry) { return entry.flipbook.expired(); });
    }

private:
    struct Entry {
        std::weak_ptr<const Flipbook> flipbook;
        std::optional<ColorRamp> ramp;
        std::pair<bool, bool> sampling;  ///< Nearest, and repeating. Engines keep these with the texture.
        std::uint64_t number;
        std::optional<Page> page{};
    };
    Entry& find(const DrawPlan& draw);

    std::list<Entry> entries_;
    std::uint64_t last_number_ = 0;
};

}  // namespace mote
