#pragma once

// Variants and bindings know a row by a JSON pointer, in which emitters, nested effects and groups go by name.

#include "effect/diagnostic.h"
#include "effect/effect.h"

namespace mote {

struct FoundRow {
    Field field;
    std::string pointer;            ///< With a number for each item.
    std::string named_pointer;      ///< With a name for each part.
    std::vector<std::string> rest;  ///< The steps that lead on into its JSON.
    std::string_view parent_key;    ///< Of the row that it lies in.
};

enum class Absent { Stays, IsMade };

/// The deepest row on the pointer's way. `optional` says what becomes of a record on that way which is turned off.
Result<FoundRow> find_row(Effect& effect, std::string_view pointer, Absent optional = Absent::Stays);

/// Whether `inner` is `outer`, or leads into it.
inline bool lies_within(std::string_view inner, std::string_view outer) {
    return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/');
}

}  // namespace mote
