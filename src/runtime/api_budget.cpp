// What a world may spend, and what it does.
#include "runtime/calls.h"

using namespace mote;

mote_result mote_set_particle_cap(mote_world* world, uint64_t particles) {
    return call(world, [&] { world->budget.most_particles = particles; });
}

mote_result mote_set_importance(mote_world* world, mote_instance instance, float importance) {
    return glance_at(world, instance, unless(within(importance, 0), "the importance is negative, or not finite"),
                     [&](Actor& actor) { actor.importance = importance; });
}

mote_result mote_set_quality(mote_world* world, float quality) {
    return call(world, [&] {
        if (!within(quality, 0, 1)) return world->fail(MOTE_BAD_ARGUMENT, "the quality is not from 0 to 1");
        world->budget.quality = quality;
        world->glance_at_actors([&](Actor& actor) { actor.instance.inputs().quality = quality; });
        return MOTE_OK;
    });
}

mote_result mote_set_longest_step(mote_world* world, double seconds) {
    return call(world, [&] {
        if (!within(seconds, 0)) return world->fail(MOTE_BAD_ARGUMENT, "the time is negative, or not finite");
        world->budget.longest_step = seconds;
        return MOTE_OK;
    });
}

mote_result mote_trim(mote_world* world) {
    return call(world, [&] { world->trim(); });
}

mote_result mote_get_statistics(mote_world* world, mote_effect effect, mote_statistics* statistics) {
    return call(world, [&] {
        if (effect != 0 && world->effects.find(effect) == nullptr)
            return world->fail(MOTE_BAD_HANDLE, "the handle is stale, or is not of this kind");
        if (statistics == nullptr) return world->fail(MOTE_BAD_ARGUMENT, "the place for the result is null");
        mote_statistics sum{};
        world->glance_at_actors([&](const Actor& actor) {
            if (effect != 0 && actor.effect->handle != effect) return;
            ++sum.instances;
            sum.culled_instances += actor.culled ? 1 : 0;
            sum.thinned_instances += actor.allowed < 1 || actor.instance.state().inputs.density < 1 ? 1U : 0U;
            sum.particles += actor.alive();
        });
        const Showing& showing = world->showing;
        for (const mote_batch& batch : showing.batches) {
            if (effect != 0 && batch.effect != effect) continue;
            ++sum.batches;
            (batch.kind == MOTE_STRIP ? sum.strip_vertices : sum.sprites) += batch.count;
        }
        sum.bytes = world->bytes();
        *statistics = sum;
        return MOTE_OK;
    });
}
