#pragma once

// Values, tracks and parameters, to and from JSON.

#include "effect/json_reader.h"

namespace mote {

/// Each takes its quantity from what it overwrites.
void read_value(const JsonReader& in, const Field& field, Value& value);
void read_track(const JsonReader& in, const Field& field, Track& track);
/// As `settings`, they are those that a parent gives to a nested effect.
void read_parameters(const JsonReader& in, Parameters& parameters, bool settings);
void read_variants(const JsonReader& in, Variants& variants);
void read_bindings(const JsonReader& in, Bindings& bindings);

Json to_json(Quantity quantity, const glm::dvec4& constant);
Json to_json(const Value& value);
Json to_json(const Track& track);
Json to_json(const Parameters& parameters);
Json to_json(const Variants& variants);
Json to_json(const Bindings& bindings);

void append_unknown(Json& object, const UnknownKeys& unknown);

}  // namespace mote
