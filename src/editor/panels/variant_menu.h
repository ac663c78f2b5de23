#pragma once

#include "editor/model/tab.h"

namespace mote {

/// Switches, adds, renames and removes the effect's variants, from the row of tools above the viewport.
class VariantMenu {
public:
    void draw(Tab& tab, bool& comparing);
    void ask_for_new() { asked_ = Question::New; }

private:
    enum class Question { None, New, Rename };

    void draw_items(Tab& tab, bool& comparing);
    void draw_name_field(Tab& tab);

    Question asked_ = Question::None;  ///< In this frame.
    Question open_ = Question::None;
    std::string name_;
};

}  // namespace mote
