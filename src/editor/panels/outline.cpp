#include "editor/panels/outline.h"

#include "editor/panels/library_panel.h"
#include "editor/panels/panels.h"
#include "editor/widgets/basics.h"
#include "effect/groups.h"

#include <fmt/format.h>

namespace mote {
namespace {

using Kind = PartRef::Kind;

constexpr const char* part_payload = "part";

/// When its parent sets it off, in a word.
std::string_view trigger_of(const Effect& effect, const OutlineRow& row) {
    constexpr std::array<std::string_view, event_names.size()> words = {"at birth", "at death", "on a hit", "repeats",
                                                                        "on arrival"};
    if (!row.parent || row.parent->kind != Kind::Emitter) return "";
    for (const EventRule& rule : effect.emitters[row.parent->index].events) {
        if (sets_off(effect, rule, row.part))
            return rule.carry && row.part.kind == Kind::Nested ? "carried" : words[static_cast<std::size_t>(rule.on)];
    }
    return "";
}

bool is_heard(const Tab& tab, PartRef part) {
    const std::optional<PartRef> solo = tab.soloed();
    if (solo && *solo != part &&
        (solo->kind != Kind::Group || std::ranges::count(branch_of(tab.draft, *solo), part) == 0))
        return false;
    const std::vector<const Group*> groups = groups_around(tab.draft, group_of(tab.draft, part));
    return enabled_of(tab.draft, part) && std::ranges::all_of(groups, &Group::enabled);
}

void draw_label(const Tab& tab, const Player::Frame* frame, const OutlineRow& row, glm::vec2 low, glm::vec2 high) {
    const PartRef part = row.part;
    const bool heard = is_heard(tab, part);
    if (part.kind == Kind::Emitter) {
        const ImU32 own = packed(tab.draft.emitters[part.index].color.at(0.3));
        canvas().AddCircleFilled({low.x + px(8), (low.y + high.y) / 2}, px(4), color::faded(own, heard ? 255 : 70));
    } else {
        const bool is_missing =
            part.kind == Kind::Nested && part.index < tab.plan->nested.size() && !tab.plan->nested[part.index].plan;
        draw_text(is_missing                  ? icon::warning
                  : part.kind == Kind::Nested ? icon::cube
                                              : icon::folder,
                  low, high,
                  color::faded(is_missing                  ? color::warning
                               : part.kind == Kind::Nested ? color::nested
                                                           : color::dim,
                               heard ? 255 : 70));
    }
    std::size_t alive = 0;
    for (const std::size_t emitter : tab.emitters_of(part)) alive += frame != nullptr ? frame->alive[emitter] : 0;
    const std::string_view trigger = trigger_of(tab.draft, row);
    const std::string& name = name_of(tab.draft, part);
    std::string note = !trigger.empty() ? std::string(trigger) : frame != nullptr ? std::to_string(alive) : "";
    const auto width_of = [](const std::string& words) { return ImGui::CalcTextSize(words.c_str()).x; };
    if (!trigger.empty() && width_of(name) + width_of(note) + px(26) > high.x - low.x) note.clear();
    draw_text(name, low + glm::vec2(px(20), 0), high - glm::vec2(width_of(note) + px(note.empty() ? 0 : 6), 0),
              !heard                                    ? color::dim
              : tab.is_overridden(part.pointer(), true) ? color::variant
                                                        : color::text);
    draw_text(note, low, high, color::dim, 1);
}

/// Beside the row, or with no side into its group. They keep their order, and what is under one goes with it.
void move_parts(Effect& effect, const std::vector<PartRef>& parts, const std::optional<OutlineRow>& row,
                std::optional<bool> after) {
    const auto holders = [&](PartRef part) {
        return std::ranges::count_if(
            parts, [&](PartRef other) { return std::ranges::count(branch_of(effect, other), part) > 0; });
    };
    if (row && holders(row->part) > 0) return;
    std::vector<PartId> ids;
    for (const PartRef part : parts) {
        if (holders(part) == 1) ids.push_back(id_of(effect, part));
    }
    if (row && after.value_or(false)) std::ranges::reverse(ids);
    const std::optional<PartId> target = row ? std::optional(id_of(effect, row->part)) : std::nullopt;
    for (const PartId id : ids) {
        const std::vector<OutlineRow> rows = outline_of(effect);
        const auto now =
            std::ranges::find_if(rows, [&](const OutlineRow& one) { return one.part == find_part(effect, target); });
        const PartRef part = find_part(effect, id).value_or(PartRef{});
        if (after) {
            move_beside(effect, part, now != rows.end() ? std::optional(*now) : std::nullopt, *after);
        } else {
            move_into_group(effect, part, now->part.index);
        }
    }
}

}  // namespace

void Outline::rename_in_place(Tab& tab, PartRef part, float width) {
    const int frames = renaming_frames_.value_or(0);
    if (frames == 0) focus_next_field();
    if (std::string name = name_of(tab.draft, part); text_field("##name", name, width))
        rename_part(tab.draft, part, name);
    renaming_frames_ = frames < 2 || ImGui::IsItemActive() ? std::optional(frames + 1) : std::nullopt;
}

void Outline::take_drop(const Tab& tab, const std::optional<OutlineRow>& row) {
    const glm::vec2 low = vec(ImGui::GetItemRectMin());
    const glm::vec2 high = vec(ImGui::GetItemRectMax());
    const bool holds = row && row->part.kind != Kind::Nested;
    if (const std::optional<Path> preset = dropped_preset())
        dropped_ = {row, holds ? Zone::Onto : Zone::After, {}, preset};
    if (!ImGui::BeginDragDropTarget()) return;
    const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(part_payload, ImGuiDragDropFlags_AcceptPeekOnly);
    const PartId id = payload != nullptr ? *static_cast<const PartId*>(payload->Data) : PartId{};
    const std::optional<PartRef> part = find_part(tab.draft, id);
    if (payload != nullptr && part && (!row || std::ranges::count(branch_of(tab.draft, *part), row->part) == 0)) {
        const float share = (mouse().y - low.y) / (high.y - low.y);
        const bool fits = holds && (part->kind != Kind::Group || row->part.kind == Kind::Group);
        const Zone zone = fits && std::abs(share - 0.5F) < 0.22F ? Zone::Onto
                          : row && share < 0.5F                  ? Zone::Before
                                                                 : Zone::After;
        const float y = zone == Zone::After && row ? high.y : low.y;
        zone == Zone::Onto ? canvas().AddRect(im(low), im(high), color::accent, px(3), 0, px(2))
                           : canvas().AddLine({low.x, y}, {high.x, y}, color::accent, px(2));
        if (payload->IsDelivery()) dropped_ = {row, zone, id};
    }
    ImGui::EndDragDropTarget();
}

void Outline::draw_name(Tab& tab, const OutlineRow& row, glm::vec2 size) {
    const PartRef part = row.part;
    const PartId id = id_of(tab.draft, part);
    const bool released = ImGui::Selectable("##part", tab.selection.contains(id), 0, im(size));
    probe(std::array{"emitter/", "effect/", "group/"}[static_cast<std::size_t>(part.kind)] + name_of(tab.draft, part));
    // A press on one of several may begin a drag of them all, so it narrows the selection only once it is let go.
    const ImGuiIO& io = ImGui::GetIO();
    const bool may_drag = tab.selection.contains(id) && !io.KeyCtrl && !io.KeyShift;
    if (may_drag ? released && ImGui::GetDragDropPayload() == nullptr : ImGui::IsItemClicked(ImGuiMouseButton_Left))
        io.KeyShift ? tab.select_up_to(part) : tab.select_part(part, io.KeyCtrl);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && !tab.selection.contains(id)) tab.select_part(part);
    asks_for_menu_ |= ImGui::IsItemClicked(ImGuiMouseButton_Right);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0) && !ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeyShift)
        part.kind == Kind::Nested ? commands_.run_later("Open the nested effect") : begin_renaming();
    take_drop(tab, row);
    if (!ImGui::BeginDragDropSource()) return;
    ImGui::SetDragDropPayload(part_payload, &id, sizeof id);
    text(name_of(tab.draft, part));
    ImGui::EndDragDropSource();
}

