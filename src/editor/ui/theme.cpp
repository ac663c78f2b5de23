#include "editor/ui/theme.h"

#include <imgui_internal.h>

#include <cmath>
#include <map>
#include <utility>

#include "asset/embedded.h"
#include "editor/ui/imgui_versions.h"
#include "platform/system.h"

namespace mote {

/// The text, heading and icon fonts, in that order.
EmbeddedFiles embedded_fonts();

namespace {

constexpr float font_size = 14;
constexpr std::array<ImWchar, 9> own_glyphs = {0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x203a, 0x2190, 0x2193, 0};
constexpr std::array<ImWchar, 3> icon_glyphs = {0xf000, 0xf260, 0};

/// Like the ImGui context that it styles, there is one for the program.
struct Theme {
    float scale = 0;
    std::set<unsigned> wanted;
    bool stale = true;
    std::map<Path, std::vector<ImWchar>> system_fonts;  ///< The atlas reads these ranges as it builds.
};

Theme& theme() {
    static Theme only;
    return only;
}

void add_font(std::string_view bytes, float size, const ImWchar* glyphs, bool merge) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merge;
    config.GlyphMinAdvanceX = glyphs == icon_glyphs.data() ? px(font_size) : 0;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                               std::round(px(size)), &config, glyphs);
}

void build_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    auto& system_fonts = theme().system_fonts;
    system_fonts.clear();
    for (const unsigned character : theme().wanted) {
        if (const auto file = find_font_with(character))
            system_fonts[*file].insert(system_fonts[*file].end(), 2, static_cast<ImWchar>(character));
    }
    for (std::size_t weight = 0; weight < 2; ++weight) {
        add_font(embedded_fonts()[weight].bytes, font_size + 1, own_glyphs.data(), false);
        add_font(embedded_fonts()[2].bytes, font_size - 2, icon_glyphs.data(), true);
        for (auto& [file, glyphs] : system_fonts) {
            if (glyphs.back() != 0) glyphs.push_back(0);
            ImFontConfig config;
            config.MergeMode = true;
            atlas.AddFontFromFileTTF(text_of(file).c_str(), std::round(px(font_size + 3)), &config, glyphs.data());
        }
    }
    upload_fonts();
}

void build_style() {
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 4};
    style.ItemInnerSpacing = {4, 4};
    style.ScrollbarSize = 11;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.PopupRounding = style.ChildRounding = style.WindowRounding = 4;
    style.ChildBorderSize = 0;
    style.ScaleAllSizes(theme().scale);
    const auto set = [&](ImU32 shade, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(shade);
    };
    set(color::ground, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    set(color::panel, {ImGuiCol_ChildBg, ImGuiCol_PopupBg});
    set(color::field, {ImGuiCol_FrameBg});
    set(color::raised,
        {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Separator, ImGuiCol_TitleBg,
         ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    set(color::hovered, {ImGuiCol_ButtonHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    set(color::text, {ImGuiCol_Text});
    set(color::dim, {ImGuiCol_TextDisabled});
    set(color::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
    set(color::accent_medium,
        {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
    set(color::accent_faint, {ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive});
    set(0, {ImGuiCol_Tab, ImGuiCol_TabUnfocused, ImGuiCol_ScrollbarBg});
    set(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

float px(float length) {
    return length * theme().scale;
}

ImFont* heading_font() {
    return ImGui::GetIO().Fonts->Fonts[1];
}

void need_glyphs(std::string_view text) {
    for (const char* at = text.data(); at < text.data() + text.size();) {
        unsigned character = 0;
        at += std::max(ImTextCharFromUtf8(&character, at, text.data() + text.size()), 1);
        if (character > 127 && character < 0xfffd && !font_has_glyph(static_cast<ImWchar>(character)))
            theme().stale |= theme().wanted.insert(character).second;
    }
}

void update_theme(double scale) {
    if (std::exchange(theme().scale, static_cast<float>(scale)) == theme().scale && !theme().stale) return;
    theme().stale = false;
    build_style();
    build_fonts();
}

}  // namespace mote
