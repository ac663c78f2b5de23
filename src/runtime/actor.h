#pragma once

#include <mote.h>

#include "runtime/fleet.h"
#include "runtime/loaded_effect.h"

namespace mote {

/// How the game wants an instance played.
struct Direction {
    mote_instance handle = 0;
    mote_spawn_def def{};
    std::uint64_t serial = 0;  ///< Counts the world's spawns.
    float importance = 1;
    float allowed = 1;  ///< The share of its emission that the world's cap leaves it.
    LoadedEffect* effect = nullptr;
    Convoy* convoy = nullptr;  ///< The one that it is aboard.
    std::uint8_t seat = 0;
    bool culled = false;
    bool handled = false;      ///< By the game, since the last step. It would then soon have to alight again.
    bool turned_away = false;  ///< By its fleet.
};

/// What each frame reads first lies together: the end of the first part, and the start of the second.
struct Actor : Direction {
    Instance instance;

    [[nodiscard]] std::size_t alive() const { return convoy != nullptr ? convoy->alive(seat) : instance.alive(); }
    [[nodiscard]] double time() const { return convoy != nullptr ? convoy->time(seat) : instance.time(); }
    [[nodiscard]] bool finished() const { return convoy == nullptr && instance.finished(); }
};

}  // namespace mote
