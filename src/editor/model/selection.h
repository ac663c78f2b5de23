#pragma once

#include "effect/effect.h"

namespace mote {

/// Gives each emitter that lacks one an id: that of its namesake in `before`, or else a new one.
void give_ids(Effect& effect, const Effect& before = {});
EmitterId new_emitter_id();
std::optional<std::size_t> place_of(const Effect& effect, std::optional<EmitterId> id);

/// Some of an effect's emitters. It follows them through reordering, renaming and undo.
class Selection {
public:
    void clear() { ids_.clear(); }
    /// Takes the emitter out if it is in, and otherwise makes it the leading one.
    void toggle(const Emitter& emitter);

    [[nodiscard]] bool contains(const Emitter& emitter) const;
    /// The one that was chosen last, which the inspector shows.
    [[nodiscard]] std::optional<std::size_t> leading(const Effect& effect) const;
    /// In rising order.
    [[nodiscard]] std::vector<std::size_t> places(const Effect& effect) const;

private:
    std::vector<EmitterId> ids_;
};

}  // namespace mote
