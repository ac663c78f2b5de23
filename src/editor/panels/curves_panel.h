#pragma once

#include "editor/inspector/row_context.h"

namespace mote {

/// The selected emitter's curves together, with one of them in a large editor.
class CurvesPanel {
public:
    explicit CurvesPanel(RowContext& rows) : rows_(rows) {}

    void draw();

private:
    RowContext& rows_;
    std::set<std::string> hidden_;  ///< By pointer.
};

}  // namespace mote
