#pragma once

#include <mote.h>

#include <glm/gtc/matrix_transform.hpp>
#include <thread>

#include "support.h"

namespace mote {

/// A world, used through the C interface alone.
struct Game {
    explicit Game(const mote_world_def& def = {}) : world(mote_create_world(&def)) {}
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() { mote_destroy_world(world); }

    [[nodiscard]] mote_effect load(const std::string& emitter, const std::string& effect = "") const {
        const std::string text = preset_text(emitter, effect);
        const mote_effect loaded = mote_load_effect_from_memory(world, text.data(), text.size(), nullptr);
        EXPECT_STREQ(mote_last_message(world), "");
        return loaded;
    }
    mote_instance spawn(mote_effect effect, const glm::vec3& at = glm::vec3(0)) {
        def.pose.position = {at.x, at.y, at.z};
        return mote_spawn(world, effect, &def);
    }
    void play(double seconds) const {
        for (long frame = 0; frame < std::lround(seconds * 60); ++frame) ASSERT_EQ(mote_step(world, 1.0 / 60), MOTE_OK);
    }
    std::vector<mote_particle> particles(mote_instance instance, const char* emitter = nullptr) const {
        std::size_t count = 0;
        EXPECT_EQ(mote_get_particles(world, instance, emitter, nullptr, 0, &count), MOTE_OK);
        std::vector<mote_particle> all(count);
        mote_get_particles(world, instance, emitter, all.data(), count, &count);
        return all;
    }
    [[nodiscard]] mote_effect load_from_library(const std::string& name) const {
        return mote_load_effect(world, (MOTE_ROOT "/presets/" + name + ".mote.json").c_str());
    }
    [[nodiscard]] std::uint64_t hash(mote_instance instance) const {
        std::uint64_t found = 0;
        mote_get_hash(world, instance, &found);
        return found;
    }
    [[nodiscard]] mote_status status(mote_instance instance) const {
        mote_status found{};
        mote_get_status(world, instance, &found);
        return found;
    }
    [[nodiscard]] mote_statistics statistics(mote_effect effect = 0) const {
        mote_statistics found{};
        EXPECT_EQ(mote_get_statistics(world, effect, &found), MOTE_OK);
        return found;
    }
    [[nodiscard]] std::span<const mote_batch> batches() const {
        std::size_t count = 0;
        const mote_batch* first = mote_fill_batches(world, &camera, &count);
        return {first, count};
    }

    /// Along -z from z = 10, showing 20 metres each way.
    static mote_camera flat_camera() {
        const std::array matrices = {glm::translate(glm::mat4(1), {0, 0, -10}),
                                     glm::ortho(-10.0F, 10.0F, -10.0F, 10.0F, 0.0F, 99.0F)};
        return std::bit_cast<mote_camera>(matrices);
    }

    mote_world* world;
    mote_spawn_def def = mote_default_spawn_def();
    mote_camera camera = flat_camera();
};

/// Three, which are new for each job. `calls` counts the jobs.
inline mote_world_def with_threads(int& calls) {
    mote_world_def def{};
    def.user = &calls;
    def.thread_count = 3;
    def.parallel_for = [](void* user, std::int32_t count, void (*job)(void*, std::int32_t), void* data) {
        ++*static_cast<int*>(user);
        std::vector<std::jthread> threads(static_cast<std::size_t>(count));
        for (std::int32_t i = 0; i < count; ++i) threads[static_cast<std::size_t>(i)] = std::jthread(job, data, i);
    };
    return def;
}

inline glm::dvec3 vec(const mote_vec3& v) {
    return {v.x, v.y, v.z};
}

}  // namespace mote
