#pragma once

#include "editor/model/parts.h"

namespace mote {

/// Some of an effect's parts. It follows them through reordering, renaming and undo.
class Selection {
public:
    void clear() { ids_.clear(); }
    /// Takes the part out if it is in, and otherwise makes it the leading one.
    void toggle(PartId id);

    [[nodiscard]] bool contains(PartId id) const;
    /// The one that was chosen last, which the inspector shows.
    [[nodiscard]] std::optional<PartRef> leading(const Effect& effect) const;
    /// In the order of `all_parts`.
    [[nodiscard]] std::vector<PartRef> parts(const Effect& effect) const;
    /// Of its emitters, in rising order.
    [[nodiscard]] std::vector<std::size_t> places(const Effect& effect) const;

private:
    std::vector<PartId> ids_;
};

}  // namespace mote
