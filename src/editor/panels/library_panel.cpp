#include "editor/panels/library_panel.h"

#include "editor/model/borrowing.h"
#include "editor/model/edits.h"
#include "editor/model/library.h"
#include "editor/widgets/basics.h"
#include "effect/text.h"

namespace mote {
namespace {

constexpr const char* preset_payload = "library preset";

void offer_emitters(Tab& tab, const Effect& effect) {
    text("Or add one of its emitters", color::dim);
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        if (!menu_item(effect.emitters[i].name)) continue;
        tab.select(borrow_emitter(tab.draft, library_copy(effect, tab.document.folder()), i));
        tab.edit_name = fmt::format("Add {} from {}", effect.emitters[i].name, effect.name);
    }
}

}  // namespace

const Effect* dropped_preset() {
    if (!ImGui::BeginDragDropTarget()) return nullptr;
    const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(preset_payload);
    const Effect* preset =
        payload != nullptr ? &library_presets()[*static_cast<const std::size_t*>(payload->Data)] : nullptr;
    ImGui::EndDragDropTarget();
    return preset;
}

void LibraryPanel::draw_card(const Effect& effect, glm::vec2 size, bool& may_load) {
    const Named id(effect.name);
    const glm::vec2 low = cursor();
    const float side = ImGui::GetFrameHeight();
    const glm::vec2 picture_end = low + size - glm::vec2(0, side);
    ImGui::BeginGroup();
    if (ImGui::InvisibleButton("open", im(picture_end - low)) && ImGui::GetDragDropPayload() == nullptr)
        documents_.open_copy(effect);
    probe("preset/" + effect.name);
    const bool hovered = ImGui::IsItemHovered();
    const bool asks = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    const bool visible = ImGui::IsItemVisible();
    if (ImGui::BeginDragDropSource()) {
        const auto index = static_cast<std::size_t>(&effect - library_presets().data());
        ImGui::SetDragDropPayload(preset_payload, &index, sizeof index);
        text("Nest " + effect.name);
        text("Drop it on an emitter to play it on an event.", color::dim);
        ImGui::EndDragDropSource();
    }
    if (visible) {
        canvas().AddRectFilled(im(low), im(picture_end), color::field);
        if (!previews_.contains(&effect) && std::exchange(may_load, false))
            previews_.try_emplace(&effect, studio_.context, studio_.assets, effect,
                                  effect.effects.empty() ? Path() : library_folder());
        if (previews_.contains(&effect)) previews_.at(&effect).draw(studio_.renderer, low, picture_end, hovered);
        if (hovered) canvas().AddRect(im(low), im(picture_end), color::accent, 0, 0, px(2));
        studio_.animating |= hovered || !may_load;
    }
    draw_text(effect.name, {low.x + px(2), picture_end.y}, low + size - glm::vec2(side, 0));
    ImGui::SetCursorScreenPos(im(low + size - side));
    if (icon_button(icon::plus, "Add it, or one of its emitters, to the open effect") || asks)
        ImGui::OpenPopup("emitters");
    probe("borrow/" + effect.name);
    ImGui::EndGroup();
    if (!ImGui::BeginPopup("emitters")) return;
    if (menu_item("Nest the whole effect")) composer_.nest(effect);
    ImGui::Separator();
    offer_emitters(documents_.tab(), effect);
    ImGui::EndPopup();
}

void LibraryPanel::draw() {
    live_text("##search", search_, px(140), "Search presets", ImGuiInputTextFlags_AutoSelectAll);
    probe("search presets");
    for (const char* tag : {"2d", "3d", "fire", "smoke", "explosion", "weather", "water", "magic", "sci-fi", "hit",
                            "pick-up", "composed", "pixel-art"}) {
        flow(ImGui::CalcTextSize(tag).x + px(14));
        if (button(tag, tag_ == tag)) tag_ = tag_ == tag ? "" : tag;
    }
    ImGui::BeginChild("cards", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const int across = std::max(static_cast<int>(room().x / px(140)), 1);
    const float width = std::floor(room().x / static_cast<float>(across) - px(6));
    int count = 0;
    bool may_load = ImGui::GetFrameCount() > 2;  // The window's first picture does not wait for these.
    for (const Effect& effect : library_presets()) {
        if (!matches_search(effect.name + " " + effect.tags, search_) || (!tag_.empty() && !has_tag(effect, tag_)))
            continue;
        if (count++ % across != 0) ImGui::SameLine();
        draw_card(effect, {width, std::floor(width * 0.74F) + ImGui::GetFrameHeight()}, may_load);
    }
    if (count == 0) paragraph("No preset matches.");
    ImGui::EndChild();
}

}  // namespace mote
