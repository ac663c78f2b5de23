#pragma once

// All that differs between Dear ImGui 1.86, which Debian 12 has, and 1.92.
#include <imgui.h>

#include <string_view>

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

namespace mote {

/// Joins ImGui's keys and clipboard to GLFW's.
void connect_imgui();
// Keys and modifiers are in GLFW's numbers.
void send_modifiers(int modifiers);
void send_key(int key, bool down);
void send_button(int button, bool down);
void send_pointer(ImVec2 place);
void send_scroll(float lines);
bool pressed(ImGuiKey key, bool repeats = true);

/// Dialogs stay. Having closed a menu, the key does nothing more in that frame.
void close_menus_on_escape();
void focus_next_field();
void begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags);
/// Ends with an ellipsis if `size`, the words' own, does not fit.
void draw_shortened(std::string_view words, ImVec2 low, ImVec2 high, ImVec2 size);

ImTextureID texture_id(unsigned texture);
bool font_has_glyph(ImWchar character);
/// Call after the font atlas has changed, between frames.
void upload_fonts();

}  // namespace mote
