#pragma once

#include "editor/model/player.h"
#include "editor/model/tab.h"
#include "editor/ui/window.h"

namespace mote {

/// The present effect's particles, and what showing them costs.
struct Playback {
    Player player{Window::wake};
    double gpu_milliseconds = 0;
    double frame_seconds = 0, painting_seconds = 0;  ///< The last frame's work, and the viewport's part of it.

    /// Null until the player has caught up with the tab.
    [[nodiscard]] const Player::Frame* frame_of(const Tab& tab) const {
        const Player::Frame& shown = player.frame();
        return shown.request.subject == tab.id && shown.alive.size() == tab.plan->all_emitters.size() ? &shown
                                                                                                      : nullptr;
    }
};

}  // namespace mote
