#pragma once

#include "editor/workbench.h"

namespace mote {

/// The selected emitter's parameters, or the effect's, in sections.
class Inspector {
public:
    void draw(Workbench& bench, glm::vec2 size);

private:
    std::string search_;
};

}  // namespace mote
