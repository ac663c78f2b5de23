#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <glm/glm.hpp>
#include <span>
#include <string>
#include <utility>

#include "editor/ui/imgui_versions.h"
#include "editor/ui/probe.h"
#include "editor/ui/theme.h"

namespace mote {

inline ImVec2 im(glm::vec2 v) {
    return {v.x, v.y};
}
inline glm::vec2 vec(ImVec2 v) {
    return {v.x, v.y};
}
inline glm::vec2 cursor() {
    return vec(ImGui::GetCursorScreenPos());
}
inline glm::vec2 mouse() {
    return vec(ImGui::GetMousePos());
}
inline glm::vec2 room() {
    return glm::max(vec(ImGui::GetContentRegionAvail()), 1.0F);
}
inline ImDrawList& canvas() {
    return *ImGui::GetWindowDrawList();
}

ImU32 packed(const glm::dvec4& rgba);

/// Pushes an ImGui id for as long as it lives.
struct Named {
    explicit Named(std::string_view name) { ImGui::PushID(name.data(), name.data() + name.size()); }
    explicit Named(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
    Named(const Named&) = delete;
    Named& operator=(const Named&) = delete;
    ~Named() { ImGui::PopID(); }
};

// These show text as it is: neither % nor ## means anything in it.
void text(std::string_view words, ImU32 shade = color::text);
void paragraph(std::string_view words, ImU32 shade = color::dim);
void heading(std::string_view words);
/// On one line within a box, cut with an ellipsis. `align` runs from 0 (left) to 1 (right).
void draw_text(std::string_view words, glm::vec2 low, glm::vec2 high, ImU32 shade = color::text, float align = 0);
bool list_item(std::string_view words, bool selected, float width = 0, ImU32 shade = color::text);

/// Whether the pointer has rested on the last item.
bool lingers();
void tooltip(std::string_view words);

/// Each notes itself with the probe, under its label or its tip.
bool button(const std::string& label, bool primary = false, float width = 0);
bool icon_button(const char* glyph, std::string_view tip, bool lit = false);
bool menu_item(const std::string& label, bool checked = false, bool enabled = true, const char* shortcut = nullptr);
bool begin_menu(const std::string& label);
/// Shows the names in words. An index past them shows `other`.
bool choose(std::span<const std::string_view> names, std::size_t& index, float width, const std::string& other = "");

/// Changes `value` at each key. Returns whether it did.
bool live_text(const char* id, std::string& value, float width, const char* hint = "", ImGuiInputTextFlags flags = 0);
bool live_lines(const char* id, std::string& value, glm::vec2 size);
/// Changes `value` only when the typing is over.
bool text_field(const char* id, std::string& value, float width, const char* hint = "");
/// `more` draws below its picker, and returns whether it changed the colour.
bool color_field(glm::dvec4& rgba, float width, const std::function<bool()>& more = {});

void draw_checkers(glm::vec2 low, glm::vec2 high, float side);
/// Puts the next item on the same line if it fits there.
void flow(float width);

/// A bar between panels. `direction` is the screen axis, with the sign in which `size` grows.
void splitter(const char* id, double& size, glm::vec2 direction, float length);
void begin_panel(const char* id, glm::vec2 size, ImGuiWindowFlags flags = 0);
/// A centred modal window that opens by being called.
bool begin_dialog(const char* title, glm::vec2 size = glm::vec2(0));

}  // namespace mote
