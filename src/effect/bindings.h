#pragma once

#include "effect/row_pointer.h"

namespace mote {

/// Whether a parameter can multiply it: it holds numbers, and no file's content or clock depends on them.
bool may_be_bound(const FoundRow& row);

void check_bindings(Effect effect, Diagnostics& diagnostics);

/// Turns the bindings into what plays. A value that each particle works out gets its parameter as a factor. Any other
/// number is multiplied now, by the parameter's entry in `values`. Returns which parameters were so used.
std::vector<bool> apply_bindings(Effect& effect, std::span<const glm::dvec4> values);

}  // namespace mote
