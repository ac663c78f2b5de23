#include "suite.h"

namespace mote {

/// Both put the same instances in order. The time to fill them anew is taken off.
double sorting(bool by_mote) {
    Effect effect = workload("bench/fountain");
    effect.emitters[0].render.blend = Blend::Alpha;
    Context context;
    Instance instance(context, plan_workload(effect));
    instance.advance(0);
    Scene scene;
    const glm::vec3 forward = glm::normalize(glm::vec3(1, -1, -2));
    const auto fill = [&] { scene.show(instance); };
    const double filling = median_time(fill);
    const double both = median_time([&] {
        fill();
        if (by_mote) return scene.sort(forward);
        const std::span<const SpriteInstance> filled = scene.batches()[0].instances;
        const std::span sprites(const_cast<SpriteInstance*>(filled.data()), filled.size());
        std::sort(sprites.begin(), sprites.end(), [&](const SpriteInstance& a, const SpriteInstance& b) {
            return glm::dot(a.position, forward) > glm::dot(b.position, forward);
        });
    });
    return (both - filling) / static_cast<double>(instance.alive());
}

}  // namespace mote
