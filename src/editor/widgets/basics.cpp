#include "editor/widgets/basics.h"

#include <imgui_internal.h>

#include <map>

#include "effect/fields.h"

namespace mote {
namespace {

int follow_size(ImGuiInputTextCallbackData* data) {
    auto& value = *static_cast<std::string*>(data->UserData);
    value.resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = value.data();
    return 0;
}

}  // namespace

ImU32 packed(const glm::dvec4& rgba) {
    const glm::vec4 c(rgba);
    return ImGui::ColorConvertFloat4ToU32({c.r, c.g, c.b, c.a});
}

void text(std::string_view words, ImU32 shade) {
    need_glyphs(words);
    ImGui::PushStyleColor(ImGuiCol_Text, shade);
    ImGui::TextUnformatted(words.empty() ? "" : words.data(), words.empty() ? nullptr : words.data() + words.size());
    ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 shade) {
    ImGui::PushTextWrapPos(0);
    text(words, shade);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
    ImGui::AlignTextToFramePadding();
    ImGui::PushFont(heading_font());
    text(words);
    ImGui::PopFont();
}

void draw_text(std::string_view words, glm::vec2 low, glm::vec2 high, ImU32 shade, float align) {
    if (words.empty()) return;
    need_glyphs(words);
    const char* end = words.data() + words.size();
    const ImVec2 size = ImGui::CalcTextSize(words.data(), end);
    const glm::vec2 corner = glm::floor(
        low + glm::vec2(std::max(high.x - low.x - size.x, 0.0F) * align, (high.y - low.y - ImGui::GetFontSize()) / 2));
    ImGui::PushStyleColor(ImGuiCol_Text, shade);
    draw_shortened(words, im(corner), im(high), size);
    ImGui::PopStyleColor();
}

bool list_item(std::string_view words, bool selected, float width, ImU32 shade) {
    const Named id(words);
    const glm::vec2 low = cursor();
    const glm::vec2 size(width > 0 ? width : room().x, ImGui::GetFrameHeight() - px(2));
    const bool clicked = ImGui::Selectable("##item", selected, ImGuiSelectableFlags_AllowDoubleClick, im(size));
    draw_text(words, low + glm::vec2(px(4), 0), low + size, shade);
    probe(words);
    return clicked;
}

bool lingers() {
    static glm::vec2 item;
    static double since = 0;
    static int last_frame = 0;
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return false;
    if (std::exchange(item, vec(ImGui::GetItemRectMin())) != item || ImGui::GetFrameCount() > last_frame + 1)
        since = ImGui::GetTime();
    last_frame = ImGui::GetFrameCount();
    return ImGui::GetTime() - since > 0.45;
}

void tooltip(std::string_view words) {
    if (words.empty() || !lingers()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(320));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(const std::string& label, bool primary, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, primary ? color::accent_medium : color::raised);
    const bool clicked = ImGui::Button(label.c_str(), {width, 0});
    ImGui::PopStyleColor();
    probe(label);
    return clicked;
}

bool icon_button(const char* glyph, std::string_view tip, bool lit) {
    const Named id(tip);
    const glm::vec2 low = cursor();
    const glm::vec2 size(ImGui::GetFrameHeight());
    ImGui::PushStyleColor(ImGuiCol_Button, lit ? color::accent_medium : 0);
    const bool clicked = ImGui::Button("##icon", im(size));
    ImGui::PopStyleColor();
    draw_text(glyph, low, low + size, lit || ImGui::IsItemHovered() ? color::text : color::dim, 0.5F);
    probe(tip);
    tooltip(tip);
    return clicked;
}

bool menu_item(const std::string& label, bool checked, bool enabled, const char* shortcut) {
    need_glyphs(label);
    const bool clicked = ImGui::MenuItem(label.c_str(), shortcut, checked, enabled);
    probe("menu/" + label);
    return clicked;
}

bool begin_menu(const std::string& label) {
    const bool open = ImGui::BeginMenu(label.c_str());
    if (!open) probe("menu/" + label);
    return open;
}

bool choose(std::span<const std::string_view> names, std::size_t& index, float width, const std::string& other) {
    const std::size_t before = index;
    const glm::vec2 high = cursor() + glm::vec2(width - px(4), ImGui::GetFrameHeight());
    ImDrawList& under = canvas();
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##choice", (index < names.size() ? in_words(names[index]) : other).c_str(),
                          ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
        for (std::size_t i = 0; i < names.size(); ++i) index = menu_item(in_words(names[i]), i == before) ? i : index;
        ImGui::EndCombo();
    }
    under.AddText(nullptr, px(10), im(high - glm::vec2(px(13), px(16))), color::dim, icon::expanded);
    return index != before;
}

