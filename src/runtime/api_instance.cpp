// Spawning, steering and reading instances.
#include <fmt/core.h>
#include "runtime/calls.h"

using namespace mote;

namespace {

constexpr double fastest_time = 1000;

bool is_a_scale(float scale) {
    return within(scale, 1e-6, 1e6);
}

const char* check_spawn(const mote_spawn_def& def) {
    if (!is_a_scale(def.scale))
        return "the scale must be from a millionth to a million; start from mote_default_spawn_def";
    if (!within(def.time_scale, 0, fastest_time)) return "the time scale must be from 0 to 1000";
    if (!within(def.thin_from, 0) || !within(def.thin_to, 0) || !within(def.cull_radius, 0))
        return "a distance is negative, or not finite";
    return check(&def.pose);
}

/// Sets an input of one instance, or of all and of the world itself.
template <class Kept>
mote_result set_vector(mote_world* world, mote_instance instance, const mote_vec3* vector, glm::dvec3 Setting::*input,
                       Kept mote_world::*kept) {
    const char* problem = unless(all_within(vector), "the vector is null, or not finite");
    const auto set = [&](Actor& actor) { actor.instance.inputs().*input = to_glm(*vector); };
    if (instance != 0) return on_actor(world, instance, problem, set);
    return call(world, [&] {
        if (problem != nullptr) return world->fail(MOTE_BAD_ARGUMENT, problem);
        world->*kept = glm::dvec3(to_glm(*vector));
        world->for_each_actor(set);
        return MOTE_OK;
    });
}

}  // namespace

mote_spawn_def mote_default_spawn_def() {
    return {{{0, 0, 0}, {0, 0, 0, 1}}, 0, 0, 1, 1, 0, 0, 0};
}

mote_instance mote_spawn(mote_world* world, mote_effect effect, const mote_spawn_def* def) {
    const mote_spawn_def given = def != nullptr ? *def : mote_default_spawn_def();
    mote_instance spawned = 0;
    call_on(world, &mote_world::effects, effect, check_spawn(given),
            [&](LoadedEffect& loaded) { spawned = world->spawn(loaded, given).handle; });
    return spawned;
}

mote_result mote_move(mote_world* world, mote_instance instance, const mote_pose* pose) {
    return glance_at(world, instance, check(pose), [&](Actor& actor) {
        // Many games tell every instance its place in every frame.
        const Pose wanted = pose_of(*pose);
        if (wanted == actor.instance.state().pose.wanted) return;
        world->roster.wake(actor);
        actor.instance.move_to(wanted);
    });
}

mote_result mote_teleport(mote_world* world, mote_instance instance, const mote_pose* pose) {
    return on_actor(world, instance, check(pose), [&](Actor& actor) { actor.instance.teleport(pose_of(*pose)); });
}

mote_result mote_set_scale(mote_world* world, mote_instance instance, float scale, uint32_t mirrors) {
    return on_actor(world, instance, unless(is_a_scale(scale), "the scale must be from a millionth to a million"),
                    [&](Actor& actor) { actor.instance.rescale(scale, mirror_of(mirrors)); });
}

mote_result mote_set_trace_user(mote_world* world, mote_instance instance, void* user) {
    return on_actor(world, instance, nullptr, [&](Actor& actor) { actor.instance.inputs().tracer = user; });
}

mote_result mote_move_collider(mote_world* world, mote_instance instance, size_t index, const mote_pose* pose) {
    return on_actor(world, instance, check(pose), [&](Actor& actor) {
        if (index >= actor.instance.plan().bodies.size())
            return world->fail(MOTE_BAD_ARGUMENT, "the effect has no such collider");
        actor.instance.move_collider(index, pose_of(*pose));
        return MOTE_OK;
    });
}

mote_result mote_stop(mote_world* world, mote_instance instance) {
    return on_actor(world, instance, nullptr, [](Actor& actor) { actor.instance.inputs().emitting = false; });
}

mote_result mote_resume(mote_world* world, mote_instance instance) {
    return on_actor(world, instance, nullptr, [](Actor& actor) { actor.instance.inputs().emitting = true; });
}

mote_result mote_kill(mote_world* world, mote_instance instance) {
    return on_actor(world, instance, nullptr, [&](Actor& actor) { world->kill(actor); });
}

