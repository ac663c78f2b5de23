#pragma once

// An instance and the playings of its nested effects are shown as neighbours in a list, each before its own.

#include "sim/troops.h"

namespace mote {

inline void add_family(const Whereabouts& head, std::vector<Whereabouts>& list) {
    const std::size_t place = list.size();
    list.push_back(head);
    if (head.convoy != nullptr || head.instance->plan().nested.empty()) return;
    head.instance->for_each_playing([&list](const Instance& playing) { add_family({&playing}, list); });
    list[place].descendants = static_cast<std::uint32_t>(list.size() - place - 1);
}

/// Calls `visit(place, first, end)` with runs of each member's `draw_order`, in the order to draw them.
template <class Visit>
void for_each_drawn_run(std::span<const Whereabouts> list, std::size_t place, const Visit& visit) {
    const Plan& plan = list[place].plan();
    const std::size_t last = place + list[place].descendants;
    if (last == place) return visit(place, 0, plan.draw_order.size());
    visit(place, 0, plan.drawn_under_nested);
    for (std::size_t child = place + 1; child <= last; child += 1 + list[child].descendants)
        for_each_drawn_run(list, child, visit);
    visit(place, plan.drawn_under_nested, plan.draw_order.size());
}

}  // namespace mote
