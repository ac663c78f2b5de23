#include "editor/panels/dialogs.h"

#include "editor/inspector/rows.h"
#include "editor/model/library.h"
#include "editor/model/rescale.h"
#include "effect/text.h"
#include "effect/variant_edits.h"

namespace mote {
namespace {

bool draw_shortcuts() {
    constexpr auto gestures =
        std::to_array<std::pair<const char*, const char*>>({{"Orbit (pan in 2D)", "Drag"},
                                                            {"Pan", "Right drag"},
                                                            {"Zoom", "Wheel"},
                                                            {"Snap a gizmo", "Ctrl+drag"},
                                                            {"Change a number finely", "Shift+drag"},
                                                            {"Type a number", "Click"},
                                                            {"Zoom the timeline", "Ctrl+wheel"},
                                                            {"Pan the timeline", "Right drag"},
                                                            {"Add a curve key", "Double-click"},
                                                            {"Copy or paste a section", "Right-click"}});
    const auto line = [](std::string_view what, const std::string& how) {
        ImGui::TableNextColumn();
        const glm::vec2 low = cursor();
        const glm::vec2 size(room().x - px(20), ImGui::GetFontSize());
        ImGui::Dummy(im(size));
        draw_text(what, low, low + size);
        draw_text(how, low, low + size, color::accent, 1);
    };
    if (ImGui::BeginTable("shortcuts", 3)) {
        for (const Command& command : all_commands()) {
            if (command.shortcut.key != 0) line(command.name, describe(command.shortcut));
        }
        for (const auto& [what, how] : gestures) line(what, how);
        ImGui::EndTable();
    }
    return button("Close", true, px(84));
}

}  // namespace

bool Dialogs::draw_palette() {
    if (ImGui::IsWindowAppearing()) {
        search_.clear();
        focus_next_field();
    }
    if (live_text("##search", search_, room().x, "A command or a preset") || ImGui::IsWindowAppearing())
        highlighted_ = 0;
    const int moved = (pressed(ImGuiKey_DownArrow) ? 1 : 0) - (pressed(ImGuiKey_UpArrow) ? 1 : 0);
    highlighted_ = std::max(highlighted_ + moved, 0);
    int count = 0;
    bool done = false;
    const auto offer = [&](const std::string& name, const std::string& keys) {
        if (!matches_search(name, search_)) return false;
        const bool current = count++ == highlighted_;
        const glm::vec2 low = cursor();
        const bool chosen = list_item(name, current) || (current && pressed(ImGuiKey_Enter));
        draw_text(keys, low, vec(ImGui::GetItemRectMax()) - px(4), color::dim, 1);
        if (current && moved != 0) ImGui::SetScrollHereY();
        done |= chosen;
        return chosen;
    };
    ImGui::BeginChild("matches");
    for (const Command& command : all_commands()) {
        if (commands_.enabled(command) && offer(std::string(command.name), describe(command.shortcut)))
            commands_.run_later(command.name);
    }
    for (const Effect& effect : library_presets()) {
        if (offer("Preset: " + effect.name, "")) documents_.open_copy(effect);
    }
    ImGui::EndChild();
    highlighted_ = std::min(highlighted_, std::max(count - 1, 0));
    return done;
}

bool Dialogs::draw_rescale() {
    if (ImGui::IsWindowAppearing()) size_ = time_ = 1;
    paragraph("Speeds, forces and rates follow, so the effect keeps its look.");
    if (!documents_.tab().draft.effects.empty())
        paragraph("Nested effects change their size and their start, and keep their own pace.");
    number_field(size_, {{1e-3, 1e3}, 0.01, "× as large"}, begin_row("Size"), "scale/size");
    number_field(time_, {{1e-3, 1e3}, 0.01, "× as long"}, begin_row("Time"), "scale/time");
    const bool applied = button("Scale", true, px(84));
    if (applied) {
        documents_.tab().change_original("Scale the effect", [this](Effect& effect) {
            change_with_variants(effect, [this](Effect& version) { version = rescaled(version, size_, time_); });
        });
    }
    ImGui::SameLine();
    return button("Cancel", false, px(84)) || applied;
}

void Dialogs::draw() {
    const Dialog dialog = dialog_;
    if (dialog == Dialog::None) return;
    if (!(dialog == Dialog::Palette     ? begin_dialog("Commands", {460, 400})
          : dialog == Dialog::Shortcuts ? begin_dialog("Shortcuts", {860, 0})
                                        : begin_dialog("Scale the effect", {380, 0})))
        return;
    if ((dialog == Dialog::Palette     ? draw_palette()
         : dialog == Dialog::Shortcuts ? draw_shortcuts()
                                       : draw_rescale()) ||
        pressed(ImGuiKey_Escape)) {
        dialog_ = Dialog::None;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace mote