mote_result mote_reset(mote_world* world, mote_instance instance) {
    return on_actor(world, instance, nullptr, [](Actor& actor) {
        actor.instance.reset();
        actor.instance.inputs().emitting = true;
    });
}

mote_result mote_seek(mote_world* world, mote_instance instance, double time) {
    const char* problem = unless(within(time, 0, longest_time), "a time must be from 0 to a million seconds");
    return on_actor(world, instance, problem, [&](Actor& actor) {
        actor.instance.keep_events(false);
        actor.instance.advance_to(time);
        actor.instance.keep_events(true);
    });
}

int32_t mote_is_finished(mote_world* world, mote_instance instance) {
    const Actor* actor = world != nullptr ? world->actors.find(instance) : nullptr;
    return actor == nullptr || actor->finished() ? 1 : 0;
}

mote_result mote_set_parameter(mote_world* world, mote_instance instance, const char* name, const float* values,
                               size_t count) {
    const bool fine = name != nullptr && values != nullptr && count >= 1 && count <= 4 &&
                      std::all_of(values, values + count, [](float value) { return within(value); });
    return on_actor(
        world, instance, unless(fine, "a parameter takes a name and 1 to 4 finite numbers"), [&](Actor& actor) {
            Instance& own = actor.instance;
            const auto index = static_cast<std::size_t>(find_parameter(own.plan().effect->parameters, name));
            if (index >= own.inputs().parameters.size())
                return world->fail(MOTE_BAD_ARGUMENT, fmt::format("the effect has no parameter \"{}\"", name));
            const glm::vec4 before = own.inputs().parameters[index];
            own.set_parameter(name, {values, count});
            if (!own.plan().fixed_parameters[index]) return MOTE_OK;
            const mote_result result = call(world, [&] { actor.effect->replan(own); });
            if (result != MOTE_OK) own.set_parameter(name, {&before.x, 4});
            return result;
        });
}

mote_result mote_set_grade(mote_world* world, mote_instance instance, float hue, float saturation, float brightness) {
    const bool fine =
        within(hue) && within(saturation, 0, any_grade_factor.max) && within(brightness, 0, any_grade_factor.max);
    return on_actor(
        world, instance, unless(fine, "a grade takes a finite hue, and factors from 0 to 100"), [&](Actor& actor) {
            actor.effect->replan(actor.instance, false, !Grade{hue, saturation, brightness}.changes_nothing());
            actor.instance.inputs().grade = {std::fmod(hue / 360.0, 1.0), saturation, brightness};
            actor.instance.hand_down();
        });
}

mote_result mote_set_time_scale(mote_world* world, mote_instance instance, float scale) {
    return on_actor(world, instance, unless(within(scale, 0, fastest_time), "the time scale must be from 0 to 1000"),
                    [&](Actor& actor) { actor.def.time_scale = scale; });
}

mote_result mote_set_gravity(mote_world* world, mote_instance instance, const mote_vec3* gravity) {
    return set_vector(world, instance, gravity, &Inputs::gravity, &mote_world::gravity);
}

mote_result mote_set_wind(mote_world* world, mote_instance instance, const mote_vec3* velocity) {
    return set_vector(world, instance, velocity, &Inputs::wind, &mote_world::wind);
}

mote_result mote_get_status(mote_world* world, mote_instance instance, mote_status* status) {
    return glance_at(world, instance, unless(status != nullptr, "the status is null"), [&](const Actor& actor) {
        *status = {actor.time(), actor.alive(), actor.finished(), actor.culled};
    });
}

mote_result mote_get_hash(mote_world* world, mote_instance instance, uint64_t* hash) {
    return on_actor(world, instance, unless(hash != nullptr, "the hash is null"),
                    [&](Actor& actor) { *hash = actor.instance.hash(); });
}

mote_result mote_get_bounds(mote_world* world, mote_instance instance, mote_vec3* low, mote_vec3* high) {
    return on_actor(world, instance, unless(low != nullptr && high != nullptr, "a corner is null"), [&](Actor& actor) {
        world->measured.show(actor.instance);
        const Bounds bounds = world->measured.bounds();
        *low = to_c(bounds.low);
        *high = to_c(bounds.high);
    });
}
