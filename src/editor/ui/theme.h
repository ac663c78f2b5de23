#pragma once

#include <imgui.h>

#include <set>
#include <string_view>

namespace mote {

namespace color {
inline constexpr ImU32 ground = IM_COL32(17, 18, 21, 255);
inline constexpr ImU32 panel = IM_COL32(33, 35, 40, 255);
inline constexpr ImU32 field = IM_COL32(22, 23, 27, 255);
inline constexpr ImU32 raised = IM_COL32(47, 50, 57, 255);
inline constexpr ImU32 hovered = IM_COL32(62, 66, 76, 255);
inline constexpr ImU32 text = IM_COL32(224, 226, 231, 255);
inline constexpr ImU32 dim = IM_COL32(142, 147, 158, 255);
inline constexpr ImU32 accent = IM_COL32(104, 168, 245, 255);
inline constexpr ImU32 accent_medium = IM_COL32(58, 104, 164, 255);
inline constexpr ImU32 accent_faint = IM_COL32(42, 62, 90, 255);
inline constexpr ImU32 warning = IM_COL32(244, 186, 84, 255);
inline constexpr ImU32 variant = IM_COL32(204, 150, 255, 255);
inline constexpr ImU32 nested = IM_COL32(96, 200, 176, 255);
inline constexpr ImU32 nested_medium = IM_COL32(56, 128, 114, 255);
inline constexpr ImU32 error = IM_COL32(246, 118, 108, 255);
inline constexpr ImU32 axes[] = {IM_COL32(236, 96, 96, 255), IM_COL32(128, 208, 96, 255), IM_COL32(92, 152, 250, 255)};

constexpr ImU32 faded(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}
}  // namespace color

/// Fork Awesome's.
namespace icon {
inline constexpr const char *play = "\uf04b", *pause = "\uf04c", *back = "\uf048", *forward = "\uf051",
                            *restart = "\uf049", *plus = "\uf067", *trash = "\uf1f8", *copy = "\uf24d", *eye = "\uf06e",
                            *eye_shut = "\uf070", *move = "\uf047", *turn = "\uf01e", *reset = "\uf0e2",
                            *folder = "\uf07b", *open = "\uf07c", *file = "\uf016", *star = "\uf005",
                            *warning = "\uf071", *expanded = "\uf078", *collapsed = "\uf054", *up = "\uf062",
                            *down = "\uf063", *close = "\uf00d", *magnet = "\uf076", *hand = "\uf256", *dice = "\uf074",
                            *curve = "\uf201", *solo = "\uf192", *world = "\uf0ac", *frame = "\uf065",
                            *magic = "\uf0d0", *cube = "\uf1b2", *link = "\uf0c1", *more = "\uf141",
                            *variants = "\uf126", *group = "\uf247", *differs = "≠";
}

/// A length of the interface, at its present scale.
float px(float length);
ImFont* heading_font();

/// Asks for the glyphs of text that came from a user. They are there from the next frame, if the system has them.
void need_glyphs(std::string_view text);

/// Between frames: rebuilds the style and the fonts if the scale or the glyphs needed are new.
void update_theme(double scale);

}  // namespace mote
