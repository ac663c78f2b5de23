// Bringing part of one effect into another, from the library or through the clipboard.
#pragma once

#include "asset/preset_file.h"

namespace mote {

/// Adds another effect's emitter after `after`, or at the end, with the emitters, parameters and colliders that it
/// needs and the effect lacks. Returns its place.
std::size_t borrow_emitter(Effect& effect, const Effect& source, std::size_t index,
                           std::optional<std::size_t> after = std::nullopt);

/// The emitter's JSON, with a further key that holds what it needs. `folder` holds the effect.
std::string copy_emitter(const Effect& effect, std::size_t index, const Path& folder);
/// Takes that, or an emitter's JSON alone. Returns its place.
Result<std::size_t> paste_emitter(Effect& effect, const Path& folder, std::string_view text,
                                  std::optional<std::size_t> after);

/// For several, as a list. One that another's events bring along is not listed again.
std::string copy_emitters(const Effect& effect, std::span<const std::size_t> places, const Path& folder);
/// Takes such a list too. Returns the new emitters' places.
Result<std::vector<std::size_t>> paste_emitters(Effect& effect, const Path& folder, std::string_view text,
                                                std::optional<std::size_t> after);

/// Likewise for some rows of a record.
std::string copy_section(std::span<const Field> rows, const Path& folder);
/// Reads those rows that the text has. Returns how many that was.
std::size_t paste_section(std::string_view text, std::span<const Field> rows, const Path& folder,
                          Diagnostics& diagnostics);

}  // namespace mote
