#include "editor/model/parts.h"

#include "effect/json.h"

#include <fmt/format.h>
#include <algorithm>
#include <charconv>

namespace mote {
namespace {

std::size_t count_of(const Effect& effect, PartRef::Kind kind) {
    return with_list(effect, kind, [](const auto& list) { return list.size(); });
}

std::optional<PartRef> parent_of(const Effect& effect, PartRef part) {
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        for (const EventRule& rule : effect.emitters[i].events) {
            if (sets_off(effect, rule, part)) return PartRef{PartRef::Kind::Emitter, i};
        }
    }
    return find_part(effect, PartRef::Kind::Group, group_of(effect, part));
}

class Outliner {
public:
    explicit Outliner(const Effect& effect) : parts_(all_parts(effect)) {
        for (const PartRef part : parts_) parents_.push_back(parent_of(effect, part));
        add_under(std::nullopt, 0);
        // A draft may have a cycle until it is refused.
        for (const PartRef part : parts_) add(part, std::nullopt, 0);
    }

    std::vector<OutlineRow> rows;

private:
    [[nodiscard]] std::optional<PartRef> parent(PartRef part) const {
        return parents_[static_cast<std::size_t>(std::ranges::find(parts_, part) - parts_.begin())];
    }

    /// A group stands where the first of its parts would, so that the tree reads in the order of drawing.
    void add_under(std::optional<PartRef> outer, int depth) {
        for (PartRef part : parts_) {
            for (std::size_t climbed = 0; climbed < parts_.size(); ++climbed) {
                const std::optional<PartRef> above = parent(part);
                if (above == outer) add(part, outer, depth);
                if (above == outer || !above || above->kind != PartRef::Kind::Group) break;
                part = *above;
            }
        }
    }

    void add(PartRef part, std::optional<PartRef> outer, int depth) {
        if (std::ranges::count(rows, part, &OutlineRow::part) > 0) return;
        rows.push_back({part, depth, outer});
        if (std::ranges::count(parents_, std::optional(part)) > 0) add_under(part, depth + 1);
    }

    std::vector<PartRef> parts_;
    std::vector<std::optional<PartRef>> parents_;
};

}  // namespace

std::string PartRef::pointer() const {
    return fmt::format("/{}/{}", part_lists[static_cast<std::size_t>(kind)], index);
}

std::vector<PartRef> all_parts(const Effect& effect) {
    std::vector<PartRef> parts;
    for (const PartRef::Kind kind : {PartRef::Kind::Emitter, PartRef::Kind::Nested, PartRef::Kind::Group}) {
        for (std::size_t i = 0; i < count_of(effect, kind); ++i) parts.push_back({kind, i});
    }
    return parts;
}

std::optional<PartRef> find_part(const Effect& effect, std::optional<PartId> id) {
    for (const PartRef part : all_parts(effect)) {
        if (id && id_of(effect, part).number == id->number) return part;
    }
    return std::nullopt;
}

std::optional<PartRef> find_part(const Effect& effect, PartRef::Kind kind, std::string_view name) {
    const int index = with_list(effect, kind, [name](const auto& list) { return find_named(list, name); });
    return index < 0 ? std::nullopt : std::optional(PartRef{kind, static_cast<std::size_t>(index)});
}

std::optional<PartRef> part_at(const Effect& effect, std::string_view pointer) {
    const std::vector<std::string> steps = steps_of(pointer).value_or(std::vector<std::string>());
    const auto* list = steps.size() < 2 ? part_lists.end() : std::ranges::find(part_lists, steps[0]);
    if (list == part_lists.end()) return std::nullopt;
    PartRef part{static_cast<PartRef::Kind>(list - part_lists.begin()), SIZE_MAX};
    if (const std::optional<PartRef> by_name = find_part(effect, part.kind, steps[1])) return by_name;
    const char* end = steps[1].data() + steps[1].size();
    const bool is_number = std::from_chars(steps[1].data(), end, part.index).ptr == end;
    return is_number && part.index < count_of(effect, part.kind) ? std::optional(part) : std::nullopt;
}

PartId new_part_id() {
    static std::uint32_t last = 0;
    return {++last};
}

void give_ids(Effect& effect, const Effect& before) {
    for (const PartRef part : all_parts(effect)) {
        if (id_of(effect, part).number != 0) continue;
        const std::optional<PartRef> namesake = find_part(before, part.kind, name_of(effect, part));
        const PartId old = namesake ? id_of(before, *namesake) : PartId{};
        id_of(effect, part) = old.number != 0 && !find_part(effect, old) ? old : new_part_id();
    }
}

bool sets_off(const Effect& effect, const EventRule& rule, PartRef part) {
    return part.kind != PartRef::Kind::Group &&
           (part.kind == PartRef::Kind::Emitter ? rule.emit : rule.play) == name_of(effect, part);
}

std::vector<OutlineRow> outline_of(const Effect& effect) {
    return Outliner(effect).rows;
}

std::vector<PartRef> branch_of(const Effect& effect, PartRef part) {
    const std::vector<OutlineRow> rows = outline_of(effect);
    const auto top = std::ranges::find(rows, part, &OutlineRow::part);
    std::vector<PartRef> branch{part};
    for (auto row = top + 1; row != rows.end() && row->depth > top->depth; ++row) branch.push_back(row->part);
    return branch;
}

}  // namespace mote
