#include "editor/model/selection.h"

#include <algorithm>

namespace mote {

void Selection::toggle(PartId id) {
    if (std::erase_if(ids_, [&](PartId other) { return other.number == id.number; }) == 0) ids_.push_back(id);
}

bool Selection::contains(PartId id) const {
    return std::ranges::count(ids_, id.number, &PartId::number) > 0;
}

std::optional<PartRef> Selection::leading(const Effect& effect) const {
    for (auto id = ids_.rbegin(); id != ids_.rend(); ++id) {
        if (const std::optional<PartRef> part = find_part(effect, *id)) return part;
    }
    return std::nullopt;
}

std::vector<PartRef> Selection::parts(const Effect& effect) const {
    std::vector<PartRef> found = all_parts(effect);
    std::erase_if(found, [&](PartRef part) { return !contains(id_of(effect, part)); });
    return found;
}

std::vector<std::size_t> Selection::places(const Effect& effect) const {
    std::vector<std::size_t> found;
    for (const PartRef part : parts(effect)) {
        if (part.kind == PartRef::Kind::Emitter) found.push_back(part.index);
    }
    return found;
}

}  // namespace mote
