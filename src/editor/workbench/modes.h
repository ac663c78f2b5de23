#pragma once
#include <string>

namespace mote {

enum class BottomPanel { Timeline, Curves, Library, Atlas, Budget, History };
enum class Tool { Move, Turn, Carry };
enum class Dialog { None, Palette, Shortcuts, Rescale, Export };

/// What the window shows, and what the pointer does. Unlike the settings, none of it is remembered.
struct Modes {
    Dialog dialog = Dialog::None;
    BottomPanel bottom = BottomPanel::Timeline;
    Tool tool = Tool::Move;
    std::string curve;  ///< The JSON pointer of the one in the large editor.
    bool varying = false;
    bool comparing = false;  ///< The variants are shown side by side.
    bool overdraw = false;
};

}  // namespace mote
