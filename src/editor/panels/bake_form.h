#pragma once

#include "bake/settings.h"
#include "editor/model/tab.h"

namespace mote {

/// The rows that set up a bake.
void draw_bake_form(BakeSettings& settings, BakeFormat& format);

/// Settings that show all of an effect, or one loop of it.
BakeSettings suggest_bake(const Tab& tab);

}  // namespace mote
