#include "editor/panels/variant_menu.h"

#include "editor/widgets/basics.h"
#include "effect/text.h"

#include <fmt/format.h>

namespace mote {
namespace {

void draw_overrides(Tab& tab) {
    const EffectVariant* variant = named(tab.draft.variants, tab.variant());
    if (variant == nullptr || variant->overrides.empty() || !begin_menu("Revert")) return;
    for (const Override& change : variant->overrides) {
        if (!list_item(change.pointer.substr(1), false, px(300))) continue;
        tab.change_original("Revert " + change.pointer.substr(1), [&](Effect& effect) {
            std::erase(named(effect.variants, variant->name)->overrides, change);
        });
    }
    ImGui::EndMenu();
}

}  // namespace

void VariantMenu::draw_items(Tab& tab, bool& comparing) {
    const std::string shown = tab.variant();
    if (menu_item("Original", shown.empty())) tab.show_variant("");
    for (const EffectVariant& variant : tab.draft.variants) {
        if (list_item(variant.name, variant.name == shown, 0, color::variant)) tab.show_variant(variant.name);
        probe("variant/" + variant.name);
    }
    ImGui::Separator();
    if (menu_item("New variant…", false, tab.draft.variants.size() < most_variants)) asked_ = Question::New;
    if (menu_item("Rename…", false, !shown.empty())) asked_ = Question::Rename;
    if (menu_item("Delete", false, !shown.empty())) {
        tab.change_original("Delete the variant " + shown, [&](Effect& effect) {
            std::erase_if(effect.variants, [&](const EffectVariant& variant) { return variant.name == shown; });
        });
    }
    draw_overrides(tab);
    ImGui::Separator();
    comparing ^= menu_item("Side by side", comparing, !tab.draft.variants.empty());
}

void VariantMenu::draw_name_field(Tab& tab) {
    const std::string shown = tab.variant();
    text(open_ == Question::Rename ? "The variant's name"
         : shown.empty()           ? "Name the new variant"
                                   : "Name the copy of " + shown,
         color::dim);
    if (ImGui::IsWindowAppearing()) focus_next_field();
    const bool entered = live_text("##name", name_, px(220), "ice",
                                   ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const std::string name(trimmed(name_));
    const bool is_taken = named(tab.draft.variants, name) != nullptr && !(open_ == Question::Rename && name == shown);
    if (is_taken) text("Another variant has that name.", color::error);
    if (entered && !name.empty() && !is_taken) {
        tab.change_original(
            (open_ == Question::Rename ? "Rename the variant " : "Add the variant ") + name, [&](Effect& effect) {
                EffectVariant* own = named(effect.variants, shown);
                if (open_ == Question::New)
                    own = &effect.variants.emplace_back(own != nullptr ? EffectVariant(*own) : EffectVariant{});
                if (own != nullptr) own->name = name;
            });
        tab.show_variant(name);
    }
    if ((entered && !is_taken) || pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
}

void VariantMenu::draw(Tab& tab, bool& comparing) {
    const bool is_variant = !tab.variant().empty();
    const std::string label = fmt::format("{}  {}", icon::variants,
                                          is_variant                   ? tab.variant()
                                          : tab.draft.variants.empty() ? "Variants"
                                                                       : "Original");
    const float width = std::min(ImGui::CalcTextSize(label.c_str()).x + px(18), px(150));
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetContentRegionMax().x - width, ImGui::GetCursorPosX()));
    const glm::vec2 low = cursor();
    const glm::vec2 high = low + glm::vec2(width, ImGui::GetFrameHeight());
    ImGui::PushStyleColor(ImGuiCol_Button, is_variant ? color::faded(color::variant, 90) : color::raised);
    if (ImGui::Button("##variants", im(high - low))) ImGui::OpenPopup("variants");
    ImGui::PopStyleColor();
    probe("Variants");
    tooltip(is_variant ? "Values that you change now are this variant's own."
                       : "Other versions of this effect, such as an ice one of a fire.");
    draw_text(label, low + glm::vec2(px(8), 0), high);
    if (ImGui::BeginPopup("variants")) {
        draw_items(tab, comparing);
        ImGui::EndPopup();
    }
    if (asked_ != Question::None) {
        open_ = std::exchange(asked_, Question::None);
        name_ = open_ == Question::Rename ? tab.variant() : "";
        ImGui::OpenPopup("variant name");
    }
    ImGui::SetNextWindowPos(im(high + glm::vec2(0, px(4))), ImGuiCond_Always, {1, 0});
    if (!ImGui::BeginPopup("variant name")) return;
    draw_name_field(tab);
    ImGui::EndPopup();
}

}  // namespace mote
