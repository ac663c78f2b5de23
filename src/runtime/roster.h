#pragma once

#include "runtime/actor.h"
#include "sim/troops.h"

namespace mote {

/// A world's instances, oldest first, and which of them are aboard convoys.
class Roster {
public:
    /// It repeats enough of its actor that a frame need not read one that is aboard.
    struct Entry {
        Actor* actor = nullptr;  ///< Null once it has gone.
        Convoy* convoy = nullptr;
        std::uint64_t serial = 0;
        std::uint8_t seat = 0;
        bool may_be_culled = false;

        [[nodiscard]] Whereabouts whereabouts() const { return {&actor->instance, convoy, seat}; }
    };

    [[nodiscard]] std::span<const Entry> all() const { return entries_; }

    /// Call it before `add`, which then cannot fail. Places in `all` change.
    void make_room();
    void add(Actor& actor);
    void remove(const Actor& actor);

    /// Seats an actor that coasts, if its fleet will have it.
    void board(Actor& actor);
    /// Makes its instance fit for any use.
    void wake(Actor& actor);

private:
    Entry& entry_of(const Actor& actor);

    std::vector<Entry> entries_;
    std::size_t gaps_ = 0;
    std::size_t last_found_ = 0;
    std::uint64_t last_serial_ = 0;
};

}  // namespace mote
