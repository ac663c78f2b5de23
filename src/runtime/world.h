#pragma once

// What stands behind the C interface's opaque pointer.
#include <mote.h>

#include "asset/asset_cache.h"
#include "runtime/budget.h"
#include "runtime/handles.h"
#include "runtime/roster.h"
#include "runtime/showing.h"
#include "runtime/texture_book.h"

struct mote_world {
    explicit mote_world(const mote_world_def& def);

    /// Fills in the effect's plan from a preset, or from its file if `text` is null. Sets the message either way.
    bool load(mote::LoadedEffect& effect, const char* text, std::size_t size);
    /// It has no plan yet.
    mote::LoadedEffect& add_effect(mote::LoadedEffect described);
    /// With its variants, and the instances of them all.
    void unload(mote::LoadedEffect& effect);
    /// Sets the message.
    void tell(std::string_view file, const mote::Diagnostics& diagnostics);
    /// Forgets all that refers to effects' present plans.
    void forget_plans();
    void disband_convoys();
    void forget_unused_assets();
    void set_lister(mote_folder_lister lister);
    void shift_origin(const glm::dvec3& new_origin);

    mote::Actor& spawn(mote::LoadedEffect& effect, const mote_spawn_def& def);
    void kill(mote::Actor& actor);
    void step(double seconds);
    /// Frees the memory that is only kept for later.
    void trim();
    /// For instances, particles, batches and draws, in use or kept.
    [[nodiscard]] std::size_t bytes() const;
    /// Calls `visit` with each instance, oldest first, which may be aboard a convoy.
    template <class Visit>
    void glance_at_actors(const Visit& visit) const {
        for (const mote::Roster::Entry& entry : roster.all()) {
            if (entry.actor != nullptr) visit(*entry.actor);
        }
    }
    /// Likewise, but each is woken, and may be changed or killed.
    template <class Visit>
    void for_each_actor(const Visit& visit) {
        glance_at_actors([&](mote::Actor& actor) {
            roster.wake(actor);
            visit(actor);
        });
    }

    mote_result fail(mote_result result, std::string_view why) {
        message = why;
        return result;
    }

    mote_world_def callbacks;
    std::mutex allocator_mutex;
    mote::Allocator allocator;
    mote::Context context;
    mote::Files files;
    mote::AssetCache assets;
    mote::Handles<mote::LoadedEffect, 0> effects;
    mote::Handles<mote::Actor, 1> actors;
    mote::Roster roster;
    std::string message;

    std::optional<mote::View> viewer;
    std::optional<glm::dvec3> gravity;
    glm::dvec3 wind{0};
    std::optional<mote::Lights> lights;  ///< The game's own.
    mote::Lights particle_lights;
    std::vector<mote_light> published_lights;
    std::vector<mote_event> events;
    double last_step = 0;
    mote::Budget budget;
    mote::Troops troops;
    /// By place in the roster, what is left to do for each instance once the troops have played.
    enum class Chore : std::uint8_t { None, Report, PlayLongStep, Board };
    std::vector<Chore> chores;

    mote::Showing showing;
    mote::Scene measured;  ///< Apart, so that asking for bounds leaves the batches alone.
    mote::TextureBook textures;
};
