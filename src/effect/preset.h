#pragma once

// An effect as the text of a preset file.

#include "effect/diagnostic.h"
#include "effect/effect.h"

namespace mote {

inline constexpr std::size_t largest_preset_bytes = std::size_t{4} << 20;

/// Marks a JSON file as an output. Reading a preset drops it, since one that is then saved is the artist's own.
inline constexpr std::string_view output_mark_key = "$mote";

/// Returns nothing if it adds an error to `diagnostics`. The overrides are made to the JSON before it is read.
std::optional<Effect> read_preset(std::string_view text, Diagnostics& diagnostics,
                                  std::span<const Override> overrides = {});

/// The saved form. Reading it and writing it again changes no byte. It keeps the comments of `earlier_text`.
std::string write_preset(const Effect& effect, std::string_view earlier_text = {});

/// Some rows of a record as a JSON object, defaults included, for the clipboard.
std::string write_fields(std::span<const Field> rows);
/// Reads those rows that the text has. Returns how many that was.
std::size_t read_fields(std::string_view text, std::span<const Field> rows, Diagnostics& diagnostics);

std::string write_emitter(const Emitter& emitter);
std::optional<Emitter> read_emitter(std::string_view text, Diagnostics& diagnostics);

/// The number under `key` among a custom stage's settings.
double custom_number(const CustomType& custom, std::string_view key, double fallback);

}  // namespace mote
