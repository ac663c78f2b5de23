#pragma once

#include <string>

namespace mote {

/// The preset format as a JSON Schema.
std::string preset_schema();

/// The preset format as a Markdown page for people.
std::string preset_reference();

}  // namespace mote
