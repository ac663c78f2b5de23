#pragma once

// What the viewport shows besides the effect.

#include "editor/model/settings.h"
#include "editor/model/tab.h"
#include "editor/workbench/studio.h"
#include "picture/canvas.h"

namespace mote {

/// The backdrop, the grid, the colliders and the references that the settings ask for.
Shot stage_shot(const Tab& tab, const Settings& settings, Studio& studio, glm::ivec2 size);

/// The side of one of the grid's cells, in metres.
double grid_cell(const Tab& tab);

/// Where a few particles of one emitter would go, from birth to death.
std::vector<std::vector<glm::dvec3>> sample_paths(Context& context, const Plan& plan, std::size_t emitter);

}  // namespace mote
