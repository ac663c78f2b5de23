#pragma once

#include "editor/commands.h"
#include "editor/model/player.h"
#include "editor/workbench/composer.h"

#include <set>

namespace mote {

/// The effect's groups, emitters and nested effects, as a tree that is arranged by dragging.
class Outline {
public:
    Outline(Composer& composer, Commands& commands) : composer_(composer), commands_(commands) {}

    /// `frame` may be null.
    void draw(Tab& tab, const Player::Frame* frame, glm::vec2 size);
    /// Of the selected part.
    void begin_renaming() { renaming_frames_ = 0; }

private:
    enum class Zone { Before, Onto, After };

    /// Something has been let go over the tree. With no row, it is below them all.
    struct Drop {
        std::optional<OutlineRow> row{};
        Zone zone = Zone::After;
        std::optional<PartId> part{};
        std::optional<Path> preset{};
    };

    void draw_row(Tab& tab, const Player::Frame* frame, const OutlineRow& row, bool has_children);
    void draw_name(Tab& tab, const OutlineRow& row, glm::vec2 size);
    void rename_in_place(Tab& tab, PartRef part, float width);
    /// For the last item.
    void take_drop(const Tab& tab, const std::optional<OutlineRow>& row);
    void carry_out(Tab& tab, const Drop& drop);
    void ask_for_trigger(Tab& tab);

    Composer& composer_;
    Commands& commands_;
    std::optional<int> renaming_frames_;  ///< How long the name has been a text field.
    std::set<std::uint32_t> folded_;      ///< By id.
    bool asks_for_menu_ = false;
    std::optional<Drop> dropped_;  ///< In this frame.
    Drop awaiting_trigger_;
};

}  // namespace mote