void Outline::draw_row(Tab& tab, const Player::Frame* frame, const OutlineRow& row, bool has_children) {
    const PartRef part = row.part;
    const PartId id = id_of(tab.draft, part);
    const std::string name = name_of(tab.draft, part);
    const Named scope(std::size_t{id.number});
    const float side = ImGui::GetFrameHeight();
    const float fold = px(13);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() - px(6) + px(10) * static_cast<float>(std::min(row.depth, 5)));
    const glm::vec2 corner = cursor();
    if (ImGui::InvisibleButton("fold", {fold, side}) && has_children && folded_.erase(id.number) == 0)
        folded_.insert(id.number);
    if (has_children) {
        probe("fold/" + name);
        canvas().AddText(nullptr, px(10), im(corner + glm::vec2(0, (side - px(10)) / 2)), color::dim,
                         folded_.contains(id.number) ? icon::collapsed : icon::expanded);
    }
    ImGui::SameLine(0, px(2));
    const glm::vec2 low = cursor();
    const glm::vec2 size(std::max(room().x - 2 * side + px(4), px(20)), side);
    if (renaming_frames_ && tab.selected_part() == part) {
        rename_in_place(tab, part, size.x);
    } else {
        draw_name(tab, row, size);
        draw_label(tab, frame, row, low, low + size);
    }
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::solo, "Solo: show only this one", tab.soloed() == part))
        tab.solo = tab.soloed() == part ? std::nullopt : std::optional(id);
    probe("solo/" + name);
    ImGui::SameLine(0, 0);
    bool& enabled = enabled_of(tab.draft, part);
    enabled ^= icon_button(enabled ? icon::eye : icon::eye_shut, "Mute: make no particles");
    probe("mute/" + name);
}

