#pragma once

#include "editor/model/parts.h"

namespace mote {

/// What the effect becomes when its variant, which was `shown`, is edited into `draft`. A changed value is kept as an
/// override. A change to which parts and parameters there are, and to their names and order, is the effect's own.
Effect edited_under_variant(Effect effect, const std::string& variant, Effect shown, Effect draft);

/// Drops the variant's overrides of a row, and of all in it.
void revert_overrides(Effect& effect, const std::string& variant, const std::string& pointer);

/// The rows that a variant overrides, with a number for each part. `shown` is that variant.
std::vector<std::string> overridden_rows(Effect shown, const std::string& variant);

}  // namespace mote
