#include "editor/panels/emitter_list.h"

#include "editor/model/edits.h"
#include "editor/panels/panels.h"

namespace mote {
namespace {

/// Returns the place that the emitter is being dragged to, if that is another.
std::optional<std::size_t> draw_name(Tab& tab, std::size_t index, glm::vec2 size) {
    const Emitter& emitter = tab.draft.emitters[index];
    const glm::vec2 low = cursor();
    ImGui::Selectable("##emitter", tab.selection.contains(emitter), 0, im(size));
    probe("emitter/" + emitter.name);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) tab.select(index, ImGui::GetIO().KeyCtrl);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && !tab.selection.contains(emitter)) tab.select(index);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0) &&
        (mouse().y < low.y - px(4) || mouse().y > low.y + size.y + px(4)))
        return mouse().y < low.y ? index - 1 : index + 1;
    return std::nullopt;
}

void draw_label(const Tab& tab, const Player::Frame* frame, std::size_t index, glm::vec2 low, glm::vec2 size) {
    const Emitter& emitter = tab.draft.emitters[index];
    const std::string count = frame != nullptr ? std::to_string(frame->alive[index]) : "";
    const bool heard = emitter.enabled && tab.soloed().value_or(index) == index;
    canvas().AddCircleFilled(im(low + glm::vec2(px(8), size.y / 2)), px(4),
                             color::faded(packed(emitter.color.at(0.3)), heard ? 255 : 70));
    draw_text(emitter.name, low + glm::vec2(px(20), 0),
              low + size - glm::vec2(ImGui::CalcTextSize(count.c_str()).x + px(6), 0),
              heard ? color::text : color::dim);
    draw_text(count, low, low + size, color::dim, 1);
}

}  // namespace

void EmitterList::rename_in_place(Tab& tab, std::size_t index, float width) {
    const int frames = renaming_frames_.value_or(0);
    if (frames == 0) focus_next_field();
    if (std::string name = tab.draft.emitters[index].name; text_field("##name", name, width))
        rename_emitter(tab.draft, index, name);
    renaming_frames_ = frames < 2 || ImGui::IsItemActive() ? std::optional(frames + 1) : std::nullopt;
}

void EmitterList::draw(Tab& tab, const Player::Frame* frame, Commands& commands, glm::vec2 size) {
    begin_panel("emitters", size);
    const float side = ImGui::GetFrameHeight();
    heading("Emitters");
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 3 * side);
    for (const auto& [glyph, name] :
         {std::pair(icon::plus, "Add emitter"), {icon::copy, "Duplicate emitter"}, {icon::trash, "Delete emitter"}}) {
        if (icon_button(glyph, name)) commands.run(name);
        ImGui::SameLine(0, 0);
    }
    ImGui::NewLine();
    if (list_item(fmt::format("{}  Whole effect", icon::world), !tab.selected())) tab.select(std::nullopt);
    probe("Whole effect");

    std::vector<Emitter>& emitters = tab.draft.emitters;
    std::optional<std::size_t> dragged_to;
    bool asks_for_menu = false;
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        const Named id(std::size_t{emitters[i].id.number});
        const glm::vec2 low = cursor();
        const glm::vec2 name_size(room().x - 2 * side - px(4), side);
        if (renaming_frames_ && tab.selected() == i) {
            rename_in_place(tab, i, name_size.x);
        } else {
            if (const auto place = draw_name(tab, i, name_size)) dragged_to = place;
            if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0) && !ImGui::GetIO().KeyCtrl) begin_renaming();
            asks_for_menu |= ImGui::IsItemClicked(ImGuiMouseButton_Right);
            draw_label(tab, frame, i, low, name_size);
        }
        ImGui::SameLine(0, px(4));
        if (icon_button(icon::solo, "Solo: show only this one", tab.soloed() == i))
            tab.solo = tab.soloed() == i ? std::nullopt : std::optional(emitters[i].id);
        probe("solo/" + emitters[i].name);
        ImGui::SameLine(0, 0);
        emitters[i].enabled ^= icon_button(emitters[i].enabled ? icon::eye : icon::eye_shut, "Mute: make no particles");
        probe("mute/" + emitters[i].name);
    }
    if (dragged_to && tab.selected()) tab.move_selected_emitter(*dragged_to);
    if (asks_for_menu) ImGui::OpenPopup("emitter");
    if (ImGui::BeginPopup("emitter")) {
        draw_menu_items(commands, "Emitter");
        ImGui::EndPopup();
    }
    ImGui::EndChild();
}

}  // namespace mote
