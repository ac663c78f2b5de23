#include "editor/commands.h"
#include "editor/model/edits.h"
#include "editor/panels/panels.h"

namespace mote {
namespace {

void rename_in_place(Workbench& bench, std::size_t index, float width) {
    int& frames = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("renaming"));
    if (frames++ == 0) focus_next_field();
    if (std::string name = bench.tab().draft.emitters[index].name; text_field("##name", name, width))
        rename_emitter(bench.tab().draft, index, name);
    if (frames < 3 || ImGui::IsItemActive()) return;
    frames = 0;
    bench.wants_rename = false;
}

/// Returns the place that the emitter is being dragged to, if that is another.
std::optional<std::size_t> draw_name(Workbench& bench, std::size_t index, glm::vec2 size) {
    Tab& tab = bench.tab();
    const Emitter& emitter = tab.draft.emitters[index];
    const glm::vec2 low = cursor();
    ImGui::Selectable("##emitter", tab.selected == index, 0, im(size));
    probe("emitter/" + emitter.name);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Left) || ImGui::IsItemClicked(ImGuiMouseButton_Right)) tab.select(index);
    bench.wants_rename |= ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0) &&
        (mouse().y < low.y - px(4) || mouse().y > low.y + size.y + px(4)))
        return mouse().y < low.y ? index - 1 : index + 1;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) bench.wants_emitter_menu = true;
    return std::nullopt;
}

void draw_label(Workbench& bench, std::size_t index, glm::vec2 low, glm::vec2 size) {
    const Tab& tab = bench.tab();
    const Emitter& emitter = tab.draft.emitters[index];
    const std::string count = bench.frame() != nullptr ? std::to_string(bench.frame()->alive[index]) : "";
    const bool heard = emitter.enabled && tab.solo.value_or(index) == index;
    canvas().AddCircleFilled(im(low + glm::vec2(px(8), size.y / 2)), px(4),
                             color::faded(packed(emitter.color.at(0.3)), heard ? 255 : 70));
    draw_text(emitter.name, low + glm::vec2(px(20), 0),
              low + size - glm::vec2(ImGui::CalcTextSize(count.c_str()).x + px(6), 0),
              heard ? color::text : color::dim);
    draw_text(count, low, low + size, color::dim, 1);
}

}  // namespace

void draw_emitter_list(Workbench& bench, glm::vec2 size) {
    Tab& tab = bench.tab();
    begin_panel("emitters", size);
    const float side = ImGui::GetFrameHeight();
    heading("Emitters");
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 3 * side);
    for (const auto& [glyph, name] :
         {std::pair(icon::plus, "Add emitter"), {icon::copy, "Duplicate emitter"}, {icon::trash, "Delete emitter"}}) {
        if (icon_button(glyph, name)) run_command(bench, name);
        ImGui::SameLine(0, 0);
    }
    ImGui::NewLine();
    if (list_item(fmt::format("{}  Whole effect", icon::world), !tab.selected)) tab.select(std::nullopt);
    probe("Whole effect");

    std::vector<Emitter>& emitters = tab.draft.emitters;
    std::optional<std::size_t> dragged_to;
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        const Named id(emitters[i].name);
        const glm::vec2 low = cursor();
        const glm::vec2 name_size(room().x - 2 * side - px(4), side);
        if (bench.wants_rename && tab.selected == i) {
            rename_in_place(bench, i, name_size.x);
        } else {
            if (const auto place = draw_name(bench, i, name_size)) dragged_to = place;
            draw_label(bench, i, low, name_size);
        }
        ImGui::SameLine(0, px(4));
        if (icon_button(icon::solo, "Solo: show only this one", tab.solo == i))
            tab.solo = tab.solo == i ? std::nullopt : std::optional(i);
        probe("solo/" + emitters[i].name);
        ImGui::SameLine(0, 0);
        emitters[i].enabled ^= icon_button(emitters[i].enabled ? icon::eye : icon::eye_shut, "Mute: make no particles");
        probe("mute/" + emitters[i].name);
    }
    if (dragged_to && tab.selected) tab.move_selected_emitter(*dragged_to);
    if (std::exchange(bench.wants_emitter_menu, false)) ImGui::OpenPopup("emitter");
    if (ImGui::BeginPopup("emitter")) {
        draw_menu_items(bench, "Emitter");
        ImGui::EndPopup();
    }
    ImGui::EndChild();
}

}  // namespace mote
