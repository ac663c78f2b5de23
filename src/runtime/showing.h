#pragma once

#include "runtime/draw_list.h"
#include "sim/show/crowd.h"
#include "sim/show/triangles.h"

namespace mote {

/// The batches that a world last filled, and what has been made of them.
struct Showing {
    explicit Showing(const Allocator& allocator) : scene(allocator), triangles(allocator), draws(allocator) {}

    /// Forgets the batches, and frees their memory. Descriptions stay.
    void trim(const Allocator& allocator) {
        batches = std::vector<mote_batch>();
        scene = Scene(allocator);
        crowd = {};
        triangles = Triangles(allocator);
        draws.trim();
    }

    View view;
    std::optional<View> culling_view;
    Scene scene;
    Crowd crowd;
    std::vector<Whereabouts> instances;

    std::vector<mote_instance> handles;  ///< Of their families, if the game chose them.
    std::vector<std::size_t> owners;     ///< Each batch's place among those, if they were kept apart.
    std::vector<mote_batch> batches;     ///< One for each of the scene's.
    Triangles triangles;
    DrawList draws;
};

}  // namespace mote
