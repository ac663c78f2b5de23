// Prints one line of JSON with every figure, or with those that are named.
#include <fmt/core.h>

#include "asset/asset_cache.h"
#include "asset/preset_file.h"
#include "effect/maths.h"
#include "platform/threads.h"
#include "sim/seeker.h"
#include "suite.h"

namespace mote {

Effect workload(const std::string& name) {
    Diagnostics diagnostics;
    if (std::optional<Effect> effect = read_preset_file(Path(MOTE_ROOT) / (name + ".mote.json"), diagnostics))
        return *effect;
    throw std::runtime_error(describe(name, *diagnostics.first_error()));
}

std::shared_ptr<const Plan> plan_workload(const Effect& effect, const std::shared_ptr<const Mesh>& collider) {
    Diagnostics diagnostics;
    Assets assets = AssetCache().load(effect, "", diagnostics);
    if (collider) assets.colliders = {collider};
    return compile_plan(std::make_shared<const Effect>(effect), assets, diagnostics);
}

namespace {

double bytes_of_last_run = 0;

double step_and_fill(const std::shared_ptr<const Plan>& plan, const Kernels* kernels = nullptr, int threads = 1) {
    Context context(make_threads(threads), kernels != nullptr ? *kernels : *available_kernels().front());
    Instance instance(context, plan);
    Scene scene;
    instance.advance(0);
    const double time = median_time([&] {
        instance.advance(1.0 / 60);
        scene.show(instance);
    });
    const auto alive = static_cast<double>(instance.alive());
    bytes_of_last_run = static_cast<double>(context.store.bytes() + scene.bytes()) / alive;
    return time / alive;
}

double fountain(double particles, const std::vector<Stage>& updaters = {}) {
    Effect effect = workload("bench/fountain");
    effect.emitters[0].emission.rate = Track::single(Value::number(particles / 2));
    effect.emitters[0].max_particles = static_cast<Integer>(particles * 1.1);
    effect.emitters[0].updaters = updaters;
    return step_and_fill(plan_workload(effect));
}

double rich(const char* simd, int threads = 1) {
    return step_and_fill(plan_workload(workload("bench/rich")), find_kernels(simd), threads);
}

/// The fountain falls on rolling ground of `side` by `side` / 2 squares, each of two triangles.
double on_mesh(int side) {
    Mesh ground;
    for (int square = 0; square < side * side / 2; ++square) {
        for (const int corner : {0, 1, 2, 2, 1, 3}) {
            const glm::dvec2 at =
                glm::dvec2(square % side + (corner & 1), 2 * (square / side + (corner >> 1))) / (1.0 * side) * 16.0 -
                8.0;
            ground.vertices.push_back({{at.x, 0.4 * unit_circle(at.x / 5).x * unit_circle(at.y / 7).x - 0.5, at.y}});
        }
    }
    Effect effect = workload("bench/fountain");
    effect.world.colliders = {MeshCollider{}};
    effect.emitters[0].gravity = 0.8;
    effect.emitters[0].collision.emplace();
    return step_and_fill(plan_workload(effect, std::make_shared<const Mesh>(std::move(ground))));
}

}  // namespace
}  // namespace mote

int main(int argc, char** argv) try {
    using namespace mote;
    const std::vector<std::pair<std::string_view, double (*)()>> figures = {
        {"fountain", [] { return fountain(1e5); }},
        {"million", [] { return fountain(1e6); }},
        {"ten_million", [] { return fountain(1e7); }},
        {"ten_million_bytes", [] { return bytes_of_last_run; }},
        {"rich", [] { return rich(""); }},
        {"rich_two_threads", [] { return rich("", 2); }},
        {"rich_avx2", [] { return rich("avx2"); }},
        {"rich_scalar", [] { return rich("scalar"); }},
        {"force", [] { return fountain(1e5, {Attractor{}}); }},
        {"expression", [] { return fountain(1e5, {Expression{"velocity += normalize(origin - position) * 5 * dt"}}); }},
        {"small_mesh", [] { return on_mesh(22); }},
        {"large_mesh", [] { return on_mesh(224); }},
        {"sort", [] { return sorting(true); }},
        {"std_sort", [] { return sorting(false); }},
        {"frame_ms", fountain_frame},
        {"smoke_ms", [] { return smoke_frame(true); }},
        {"smoke_quads_ms", [] { return smoke_frame(false); }}};
    std::string line = fmt::format(R"({{"simd": "{}")", available_kernels().front()->name);
    for (const auto& [name, measure] : figures) {
        if (argc == 1 || std::find(argv + 1, argv + argc, name) != argv + argc)
            line += fmt::format(R"(, "{}": {:.3f})", name, measure());
    }
    fmt::print("{}}}\n", line);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
