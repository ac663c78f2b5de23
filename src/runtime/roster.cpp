#include "runtime/roster.h"

#include <algorithm>

namespace mote {

void Roster::make_room() {
    if (gaps_ > entries_.size() / 16) {
        std::erase_if(entries_, [](const Entry& entry) { return entry.actor == nullptr; });
        gaps_ = 0;
    }
    if (entries_.size() == entries_.capacity()) entries_.reserve(2 * entries_.size() + 16);
}

void Roster::add(Actor& actor) {
    actor.serial = ++last_serial_;
    entries_.push_back({&actor, nullptr, actor.serial, 0, actor.def.cull_radius > 0});
}

Roster::Entry& Roster::entry_of(const Actor& actor) {
    // Mostly they are asked for in order.
    for (std::size_t place = last_found_; place < std::min(last_found_ + 4, entries_.size()); ++place) {
        if (entries_[place].serial == actor.serial) return entries_[last_found_ = place];
    }
    last_found_ = static_cast<std::size_t>(std::ranges::lower_bound(entries_, actor.serial, {}, &Entry::serial) -
                                           entries_.begin());
    return entries_[last_found_];
}

void Roster::remove(const Actor& actor) {
    entry_of(actor).actor = nullptr;
    ++gaps_;
}

void Roster::board(Actor& actor) {
    Convoy* convoy = actor.effect->fleet.convoy_for(actor.instance);
    actor.turned_away = convoy == nullptr;
    if (convoy == nullptr) return;
    Entry& entry = entry_of(actor);
    entry.seat = actor.seat = static_cast<std::uint8_t>(convoy->board(actor.instance, actor.def.time_scale));
    entry.convoy = actor.convoy = convoy;
}

void Roster::wake(Actor& actor) {
    actor.handled = true;
    if (actor.convoy == nullptr) return;
    actor.convoy->alight(actor.seat);
    if (actor.convoy->aboard() == 0) actor.effect->fleet.lay_up(*actor.convoy);
    entry_of(actor).convoy = actor.convoy = nullptr;
}

}  // namespace mote
