#pragma once

#include "bake/settings.h"
#include "editor/model/tab.h"

namespace mote {

struct BakeSubject {
    Camera camera;                           ///< As the preview has it now.
    std::optional<double> pixels_per_meter;  ///< Set if lengths are shown in pixels.
    std::function<void()> ask_for_palette;
};

/// The rows that set up a bake.
void draw_bake_form(BakeSettings& settings, BakeFormat& format, const BakeSubject& subject);

/// Settings that show all of an effect, or one loop of it.
BakeSettings suggest_bake(const Tab& tab, Context& context);

}  // namespace mote
