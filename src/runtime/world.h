#pragma once

// What stands behind the C interface's opaque pointer.
#include <mote.h>

#include "asset/asset_cache.h"
#include "runtime/handles.h"
#include "runtime/showing.h"
#include "runtime/texture_book.h"

namespace mote {

struct Actor;

struct LoadedEffect {
    mote_effect handle = 0;
    std::string path{};  ///< Empty if it came from memory.
    Path folder{};

    std::shared_ptr<const Plan> plan{};
    std::shared_ptr<const Plan> plan_with_given_looks{};  ///< Compiled when first needed.
    std::vector<std::unique_ptr<Actor>> spare{};          ///< Instances that have gone, kept for their memory.

    const std::shared_ptr<const Plan>& plan_for(bool given_looks);
};

/// An instance, and how the game wants it played.
struct Actor {
    Instance instance;
    LoadedEffect* effect;
    mote_instance handle = 0;
    mote_spawn_def def{};
    bool culled = false;
};

}  // namespace mote

struct mote_world {
    explicit mote_world(const mote_world_def& def);

    /// Fills in the effect's plan from a preset, or from its file if `text` is null. Sets the message either way.
    bool load(mote::LoadedEffect& effect, const char* text, std::size_t size);
    /// Forgets all that refers to effects' present plans.
    void forget_plans();
    void forget_unused_assets();
    void set_lister(mote_folder_lister lister);
    void shift_origin(const glm::dvec3& new_origin);

    mote::Actor& spawn(mote::LoadedEffect& effect, const mote_spawn_def& def);
    void kill(mote::Actor& actor);
    void step(double seconds);
    /// Calls `visit` with each instance, oldest first. It may kill that one. `deeply` says that it reads their
    /// particles.
    template <class Visit>
    void for_each_actor(const Visit& visit, bool deeply = false) {
        std::erase_if(order, [this](mote_instance handle) { return actors.find(handle) == nullptr; });
        for (std::size_t i = 0; i < order.size(); ++i) {
            if (deeply)
                mote::prefetch_ahead(
                    i,
                    order.size(), [this](std::size_t later) -> auto& { return actors.find(order[later])->instance; });
            visit(*actors.find(order[i]));
        }
    }

    mote_result fail(mote_result result, std::string_view why) {
        message = why;
        return result;
    }

    mote_world_def callbacks;
    mote::Allocator allocator;
    mote::Context context;
    mote::Files files;
    mote::AssetCache assets;
    mote::Handles<mote::LoadedEffect, 0> effects;
    mote::Handles<mote::Actor, 1> actors;
    std::vector<mote_instance> order;  ///< May still hold some that have gone.
    std::string message;

    std::optional<mote::View> viewer;
    std::optional<glm::dvec3> gravity;
    glm::dvec3 wind{0};
    std::optional<mote::Lights> lights;  ///< The game's own.
    mote::Lights particle_lights;
    std::vector<mote_light> published_lights;
    std::vector<mote_event> events;
    double last_step = 0;

    mote::Showing showing;
    mote::Scene measured;  ///< Apart, so that asking for bounds leaves the batches alone.
    mote::TextureBook textures;
};
