#pragma once

// Writing variants: a variant is kept as the rows in which it differs from its effect.

#include "effect/row_pointer.h"

namespace mote {

using DifferenceVisitor = std::function<void(const std::string& pointer, const Field& first, const Field& second)>;

/// Visits the deepest rows that differ. Parts are matched by name, and those that only one has are passed over.
void for_each_difference(Effect& first, Effect& second, const DifferenceVisitor& visit);

/// Likewise for two records of one type.
void for_each_difference(const Record& first, const Record& second, const DifferenceVisitor& visit);

/// For two rows of one declaration.
void copy_row(const Field& from, const Field& to);

/// Changes a variant's overrides so that it gives `wanted`, which must have the effect's parts. `shown` is what it
/// gives now. Overrides that are not concerned stay as they were written.
void change_variant(Effect& effect, std::string_view name, Effect shown, Effect wanted);

/// Makes a change to the effect, and the same to each of its variants. It must leave the parts' names alone.
void change_with_variants(Effect& effect, const std::function<void(Effect&)>& change);

}  // namespace mote