bool live_text(const char* id, std::string& value, float width, const char* hint, ImGuiInputTextFlags flags) {
    need_glyphs(value);
    ImGui::SetNextItemWidth(width);
    return ImGui::InputTextWithHint(id, hint, value.data(), value.capacity() + 1,
                                    flags | ImGuiInputTextFlags_CallbackResize, follow_size, &value);
}

bool live_lines(const char* id, std::string& value, glm::vec2 size) {
    need_glyphs(value);
    return ImGui::InputTextMultiline(id, value.data(), value.capacity() + 1, im(size),
                                     ImGuiInputTextFlags_CallbackResize, follow_size, &value);
}

bool text_field(const char* id, std::string& value, float width, const char* hint) {
    static std::map<ImGuiID, std::string> typed;
    const ImGuiID key = ImGui::GetID(id);
    std::string shown = typed.contains(key) && ImGui::GetActiveID() == key ? typed[key] : value;
    if (live_text(id, shown, width, hint, ImGuiInputTextFlags_AutoSelectAll)) typed[key] = shown;
    if (ImGui::IsItemActive() || !typed.contains(key)) return false;
    std::string entered = typed.extract(key).mapped();
    return ImGui::IsItemDeactivated() && std::exchange(value, entered) != entered;
}

bool color_field(glm::dvec4& rgba, float width, const std::function<bool()>& more) {
    glm::vec4 shown(rgba);
    if (ImGui::ColorButton(
            "##swatch", {shown.r, shown.g, shown.b, shown.a},
            ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
            {width, 0}))
        ImGui::OpenPopup("picker");
    if (!ImGui::BeginPopup("picker")) return false;
    ImGui::SetNextItemWidth(px(230));
    bool changed = ImGui::ColorPicker4("##picker", &shown.r,
                                       ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                           ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_DisplayRGB |
                                           ImGuiColorEditFlags_DisplayHSV | ImGuiColorEditFlags_DisplayHex);
    probe("color/hex", {ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y - ImGui::GetFrameHeight()},
          vec(ImGui::GetItemRectMax()));
    if (changed) rgba = glm::round(glm::clamp(glm::dvec4(shown), 0.0, 1.0) * 1000.0) / 1000.0;
    changed |= more && more();
    ImGui::EndPopup();
    return changed;
}

void draw_checkers(glm::vec2 low, glm::vec2 high, float side) {
    canvas().AddRectFilled(im(low), im(high), IM_COL32(58, 58, 62, 255));
    const glm::ivec2 count((high - low) / side + 1.0F);
    for (int y = 0; y < count.y; ++y) {
        for (int x = y % 2; x < count.x; x += 2)
            canvas().AddRectFilled(im(glm::min(low + glm::vec2(x, y) * side, high)),
                                   im(glm::min(low + glm::vec2(x + 1, y + 1) * side, high)), IM_COL32(78, 78, 82, 255));
    }
}

void flow(float width) {
    ImGui::SameLine();
    if (room().x < width) ImGui::NewLine();
}

void splitter(const char* id, double& size, glm::vec2 direction, float length) {
    ImGui::InvisibleButton(id, direction.x != 0 ? ImVec2(px(5), length) : ImVec2(length, px(5)));
    probe(id);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(direction.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        canvas().AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), color::accent_medium);
    }
    if (ImGui::IsItemActive()) size += glm::dot(vec(ImGui::GetIO().MouseDelta), direction) / px(1);
}

void begin_panel(const char* id, glm::vec2 size, ImGuiWindowFlags flags) {
    begin_padded_child(id, im(size), flags);
}

bool begin_dialog(const char* title, glm::vec2 size) {
    if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    const glm::vec2 display = vec(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(im(display / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(im(glm::min(size * px(1), display * 0.94F)));
    return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

}  // namespace mote
