#pragma once

#include "sim/expression/scope.h"

namespace mote {

/// Applies the code's assignments to the particle. The error reads "line 1, column 7: cause".
Result<void> apply_expression(std::string_view code, Particle& particle, Scope& scope);

/// The value of arithmetic on constants, such as "2 * 3".
Result<float> evaluate_constant(std::string_view code);

/// Whether it means something in every expression, and so hides a parameter.
bool is_builtin_name(std::string_view name);

}  // namespace mote
