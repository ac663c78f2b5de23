#pragma once

#include <mote.h>

#include <list>

#include "asset/frame_grid.h"
#include "sim/show/batch.h"

namespace mote {

/// Numbers the textures that batches use, and lays each out for a game's own renderer when that first asks.
class TextureBook {
public:
    struct Page {
        FrameGrid grid;
        std::vector<mote_frame> frames{};
    };

    std::uint64_t number(const Batch& batch) { return find(batch).number; }
    const Page& page(const Batch& batch);
    void forget_unused() {
        entries_.remove_if([](const Entry& entry) { return entry.flipbook.expired(); });
    }

private:
    struct Entry {
        std::weak_ptr<const Flipbook> flipbook;
        std::optional<ColorRamp> ramp;
        std::pair<Filter, bool> sampling;  ///< Engines keep these with the texture.
        std::uint64_t number;
        std::optional<Page> page{};
    };
    Entry& find(const Batch& batch);

    std::list<Entry> entries_;
    std::uint64_t last_number_ = 0;
};

}  // namespace mote
