#pragma once

#include "runtime/draw_list.h"
#include "sim/show/crowd.h"
#include "sim/show/triangles.h"

namespace mote {

/// The batches that a world last filled, and what has been made of them.
struct Showing {
    explicit Showing(const Allocator& allocator) : scene(allocator), triangles(allocator), draws(allocator) {
        scene.keeps_lights = false;
    }

    View view;
    std::optional<View> culling_view;
    Scene scene;
    Crowd crowd;
    std::vector<const Instance*> instances;
    std::vector<std::pair<const Effect*, mote_effect>> effects;
    std::vector<mote_instance> owners;  ///< Of each of the scene's batches, if instances were kept apart.
    std::vector<mote_batch> batches;    ///< Those of the scene's that are not empty.
    std::vector<const Batch*> batch_sources;
    Triangles triangles;
    DrawList draws;
};

}  // namespace mote
