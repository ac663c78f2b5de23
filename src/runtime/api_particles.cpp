// Emitting and reading single particles.
#include <fmt/core.h>
#include "runtime/calls.h"
#include "sim/show/inspect.h"

using namespace mote;

namespace {

enum class Among { Own, All };

template <class Body>
mote_result on_emitter(mote_world* world, mote_instance instance, const char* name, Among among, const char* problem,
                       const Body& body) {
    return on_actor(world, instance, problem, [&](Actor& actor) {
        const Plan& plan = actor.instance.plan();
        const std::size_t count = among == Among::Own ? plan.emitters.size() : plan.all_emitters.size();
        std::size_t index = 0;
        while (index < count && name != nullptr && plan.all_emitters[index]->emitter->name != name) ++index;
        if (index == count)
            return world->fail(MOTE_BAD_ARGUMENT,
                               fmt::format("the effect has no emitter \"{}\"{}", name != nullptr ? name : "",
                                           count < plan.all_emitters.size() ? " of its own" : ""));
        body(actor, index);
        return MOTE_OK;
    });
}

bool is_fine(const mote_particle& p, std::uint32_t given) {
    const auto fine = [given](std::uint32_t flag, bool holds) { return (given & flag) == 0 || holds; };
    return fine(MOTE_GIVE_POSITION, all_within(&p.position)) && fine(MOTE_GIVE_VELOCITY, all_within(&p.velocity)) &&
           fine(MOTE_GIVE_LIFE, within(p.life, 0, longest_time)) && fine(MOTE_GIVE_COLOR, all_within(&p.color)) &&
           fine(MOTE_GIVE_SIZE, within(p.size[0], 0) && within(p.size[1], 0));
}

}  // namespace

mote_result mote_emit(mote_world* world, mote_instance instance, const char* emitter, uint32_t count,
                      const mote_pose* pose) {
    return on_emitter(world, instance, emitter, Among::Own, pose != nullptr ? check(pose) : nullptr,
                      [&](Actor& actor, std::size_t index) {
                          actor.instance.request(
                              {index, count, pose != nullptr ? pose_of(*pose) : actor.instance.state().pose.wanted});
                      });
}

mote_result mote_emit_particles(mote_world* world, mote_instance instance, const char* emitter,
                                const mote_particle* particles, size_t count, uint32_t given) {
    const bool fine = count == 0 || (particles != nullptr &&
                                     std::all_of(particles, particles + count,
                                                 [given](const mote_particle& p) { return is_fine(p, given); }));
    return on_emitter(
        world, instance, emitter, Among::Own, unless(fine, "a particle is null, or has a number out of range"),
        [&](Actor& actor, std::size_t index) {
            if ((given & (MOTE_GIVE_COLOR | MOTE_GIVE_SIZE)) != 0 && !actor.instance.plan().options.given_looks)
                actor.effect->replan(actor.instance, true);
            for (const mote_particle& p : std::span(particles, count)) {
                BirthRequest request{index, 1, actor.instance.state().pose.wanted};
                if ((given & MOTE_GIVE_POSITION) != 0) request.position = to_glm(p.position);
                if ((given & MOTE_GIVE_VELOCITY) != 0) request.velocity = to_glm(p.velocity);
                if ((given & MOTE_GIVE_LIFE) != 0) request.life = p.life;
                if ((given & MOTE_GIVE_COLOR) != 0)
                    request.color = glm::clamp(glm::vec4(p.color[0], p.color[1], p.color[2], p.color[3]), 0.0F, 1.0F);
                if ((given & MOTE_GIVE_SIZE) != 0) request.size = glm::vec2(p.size[0], p.size[1]);
                actor.instance.request(request);
            }
        });
}

mote_result mote_get_particles(mote_world* world, mote_instance instance, const char* emitter, mote_particle* particles,
                               size_t capacity, size_t* count) {
    const char* problem =
        unless(count != nullptr && (particles != nullptr || capacity == 0), "the particles or the count are null");
    return on_emitter(world, instance, emitter, Among::All, problem, [&](Actor& actor, std::size_t index) {
        *count = 0;
        inspect(actor.instance, index, [&](const ParticleInfo& p) {
            if (*count < capacity) {
                particles[*count] = {p.id,
                                     p.age,
                                     p.life,
                                     to_c(p.position),
                                     to_c(p.velocity),
                                     {p.color.r, p.color.g, p.color.b, p.color.a},
                                     {p.size.x, p.size.y},
                                     p.angle,
                                     p.frame};
            }
            ++*count;
        });
    });
}
