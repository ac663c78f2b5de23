#pragma once

#include "sim/expression/scope.h"

namespace mote {

/// Applies the code's assignments to the particle. The error reads "line 1, column 7: cause".
Result<void> apply_expression(std::string_view code, Particle& particle, Scope& scope);

}  // namespace mote
