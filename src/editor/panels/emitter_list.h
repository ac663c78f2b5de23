#pragma once

#include "editor/commands.h"
#include "editor/model/player.h"
#include "editor/model/tab.h"

namespace mote {

class EmitterList {
public:
    /// `frame` may be null.
    void draw(Tab& tab, const Player::Frame* frame, Commands& commands, glm::vec2 size);
    /// Of the selected emitter.
    void begin_renaming() { renaming_frames_ = 0; }

private:
    void rename_in_place(Tab& tab, std::size_t index, float width);

    std::optional<int> renaming_frames_;  ///< How long the name has been a text field.
};

}  // namespace mote
