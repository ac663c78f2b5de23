#pragma once

// What every function of the C interface does at the border: it checks what comes in, and lets no exception out.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "runtime/world.h"

namespace mote {

template <class Body>
mote_result call(mote_world* world, const Body& body) noexcept {
    if (world == nullptr) return MOTE_BAD_HANDLE;
    try {
        const DefaultFloatMode mode;
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return MOTE_OK;
        } else {
            return body();
        }
    } catch (const std::bad_alloc&) {
        return world->fail(MOTE_FAILED, "out of memory");
    } catch (const std::exception& error) {
        return world->fail(MOTE_FAILED, error.what());
    }
}

/// Runs `body` on what a handle stands for, unless that has gone or `problem` says what is wrong with an argument.
template <class Handles, class Body>
mote_result call_on(mote_world* world, Handles mote_world::*table, std::uint64_t handle, const char* problem,
                    const Body& body) noexcept {
    return call(world, [&] {
        auto* found = (world->*table).find(handle);
        if (found == nullptr) return world->fail(MOTE_BAD_HANDLE, "the handle is stale, or is not of this kind");
        if (problem != nullptr) return world->fail(MOTE_BAD_ARGUMENT, problem);
        return call(world, [&] { return body(*found); });
    });
}

/// For a `body` that allows for the actor's being aboard a convoy.
template <class Body>
mote_result glance_at(mote_world* world, mote_instance handle, const char* problem, const Body& body) noexcept {
    return call_on(world, &mote_world::actors, handle, problem, body);
}

template <class Body>
mote_result on_actor(mote_world* world, mote_instance handle, const char* problem, const Body& body) noexcept {
    return glance_at(world, handle, problem, [&](Actor& actor) {
        world->roster.wake(actor);
        return body(actor);
    });
}

inline const char* unless(bool fine, const char* problem) {
    return fine ? nullptr : problem;
}

inline bool within(double number, double least = -largest_number, double most = largest_number) {
    return number >= least && number <= most;
}

/// For a struct of nothing but floats.
template <class Floats>
bool all_within(const Floats* floats) {
    if (floats == nullptr) return false;
    std::array<float, sizeof(Floats) / sizeof(float)> numbers;
    std::memcpy(numbers.data(), floats, sizeof(Floats));
    return std::ranges::all_of(numbers, [](float number) { return within(number); });
}

inline const char* check(const mote_pose* pose) {
    return unless(all_within(pose), "the pose is null, or not finite");
}

inline glm::vec3 to_glm(const mote_vec3& v) {
    return {v.x, v.y, v.z};
}
inline mote_vec3 to_c(const glm::vec3& v) {
    return {v.x, v.y, v.z};
}

inline Pose pose_of(const mote_pose& pose) {
    const mote_quat& q = pose.rotation;
    return {to_glm(pose.position), glm::normalize(glm::dquat(q.w, q.x, q.y, q.z))};
}

inline glm::dvec3 mirror_of(std::uint32_t flags) {
    const auto sign = [flags](std::uint32_t flag) { return (flags & flag) != 0 ? -1 : 1; };
    return {sign(MOTE_MIRROR_X), sign(MOTE_MIRROR_Y), sign(MOTE_MIRROR_Z)};
}

inline View view_of(const mote_camera& camera) {
    View view;
    std::memcpy(&view.view[0].x, camera.view, sizeof camera.view);
    std::memcpy(&view.projection[0].x, camera.projection, sizeof camera.projection);
    return view;
}

}  // namespace mote
