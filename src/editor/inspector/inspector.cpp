#include "editor/inspector/inspector.h"

#include "editor/inspector/ready_values.h"
#include "editor/inspector/rows.h"
#include "editor/model/borrowing.h"
#include "editor/model/library.h"
#include "editor/model/shared_edits.h"
#include "editor/model/variant_editing.h"
#include "effect/row_pointer.h"
#include "effect/text.h"

namespace mote {
namespace {

struct Section {
    std::span<const Field> fields, defaults;

    [[nodiscard]] std::string title() const { return std::string(fields[0].section); }
    [[nodiscard]] bool is_changed() const { return !std::ranges::equal(fields, defaults, same_value); }
};

/// Without those of the effect that other panels, or its other rows, edit.
Fields listed_rows(Fields rows) {
    std::erase_if(rows, [](const Field& row) {
        return row.role == Role::Parts || row.key == "variants" || row.key == "bindings";
    });
    return rows;
}

bool is_overridden(const Tab& tab, const Section& section, const std::string& pointer) {
    return std::ranges::any_of(section.fields, [&](const Field& field) {
        return tab.is_overridden(fmt::format("{}/{}", pointer, field.key), true);
    });
}

void section_menu(RowContext& context, const Section& section, const std::string& pointer) {
    if (!ImGui::BeginPopupContextItem("section")) return;
    // An emitter's name and seed are its identity, and do not travel with the rest.
    Fields rows(section.fields.begin(), section.fields.end());
    if (!pointer.empty())
        std::erase_if(rows, [](const Field& field) { return field.key == "name" || field.key == "seed"; });
    const Path& folder = context.tab().document.folder();
    if (menu_item("Copy section")) ImGui::SetClipboardText(copy_section(rows, folder).c_str());
    if (menu_item("Paste section")) {
        Diagnostics diagnostics;
        const std::size_t count = paste_section(ImGui::GetClipboardText(), rows, folder, diagnostics);
        context.tab().edit_name = "Paste " + section.title();
        context.tab().spread_to_selection();
        if (count == 0 || diagnostics.has_errors()) {
            context.prompts.say(count == 0 ? "The clipboard holds nothing for this section."
                                           : describe("clipboard", *diagnostics.first_error()),
                                true);
            context.tab().discard_draft = true;
        }
    }
    if (menu_item("Reset section")) {
        for (const Field& row : rows) reset(row, *std::ranges::find(section.defaults, row.key, &Field::key));
        context.tab().edit_name = "Reset " + section.title();
        context.tab().spread_to_selection();
    }
    if (Tab& tab = context.tab(); is_overridden(tab, section, pointer) && menu_item("Revert to the original")) {
        std::vector<std::string> pointers;
        for (const Field& row : rows) pointers.push_back(fmt::format("{}/{}", pointer, row.key));
        tab.revert("Revert " + section.title(), pointers);
    }
    ImGui::EndPopup();
}

/// Returns whether the section is open.
bool section_header(RowContext& context, const Section& section, const std::string& pointer, bool forced_open) {
    constexpr std::array<std::string_view, 11> open_at_first = {
        "Effect", "Nested effect",   "Group", "World",         "Parameters", "Emission",
        "Shape",  "Life and motion", "Color", "Size and spin", "Texture"};
    const std::string title = section.title();
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const bool open =
        forced_open || storage.GetBool(ImGui::GetID("open"), std::ranges::count(open_at_first, title) > 0);
    const glm::vec2 low = cursor();
    const glm::vec2 high = low + glm::vec2(room().x, ImGui::GetFrameHeight() + px(2));
    if (ImGui::Button("##header", im(high - low)) && !forced_open) storage.SetBool(ImGui::GetID("open"), !open);
    probe("section/" + title);
    section_menu(context, section, pointer);
    draw_text(open ? icon::expanded : icon::collapsed, low + glm::vec2(px(6), 0), high, color::dim);
    ImGui::PushFont(heading_font());
    draw_text(title, low + glm::vec2(px(26), 0), high);
    ImGui::PopFont();
    const auto is_lost = [&](const Field& field) {
        return context.loss_at(fmt::format("{}/{}", pointer, field.key), true) != nullptr;
    };
    const auto differs = [&](const Field& field) {
        const std::string own = fmt::format("{}/{}", pointer, field.key);
        return std::ranges::any_of(context.differing, [&](const std::string& row) { return lies_within(row, own); });
    };
    if (std::ranges::any_of(section.fields, is_lost)) {
        draw_text(icon::warning, low, high - glm::vec2(px(6), 0), color::warning, 1);
    } else if (std::ranges::any_of(section.fields, differs)) {
        draw_text(icon::differs, low, high - glm::vec2(px(6), 0), color::accent, 1);
    } else if (is_overridden(context.tab(), section, pointer)) {
        canvas().AddCircleFilled({high.x - px(12), (low.y + high.y) / 2}, px(3.5F), color::variant);
    } else if (section.is_changed()) {
        canvas().AddCircleFilled({high.x - px(12), (low.y + high.y) / 2}, px(2.5F), color::accent);
    }
    return open;
}

/// False if the search hides all of it.
bool draw_section(RowContext& context, const Section& section, const std::string& pointer, std::string_view search) {
    const bool searching = !search.empty();
    if (matches_search(section.title(), search)) search = {};
    const auto shown = [&](const Field& field) { return matches(field, search); };
    if (std::ranges::none_of(section.fields, shown)) return false;
    const Named id(section.title());
    if (!section_header(context, section, pointer, searching)) return true;
    for (std::size_t i = 0; i < section.fields.size(); ++i) {
        if (shown(section.fields[i]))
            draw_row(
                {context, section.fields[i], section.defaults[i], fmt::format("{}/{}", pointer, section.fields[i].key)},
                search);
    }
    ImGui::Dummy({0, px(3)});
    return true;
}

bool draw_sections(RowContext& context, const Record& subject, const std::string& pointer, std::string_view search) {
    const Fields fields = listed_rows(subject.fields());
    const Fields defaults = listed_rows(subject.defaults());
    bool any = false;
    for (std::size_t first = 0, end = 1; end <= fields.size(); ++end) {
        if (end < fields.size() && fields[end].section.empty()) continue;
        any |= draw_section(
            context, {std::span(fields).subspan(first, end - first), std::span(defaults).subspan(first, end - first)},
            pointer, search);
        first = end;
    }
    return any;
}

}  // namespace

void Inspector::draw(glm::vec2 size) {
    Tab& tab = rows_.tab();
    const std::optional<PartRef> part = tab.selected_part();
    begin_panel("inspector", size, ImGuiWindowFlags_NoScrollbar);
    const float search_width = room().x * 0.55F;
    ImGui::PushFont(heading_font());
    const std::vector<std::size_t> places = tab.selection.places(tab.draft);
    const bool several = tab.selected() && places.size() > 1;
    rows_.differing = several ? differing_rows(tab.draft, *tab.selected(), places) : std::set<std::string>();
    draw_text(several ? fmt::format("{} emitters", places.size())
              : part  ? name_of(tab.draft, *part)
                      : "Whole effect",
              cursor(), cursor() + glm::vec2(room().x - search_width - px(6), ImGui::GetFrameHeight()));
    ImGui::PopFont();
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - search_width);
    if (std::exchange(takes_focus_, false)) focus_next_field();
    live_text("##search", search_, search_width - (search_.empty() ? 0 : ImGui::GetFrameHeight()), "Search parameters",
              ImGuiInputTextFlags_AutoSelectAll);
    probe("search parameters");
    ImGui::SameLine(0, 0);
    if (!search_.empty() && icon_button(icon::close, "Clear the search")) search_.clear();

    ImGui::SetCursorPos({0, ImGui::GetFrameHeight() + px(12)});
    begin_panel("rows", {size.x, size.y - ImGui::GetCursorPosY() - px(8)});
    const Record subject =
        part ? with_part(tab.draft, *part, [](auto& held) { return record(held); }) : record(tab.draft);
    if (search_.empty()) draw_look(rows_);
    bool any = draw_sections(rows_, subject, part ? part->pointer() : "", search_);
    if (part && !search_.empty() &&
        std::ranges::any_of(listed_rows(record(tab.draft).fields()),
                            [&](const Field& field) { return matches(field, search_); })) {
        const Named id("effect");
        heading("Whole effect");
        any |= draw_sections(rows_, record(tab.draft), "", search_);
    }
    if (!any)
        paragraph(tab.selected() ? "No setting has that name."
                                 : "No setting here has that name. Select an emitter to search its own.");
    ImGui::EndChild();
    ImGui::EndChild();
}

}  // namespace mote
