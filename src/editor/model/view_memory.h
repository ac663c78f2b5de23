#pragma once

// How each preset was last looked at. That is one person's, so it is kept in Mote's own folder and not beside the
// preset.

#include "editor/model/tab.h"

namespace mote {

/// It writes only if the view has changed.
void remember_view(Tab& tab);
void recall_view(Tab& tab);

}  // namespace mote
