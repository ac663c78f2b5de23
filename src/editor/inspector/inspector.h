#pragma once

#include "editor/inspector/row_context.h"

namespace mote {

/// The selected emitter's parameters, or the effect's, in sections.
class Inspector {
public:
    explicit Inspector(RowContext& rows) : rows_(rows) {}

    void draw(glm::vec2 size);
    void focus_search() { takes_focus_ = true; }

private:
    RowContext& rows_;
    std::string search_;
    bool takes_focus_ = false;
};

}  // namespace mote
