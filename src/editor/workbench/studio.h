#pragma once

#include "asset/asset_cache.h"
#include "editor/model/project.h"
#include "editor/widgets/pictures.h"
#include "picture/renderer.h"
#include "sim/context.h"

namespace mote {

/// What panels make their pictures with.
struct Studio {
    AssetCache assets;
    Renderer renderer;
    Context context;  ///< For small playings on the interface's thread.
    Pictures pictures;
    Project project;
    bool animating = false;  ///< Set in each frame by whatever needs the next.
};

}  // namespace mote
