#pragma once

#include <set>

#include "effect/diagnostic.h"
#include "effect/effect.h"

namespace mote {

/// Every name in a record that could be a parameter's: in its rows, and in its expressions.
std::set<std::string> names_used(const Record& record);
/// Has each use of a parameter name another.
void redirect_parameter(const Record& record, const std::string& from, const std::string& to);
/// Clears the rows that name a parameter which the effect lacks.
void forget_missing_parameters(const Record& record, const Parameters& parameters);

/// Returns its name, which gains a number if it is taken.
std::string add_parameter(Parameters& parameters, Parameter fresh);

/// Its uses follow. Nothing changes if an expression would then break, or mean something else.
Result<void> rename_parameter(Effect& effect, std::size_t index, const std::string& name);

}  // namespace mote
