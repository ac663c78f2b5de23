#pragma once

// An effect's emitters, nested effects and groups, which the editor lists and selects alike.

#include "effect/effect.h"

namespace mote {

struct PartRef {
    enum class Kind { Emitter, Nested, Group };

    Kind kind = Kind::Emitter;
    std::size_t index = 0;

    /// Its JSON pointer.
    [[nodiscard]] std::string pointer() const;
    [[nodiscard]] std::optional<std::size_t> emitter() const {
        return kind == Kind::Emitter ? std::optional(index) : std::nullopt;
    }

    bool operator==(const PartRef&) const = default;
};

/// By kind.
inline constexpr std::array<std::string_view, 3> part_lists = {"emitters", "effects", "groups"};

/// Calls `visit` with the effect's list of that kind.
template <class AnyEffect, class Visit>
decltype(auto) with_list(AnyEffect& effect, PartRef::Kind kind, const Visit& visit) {
    if (kind == PartRef::Kind::Emitter) return visit(effect.emitters);
    return kind == PartRef::Kind::Nested ? visit(effect.effects) : visit(effect.groups);
}

template <class AnyEffect, class Visit>
decltype(auto) with_part(AnyEffect& effect, PartRef part, const Visit& visit) {
    return with_list(effect, part.kind, [&](auto& list) -> decltype(auto) { return visit(list[part.index]); });
}

// What all three kinds have.
auto& name_of(auto& effect, PartRef part) {
    return with_part(
        effect, part, [](auto& held) -> auto& { return held.name; });
}
auto& group_of(auto& effect, PartRef part) {
    return with_part(
        effect, part, [](auto& held) -> auto& { return held.group; });
}
auto& enabled_of(auto& effect, PartRef part) {
    return with_part(
        effect, part, [](auto& held) -> auto& { return held.enabled; });
}
auto& id_of(auto& effect, PartRef part) {
    return with_part(
        effect, part, [](auto& held) -> auto& { return held.id; });
}

std::vector<PartRef> all_parts(const Effect& effect);
std::optional<PartRef> find_part(const Effect& effect, std::optional<PartId> id);
std::optional<PartRef> find_part(const Effect& effect, PartRef::Kind kind, std::string_view name);
/// The part that a pointer lies in, which may know it by name or by number.
std::optional<PartRef> part_at(const Effect& effect, std::string_view pointer);

PartId new_part_id();
/// Gives each part that lacks one an id: that of its namesake in `before`, or else a new one.
void give_ids(Effect& effect, const Effect& before = {});

/// Whether one of the emitter's events sets that part off.
bool sets_off(const Effect& effect, const EventRule& rule, PartRef part);

/// A line of the effect's tree.
struct OutlineRow {
    PartRef part;
    int depth = 0;
    std::optional<PartRef> parent{};  ///< Its group, or the first emitter whose events set it off.
};

/// Each part once, after its parent.
std::vector<OutlineRow> outline_of(const Effect& effect);
/// The part, and all that are under it in the tree.
std::vector<PartRef> branch_of(const Effect& effect, PartRef part);

}  // namespace mote
