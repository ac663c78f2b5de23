#pragma once

#include "sim/step/births.h"
#include "sim/step/step_scope.h"

namespace mote {

/// What a member needs while an emitter is played, if it has births or cannot borrow its surroundings.
struct Seat {
    std::optional<Surroundings> around;
    std::vector<PlacedBody> bodies;
    std::optional<Births> births;
    BirthLists lists;
    Tally tally;  ///< For a time between steps, when the instance's own must not change.
    std::size_t alive_before = 0;

    // NOLINTBEGIN(bugprone-unchecked-optional-access): only asked of a member that has been given them.
    Surroundings& own_surroundings() { return *around; }
    Births& due_births() { return *births; }
    // NOLINTEND(bugprone-unchecked-optional-access)
};

/// The memory that a troop is played in.
struct Seating {
    std::array<Member, troop_size> members;
    std::array<Part, troop_size> parts;          ///< Of the rows that have been gathered.
    std::array<Part, troop_size> parts_at_home;  ///< Of a convoy's block.
    std::vector<const Member*> giving_birth, crowded;
    std::vector<Seat> seats;
    std::uint64_t runs = 0;
};

}  // namespace mote
