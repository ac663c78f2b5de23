#pragma once

// A thin C++20 wrapper over mote.h, which documents every call.
#include <mote.h>

#include <memory>
#include <new>
#include <span>
#include <string_view>

namespace mote {
inline namespace api {

/// A handle, to be copied freely. The world owns the instance, and must outlive the handle.
class Instance {
public:
    Instance() = default;
    Instance(mote_world* world, mote_instance handle) : world_(world), handle_(handle) {}

    explicit operator bool() const { return handle_ != 0; }
    [[nodiscard]] mote_instance handle() const { return handle_; }
    [[nodiscard]] bool finished() const { return mote_is_finished(world_, handle_) != 0; }

    mote_result move(const mote_pose& pose) { return mote_move(world_, handle_, &pose); }
    mote_result teleport(const mote_pose& pose) { return mote_teleport(world_, handle_, &pose); }
    mote_result stop() { return mote_stop(world_, handle_); }
    mote_result resume() { return mote_resume(world_, handle_); }
    mote_result kill() { return mote_kill(world_, handle_); }
    mote_result reset() { return mote_reset(world_, handle_); }
    mote_result seek(double time) { return mote_seek(world_, handle_, time); }
    mote_result set_time_scale(float scale) { return mote_set_time_scale(world_, handle_, scale); }
    mote_result set(const char* parameter, float value) { return set(parameter, std::span(&value, 1)); }
    mote_result set(const char* parameter, std::span<const float> values) {
        return mote_set_parameter(world_, handle_, parameter, values.data(), values.size());
    }
    mote_result set_grade(float hue, float saturation = 1, float brightness = 1) {
        return mote_set_grade(world_, handle_, hue, saturation, brightness);
    }
    mote_result emit(const char* emitter, uint32_t count, const mote_pose* pose = nullptr) {
        return mote_emit(world_, handle_, emitter, count, pose);
    }
    mote_result emit(const char* emitter, std::span<const mote_particle> particles, uint32_t given = MOTE_GIVE_ALL) {
        return mote_emit_particles(world_, handle_, emitter, particles.data(), particles.size(), given);
    }

private:
    mote_world* world_ = nullptr;
    mote_instance handle_ = 0;
};

/// Owns a world. For any call that is not here, pass `get()` to the C function.
class World {
public:
    explicit World(const mote_world_def& def = {}) : world_(mote_create_world(&def), mote_destroy_world) {}

    explicit operator bool() const { return world_ != nullptr; }
    [[nodiscard]] mote_world* get() const { return world_.get(); }
    [[nodiscard]] std::string_view last_message() const { return mote_last_message(get()); }

    mote_effect load(const char* path) { return mote_load_effect(get(), path); }
    mote_effect load_from_memory(std::string_view text, const char* folder = nullptr) {
        return mote_load_effect_from_memory(get(), text.data(), text.size(), folder);
    }
    mote_effect variant(mote_effect effect, const char* name) { return mote_get_variant(get(), effect, name); }
    mote_result reload(mote_effect effect) { return mote_reload_effect(get(), effect, nullptr, 0); }
    mote_result unload(mote_effect effect) { return mote_unload_effect(get(), effect); }

    Instance spawn(mote_effect effect, const mote_spawn_def& def = mote_default_spawn_def()) {
        return {get(), mote_spawn(get(), effect, &def)};
    }
    mote_result step(double seconds) { return mote_step(get(), seconds); }
    mote_result set_viewer(const mote_camera& camera) { return mote_set_viewer(get(), &camera); }
    mote_result shift_origin(const mote_vec3& new_origin) { return mote_shift_origin(get(), &new_origin); }
    mote_result set_gravity(const mote_vec3& gravity) { return mote_set_gravity(get(), 0, &gravity); }
    mote_result set_wind(const mote_vec3& velocity) { return mote_set_wind(get(), 0, &velocity); }

    /// They take the place of the presets' own.
    mote_result set_lights(std::span<const mote_light> lights) {
        static constexpr mote_light none{};
        return mote_set_lights(get(), lights.empty() ? &none : lights.data(), lights.size());
    }
    /// Those that particles give.
    std::span<const mote_light> lights() { return listed(mote_get_lights, mote_instance{0}); }

    std::span<const mote_event> events() { return listed(mote_get_events); }
    std::span<const mote_batch> batches(const mote_camera* camera = nullptr) {
        return listed(mote_fill_batches, camera);
    }
    std::span<const mote_vertex> vertices(size_t batch) { return listed(mote_get_vertices, batch); }

private:
    template <class Item, class... Parameters, class... Arguments>
    std::span<const Item> listed(const Item* (*function)(Parameters...), Arguments... arguments) {
        size_t count = 0;
        const Item* first = function(get(), arguments..., &count);
        return {first, count};
    }

    std::unique_ptr<mote_world, void (*)(mote_world*)> world_;
};

}  // namespace api
}  // namespace mote
