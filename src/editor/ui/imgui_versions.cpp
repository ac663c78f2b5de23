#include "editor/ui/imgui_versions.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include <array>
#include <cstdint>
#include <utility>

namespace mote {
namespace {

#if IMGUI_VERSION_NUM < 18700
constexpr ImGuiKey keypad_enter = ImGuiKey_KeyPadEnter;
#else
constexpr ImGuiKey keypad_enter = ImGuiKey_KeypadEnter;
#endif

constexpr auto known_keys = std::to_array<std::pair<ImGuiKey, int>>({{ImGuiKey_Tab, GLFW_KEY_TAB},
                                                                     {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                                                     {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                                                     {ImGuiKey_UpArrow, GLFW_KEY_UP},
                                                                     {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
                                                                     {ImGuiKey_PageUp, GLFW_KEY_PAGE_UP},
                                                                     {ImGuiKey_PageDown, GLFW_KEY_PAGE_DOWN},
                                                                     {ImGuiKey_Home, GLFW_KEY_HOME},
                                                                     {ImGuiKey_End, GLFW_KEY_END},
                                                                     {ImGuiKey_Insert, GLFW_KEY_INSERT},
                                                                     {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                                                     {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                                                     {ImGuiKey_Space, GLFW_KEY_SPACE},
                                                                     {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                                                     {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                                                     {keypad_enter, GLFW_KEY_KP_ENTER},
                                                                     {ImGuiKey_A, 'A'},
                                                                     {ImGuiKey_C, 'C'},
                                                                     {ImGuiKey_V, 'V'},
                                                                     {ImGuiKey_X, 'X'},
                                                                     {ImGuiKey_Y, 'Y'},
                                                                     {ImGuiKey_Z, 'Z'}});

constexpr auto read_clipboard = [](auto* /*user*/) {
    const char* text = glfwGetClipboardString(nullptr);
    return text != nullptr ? text : "";
};
constexpr auto write_clipboard = [](auto* /*user*/, const char* text) { glfwSetClipboardString(nullptr, text); };

int frame_of_taken_escape = -1;

bool is_free(ImGuiKey key) {
    return key != ImGuiKey_Escape || frame_of_taken_escape != ImGui::GetFrameCount();
}

}  // namespace

void connect_imgui() {
#if IMGUI_VERSION_NUM < 19110
    ImGui::GetIO().GetClipboardTextFn = read_clipboard;
    ImGui::GetIO().SetClipboardTextFn = write_clipboard;
#else
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read_clipboard;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = write_clipboard;
#endif
#if IMGUI_VERSION_NUM < 18700
    for (const auto& [name, key] : known_keys) ImGui::GetIO().KeyMap[name] = key;
#else
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;  // The window has a queue of its own.
#endif
}

#if IMGUI_VERSION_NUM < 18700

void send_modifiers(int modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = (modifiers & GLFW_MOD_CONTROL) != 0;
    io.KeyShift = (modifiers & GLFW_MOD_SHIFT) != 0;
    io.KeyAlt = (modifiers & GLFW_MOD_ALT) != 0;
}
void send_key(int key, bool down) {
    ImGui::GetIO().KeysDown[key] = down;
}
void send_button(int button, bool down) {
    ImGui::GetIO().MouseDown[button] = down;
}
void send_pointer(ImVec2 place) {
    ImGui::GetIO().MousePos = place;
}
void send_scroll(float lines) {
    ImGui::GetIO().MouseWheel += lines;
}
bool pressed(ImGuiKey key, bool repeats) {
    return is_free(key) && ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), repeats);
}

#else

void send_modifiers(int modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Ctrl, (modifiers & GLFW_MOD_CONTROL) != 0);
    io.AddKeyEvent(ImGuiMod_Shift, (modifiers & GLFW_MOD_SHIFT) != 0);
    io.AddKeyEvent(ImGuiMod_Alt, (modifiers & GLFW_MOD_ALT) != 0);
}
void send_key(int key, bool down) {
    for (const auto& [name, number] : known_keys) {
        if (number == key) ImGui::GetIO().AddKeyEvent(name, down);
    }
}
void send_button(int button, bool down) {
    ImGui::GetIO().AddMouseButtonEvent(button, down);
}
void send_pointer(ImVec2 place) {
    ImGui::GetIO().AddMousePosEvent(place.x, place.y);
}
void send_scroll(float lines) {
    ImGui::GetIO().AddMouseWheelEvent(0, lines);
}
bool pressed(ImGuiKey key, bool repeats) {
    return is_free(key) && ImGui::IsKeyPressed(key, repeats);
}

#endif

ImTextureID texture_id(unsigned texture) {
    return (ImTextureID)std::uintptr_t{texture};  // NOLINT(performance-no-int-to-ptr): a pointer, or later a number
}

#if IMGUI_VERSION_NUM < 19200

bool font_has_glyph(ImWchar character) {
    return ImGui::GetIO().Fonts->Fonts[0]->FindGlyphNoFallback(character) != nullptr;
}
void upload_fonts() {
    ImGui_ImplOpenGL3_NewFrame();  // The back end makes its other objects on its first frame.
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

#else

bool font_has_glyph(ImWchar character) {
    return ImGui::GetIO().Fonts->Fonts[0]->IsGlyphInFont(character);
}
void upload_fonts() {}  // It draws glyphs as they are needed.

#endif

void close_menus_on_escape() {
    if (!pressed(ImGuiKey_Escape, false)) return;
    const auto& open = GImGui->OpenPopupStack;
    int kept = open.Size;
    while (kept > 0 && open[kept - 1].Window != nullptr && (open[kept - 1].Window->Flags & ImGuiWindowFlags_Modal) == 0)
        --kept;
    if (kept == open.Size) return;
    ImGui::ClosePopupToLevel(kept, true);
    frame_of_taken_escape = ImGui::GetFrameCount();
}

void focus_next_field() {
    ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM >= 19010 && IMGUI_VERSION_NUM < 19020
    GImGui->NavFocusScopeId = GImGui->CurrentFocusScopeId;  // This release looks only in the panel that has the focus.
#endif
}

void begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM < 19000
    ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
    ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#endif
}

void draw_shortened(std::string_view words, ImVec2 low, ImVec2 high, ImVec2 size) {
    const char* end = words.data() + words.size();
#if IMGUI_VERSION_NUM < 19200
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), low, high, high.x, high.x, words.data(), end, &size);
#else
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), low, high, high.x, words.data(), end, &size);
#endif
}

}  // namespace mote
