#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "asset/embedded.h"
#include "cli/commands.h"
#include "sim/estimates.h"
#include "sim/seeker.h"
#include "sim/show/scene.h"

namespace mote {

EmbeddedFiles embedded_workloads();

namespace {

using Clock = std::chrono::steady_clock;

std::optional<Effect> fountain(const Changes& changes) {
    const std::string_view text =
        std::ranges::find(embedded_workloads(), "fountain.mote.json", &EmbeddedFile::name)->bytes;
    Diagnostics diagnostics;
    std::optional<Effect> effect = changes.make(
        [&](std::span<const Override> overrides) { return read_preset(text, diagnostics, overrides); }, diagnostics);
    report("fountain", diagnostics);
    return effect;
}

void scale_emission(Emitter& emitter, double factor) {
    const auto scaled = [](Integer count, double by) {
        return static_cast<Integer>(std::min(std::ceil(static_cast<double>(count) * by), 1e8));
    };
    emitter.max_particles = scaled(emitter.max_particles, std::max(factor, 1.0));
    for (TrackKey& key : emitter.emission.rate.keys) key.value = Value::number(key.value.min.x * factor);
    for (Burst& burst : emitter.emission.bursts) burst.count = scaled(burst.count, factor);
}

struct Timed {
    double nanoseconds = 0;  ///< For each live particle.
    double particles = 0;
};

/// The median over rounds of several frames each, which a moment's interruption does not move.
template <class Frame>
Timed measure(const Instance& instance, const Frame& frame) {
    constexpr std::chrono::milliseconds whole(1200);
    constexpr std::chrono::milliseconds round(20);
    std::vector<double> costs;
    double particles = 0;
    double frames = 0;
    for (const Clock::time_point begun = Clock::now(); Clock::now() - begun < whole || costs.size() < 3;) {
        const Clock::time_point start = Clock::now();
        double stepped = 0;
        for (; Clock::now() - start < round; ++frames) {
            frame();
            stepped += static_cast<double>(instance.alive());
        }
        costs.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count() /
                        std::max(stepped, 1.0));
        particles += stepped;
    }
    std::ranges::sort(costs);
    return {costs[costs.size() / 2], particles / frames};
}

/// Seeks back and forth over ten seconds, and prints the cost in steps' time.
void measure_seeks(Context& context, const std::shared_ptr<const Plan>& plan, double step_nanoseconds, bool json) {
    constexpr double length = 10;
    Seeker seeker(context, plan, length);
    seeker.prepare(length);
    std::vector<double> costs;
    for (int i = 0; i < 300; ++i) {
        const Clock::time_point start = Clock::now();
        seeker.seek(length * glm::fract(i * 0.618034));
        costs.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count() / step_nanoseconds);
    }
    std::ranges::sort(costs);
    const char* form =
        json ? R"({{"particles": {}, "seek_steps": {:.1f}, "slow_seek_steps": {:.1f}, "checkpoint_bytes": {}}})"
               "\n"
             : "particles    {}\nmedian seek  {:.1f} steps' time\n95% within   {:.1f} steps' time\ncheckpoints  {} "
               "bytes\n";
    fmt::print(fmt::runtime(form), seeker.instance().alive(), costs[costs.size() / 2], costs[costs.size() * 95 / 100],
               seeker.checkpoint_bytes());
}

}  // namespace

int run_bench(const std::string& file, const Changes& changes, const Engine& engine, const BenchOptions& options) {
    AssetCache assets;
    std::optional<Effect> effect = file.empty() ? fountain(changes) : load_effect(file, changes, assets);
    if (!effect) return exit_bad_input;
    effect->loop = true;
    Diagnostics told_below;
    const auto unscaled = compile_plan(std::make_shared<const Effect>(*effect),
                                       assets.load(*effect, path_from(file).parent_path(), told_below), told_below);
    effect->prewarm = std::max(effect->prewarm, std::min(unscaled->lengths.settling, 30.0));
    const double density = options.particles && steady_count(*unscaled) > 0
                               ? static_cast<double>(*options.particles) / steady_count(*unscaled)
                               : 1;
    for (Emitter& emitter : effect->emitters) scale_emission(emitter, density);
    const std::optional<LoadedPreset> loaded = plan_effect(file, *effect, std::move(assets));
    if (!loaded) return exit_bad_input;
    const std::shared_ptr<const Plan>& plan = loaded->plan;

    const auto context = engine.make_context();
    Instance instance(*context, plan);

    instance.advance(0);
    Scene scene;
    const double step = 1 / effect->step_rate;
    const Timed alone = measure(instance, [&] { instance.advance(step); });
    if (options.seek)
        return measure_seeks(*context, plan, alone.nanoseconds * std::max(alone.particles, 1.0), options.json),
               exit_done;
    const Timed packed = measure(instance, [&] {
        instance.advance(step);
        scene.show(instance);
    });
    if (packed.particles == 0) return complain(file, "no particle is ever alive, so there is nothing to time");

    const std::size_t bytes = context->store.bytes() + scene.bytes();
    const char* form =
        options.json
            ? R"({{"particles": {:.0f}, "threads": {}, "simd": "{}", "step_ns": {:.3f}, "step_and_pack_ns": {:.3f}, "bytes": {}}})"
              "\n"
            : "particles      {:.0f}\nthreads        {}\nsimd           {}\nstep           {:.2f} ns a particle\nstep "
              "and pack  {:.2f} ns a particle\nmemory         {} bytes\n";
    fmt::print(fmt::runtime(form), packed.particles, context->workspaces().size(), context->kernels.name,
               alone.nanoseconds, packed.nanoseconds, bytes);
    return exit_done;
}

}  // namespace mote