void Outline::carry_out(Tab& tab, const Drop& drop) {
    if (drop.zone == Zone::Onto && drop.row && drop.row->part.kind == Kind::Emitter) {
        awaiting_trigger_ = drop;
        return ImGui::OpenPopup("trigger");
    }
    const std::optional<PartRef> part = drop.preset ? composer_.nest(*drop.preset) : find_part(tab.draft, drop.part);
    if (!part) return;
    if (!drop.preset) tab.edit_name = "Move " + name_of(tab.draft, *part);
    const bool takes_others = !drop.preset && tab.selection.contains(id_of(tab.draft, *part));
    move_parts(tab.draft, takes_others ? tab.selection.parts(tab.draft) : std::vector{*part}, drop.row,
               drop.zone == Zone::Onto && drop.row ? std::nullopt : std::optional(drop.zone == Zone::After));
    tab.select(std::nullopt, true);
}

void Outline::ask_for_trigger(Tab& tab) {
    if (!ImGui::BeginPopup("trigger")) return;
    const Drop& drop = awaiting_trigger_;
    const std::optional<PartRef> moved = find_part(tab.draft, drop.part);
    const bool plays = drop.preset.has_value() || (moved && moved->kind == Kind::Nested);
    const std::size_t emitter = drop.row ? drop.row->part.index : SIZE_MAX;
    text(plays ? "Play it for each particle" : "Emit it from each particle", color::dim);
    constexpr std::array labels = {"Carried along", "At birth", "On a hit", "At death", "At intervals"};
    for (std::size_t i = plays ? 0 : 1; i < labels.size(); ++i) {
        if (!menu_item(labels[i]) || emitter >= tab.draft.emitters.size()) continue;
        const std::optional<PartRef> part = drop.preset ? composer_.nest(*drop.preset) : moved;
        if (!part) continue;
        put_on_event(tab.draft, *part, emitter, static_cast<Trigger>(i));
        tab.edit_name = fmt::format("Set {} off from {}", name_of(tab.draft, *part), tab.draft.emitters[emitter].name);
    }
    ImGui::EndPopup();
}

void Outline::draw(Tab& tab, const Player::Frame* frame, glm::vec2 size) {
    begin_panel("emitters", size);
    heading("Emitters");
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 4 * ImGui::GetFrameHeight());
    for (const auto& [glyph, name] : {std::pair(icon::plus, "Add emitter…"),
                                      {icon::group, "Group"},
                                      {icon::copy, "Duplicate emitter"},
                                      {icon::trash, "Delete emitter"}}) {
        if (icon_button(glyph, name)) commands_.run(name);
        ImGui::SameLine(0, 0);
    }
    ImGui::NewLine();
    if (list_item(fmt::format("{}  Whole effect", icon::world), !tab.selected_part())) tab.select(std::nullopt);
    probe("Whole effect");
    if (const std::optional<Path> preset = dropped_preset()) dropped_ = {.preset = preset};

    const std::vector<OutlineRow> rows = outline_of(tab.draft);
    for (std::size_t i = 0; i < rows.size();) {
        const OutlineRow& row = rows[i++];
        draw_row(tab, frame, row, i < rows.size() && rows[i].depth > row.depth);
        while (folded_.contains(id_of(tab.draft, row.part).number) && i < rows.size() && rows[i].depth > row.depth) ++i;
    }
    ImGui::InvisibleButton("rest", im(glm::max(room(), px(16))));
    probe("below the emitters");
    take_drop(tab, std::nullopt);
    if (const std::optional<Drop> drop = std::exchange(dropped_, std::nullopt)) carry_out(tab, *drop);
    ask_for_trigger(tab);

    if (std::exchange(asks_for_menu_, false)) ImGui::OpenPopup("emitter");
    if (ImGui::BeginPopup("emitter")) {
        draw_menu_items(commands_, "Emitter");
        ImGui::Separator();
        draw_menu_items(commands_, "Compose");
        ImGui::EndPopup();
    }
    ImGui::EndChild();
}

}  // namespace mote
