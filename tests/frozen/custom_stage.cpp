// Registers an updater of its own, "spring", and plays a preset that uses it.
#include <cstdio>

#include "asset/asset_cache.h"
#include "effect/preset.h"
#include "sim/show/inspect.h"

constexpr const char* preset = R"({"version": 1, "emitters": [{
    "position": [0, 1, 0], "life": 9, "emission": {"bursts": [{"count": 1}]},
    "updaters": [{"type": "spring", "stiffness": 9.8696}]}]})";

mote::CustomStage make_spring(const mote::CustomType& settings) {
    const auto stiffness = static_cast<float>(mote::custom_number(settings, "stiffness", 1));
    return {[stiffness](const mote::Particles& p) {
        for (std::size_t i = 0; i < p.size(); ++i) p.velocity(1)[i] -= stiffness * p.position(1)[i] * p.dt()[i];
    }};
}

int main() {
    mote::Registry registry;
    registry.stages["spring"] = make_spring;

    mote::Diagnostics problems;
    const auto effect = std::make_shared<mote::Effect>(mote::read_preset(preset, problems).value_or(mote::Effect{}));
    const auto plan = mote::compile_plan(effect, mote::AssetCache().load(*effect, ".", problems), problems, registry);
    if (problems.has_errors()) return 1;

    mote::Context context;
    mote::Instance instance(context, plan);
    instance.advance(1);
    mote::inspect(instance, 0, [](const auto& p) { std::printf("height after half a swing: %.1f\n", p.position.y); });
}
