#pragma once

// Finding a row by its own name, or by what Unity and Godot call it.

#include "effect/fields.h"

namespace mote {

bool name_matches(const Field& field, std::string_view search);
/// For a record that has a type, such as an updater or a layer.
bool type_matches(const Record& record, std::string_view search);
/// The row itself, one within it, or a type that could be added to it.
bool matches(const Field& field, std::string_view search);
bool any_matches(const Record& record, std::string_view search);

/// The types that match and that the list has none of, by number and name.
std::vector<std::pair<std::size_t, std::string_view>> types_to_offer(const Field& list, std::string_view search);

}  // namespace mote
