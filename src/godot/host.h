#pragma once

// The one world that all of Godot's nodes share, and the static methods of MoteNative through which scripts reach it.
#include <mote.h>

#include <filesystem>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "godot/engine.h"
#include "sim/show/batch.h"

namespace mote::godot {

/// One draw of one node, as the scripts were last told of it.
struct Slot {
    std::uint64_t look = 0;
    std::int32_t number = 0;  ///< Its range's place in the stage's data.
    std::int32_t indices = 0, repeats = 0, page = 0, order = 0;
    bool is_drawn = false;
    bool operator==(const Slot&) const = default;
};

/// What one node plays. It outlasts the instances that each play makes.
struct Player {
    std::uint64_t id = 0;
    std::uint64_t stage = 0;  ///< 0 while it is hidden.
    mote_instance instance = 0;
    mote_spawn_def def = mote_default_spawn_def();
    bool has_begun = false;  ///< Until it has, a move leaves no streak.
    bool has_finished = false;
    bool gives_light = false;
    Variant tracer{};
    Variant watched{}, last_seen{};  ///< A Callable for what its node changes without a word, and its last answer.
    std::vector<Slot> slots{};
    Bounds bounds{};  ///< With some room to grow.
};

/// The nodes that one camera sees, which share a data texture.
struct Stage {
    std::vector<std::int32_t> free_slots;
    std::int32_t slot_count = 0;
    std::vector<std::size_t> page_rows;
};

struct Host {
    Host();
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() { mote_destroy_world(world); }

    /// Throws the world's message, unless all went well or the instance has gone.
    void check(mote_result result) const;
    Player& player(const Variant& id) { return players.at(id.whole()); }
    void release_slots(Player& player);

    mote_world* world = nullptr;
    std::uint64_t last_id = 0;
    std::map<std::uint64_t, Player> players;
    std::unordered_map<mote_instance, Player*> owners;
    std::map<std::uint64_t, Stage> stages;
    /// The numbers of the descriptions that scripts have been given for each effect. Any other comes with its draw.
    std::unordered_map<mote_effect, std::unordered_set<std::uint64_t>> looks;
    std::map<std::filesystem::path, std::filesystem::file_time_type> files_read;
    std::string last_file;
};

using Arguments = std::span<const Variant* const>;

struct Method {
    const char* name;
    std::size_t argument_count;
    Variant (*run)(Host& host, Arguments in);
};

Variant describe_look(const mote_draw_description& look);

std::span<const Method> preset_methods();
std::span<const Method> player_methods();
std::span<const Method> stage_methods();

inline glm::vec3 vec(const mote_vec3& v) {
    return {v.x, v.y, v.z};
}

}  // namespace mote::godot
