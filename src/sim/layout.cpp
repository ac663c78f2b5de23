#include "sim/layout.h"

#include <algorithm>

namespace mote {

std::uint32_t Layout::add(std::string_view name, std::uint32_t width, float initial, bool custom) {
    if (const Attribute* known = find(name)) return known->first;
    attributes_.push_back({std::string(name), width_, width, initial, custom});
    width_ += width;
    return attributes_.back().first;
}

const Attribute* Layout::find(std::string_view name) const {
    const auto found = std::ranges::find(attributes_, name, &Attribute::name);
    return found == attributes_.end() ? nullptr : &*found;
}

}  // namespace mote
