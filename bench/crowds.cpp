#include <mote.h>

#include "suite.h"

namespace mote {

/// Through the C interface, as a game would play them.
double puffs() {
    const std::unique_ptr<mote_world, void (*)(mote_world*)> world(mote_create_world(nullptr), mote_destroy_world);
    const mote_effect puff = mote_load_effect(world.get(), MOTE_ROOT "/bench/puff.mote.json");
    mote_spawn_def def = mote_default_spawn_def();
    def.flags = MOTE_OWN_SEED;
    std::size_t sprites = 0;
    const auto frame = [&] {
        for (int i = 0; i < 5000 / 59; ++i) {  // Each lasts about 59 frames.
            def.pose.position.x = static_cast<float>(++def.seed % 100);
            mote_spawn(world.get(), puff, &def);
        }
        mote_step(world.get(), 1.0 / 60);
        sprites = mote_fill_batches(world.get(), nullptr, nullptr)->count;
    };
    for (int i = 0; i < 240; ++i) frame();
    return median_time(frame) / static_cast<double>(sprites);
}

/// Both put the same instances in order. The time to fill them anew is taken off.
double sorting(bool by_mote) {
    Effect effect = workload("bench/fountain");
    effect.emitters[0].render.blend = Blend::Alpha;
    Context context;
    Instance instance(context, plan_workload(effect));
    instance.advance(0);
    Scene scene;
    const glm::vec3 forward = glm::normalize(glm::vec3(1, -1, -2));
    const auto fill = [&] {
        scene.clear();
        scene.add(instance);
    };
    const double filling = median_time(fill);
    const double both = median_time([&] {
        fill();
        if (by_mote) return scene.sort(forward);
        auto& sprites = const_cast<Buffer<SpriteInstance>&>(scene.batches()[0].instances);
        std::sort(sprites.begin(), sprites.end(), [&](const SpriteInstance& a, const SpriteInstance& b) {
            return glm::dot(a.position, forward) > glm::dot(b.position, forward);
        });
    });
    return (both - filling) / static_cast<double>(instance.alive());
}

}  // namespace mote
