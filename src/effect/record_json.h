#pragma once

// Declared fields, to and from JSON.

#include "effect/json_reader.h"

namespace mote {

/// `also_known` is a key that the caller reads itself.
void read_record(const JsonReader& in, const Record& record, std::string_view also_known = {});
void read_field(const JsonReader& in, const Field& field);

/// In the order declared, with defaults left out.
Json to_json(const Record& record);
Json to_json(const Field& field);

}  // namespace mote
