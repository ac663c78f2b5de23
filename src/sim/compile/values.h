#pragma once

// Values and tracks, as graphs. `purpose` selects the random numbers, and so must differ from one use to the next.

#include "sim/compile/particle.h"

namespace mote {

Parts sample(Particle& particle, const Value& value, std::string_view purpose);

/// The track at the particle's own point in life.
Parts follow(Particle& particle, const Track& track, std::string_view purpose);

/// The track at some other share of its length.
Parts follow(Particle& particle, const Track& track, std::string_view purpose, Num t);

/// The integral of one part of a track over the particle's age so far.
Num accumulate(Particle& particle, const Track& track, std::string_view purpose, std::size_t part = 0);

Table make_table(std::vector<float> entries);

/// Straight lines between a table's entries, as `share` runs from 0 to 1.
Num interpolate(Recorder& graph, const Table& table, Num share);

/// The index of the last entry of a rising table that is not above `value`.
Num search(Recorder& graph, const Table& table, Num value);

/// The inverse of a rising list: for even steps from its first value to its last, the share of the way along it.
std::vector<float> invert(const std::vector<double>& rising, std::size_t steps);

}  // namespace mote
