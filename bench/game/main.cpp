// Times a game's frames through mote.h as 0.1 had it, so that either release's library can be loaded.
// mote_game_bench THREADS SPAWNS_A_SECOND PRESET...    With no spawns, each preset is spawned once.
#include <mote.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <span>
#include <vector>

namespace {

constexpr int warm_frames = 240;
constexpr int timed_frames = 180;

void parallel_for(void* /*user*/, std::int32_t count, void (*job)(void*, std::int32_t), void* data) {
#pragma omp parallel for num_threads(count)
    for (std::int32_t i = 0; i < count; ++i) job(data, i);
}

struct Frame {
    double nanoseconds = 0;
    std::size_t sprites = 0;
    std::size_t batches = 0;

    [[nodiscard]] double for_a_sprite() const {
        return nanoseconds / static_cast<double>(std::max<std::size_t>(sprites, 1));
    }
};

class Game {
public:
    Game(mote_world* world, std::span<const mote_effect> effects, double spawns_a_second)
        : world_(world),
          effects_(effects),
          spawns_a_second_(spawns_a_second),
          owed_(spawns_a_second == 0 ? static_cast<double>(effects.size()) : 0) {}

    Frame play_frame() {
        const double seconds = between(0.95F, 1.05F) / 60;
        const auto start = std::chrono::steady_clock::now();
        for (owed_ += spawns_a_second_ * seconds; owed_ >= 1; --owed_) {
            mote_spawn_def def = mote_default_spawn_def();
            def.flags = MOTE_OWN_SEED;
            def.seed = static_cast<std::int64_t>(spawned_);
            def.pose.position = {between(-40, 40), between(0, 40), between(-80, 0)};
            mote_spawn(world_, effects_[spawned_++ % effects_.size()], &def);
        }
        mote_step(world_, seconds);
        Frame frame;
        const mote_batch* batches = mote_fill_batches(world_, nullptr, &frame.batches);
        frame.nanoseconds = std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
        for (const mote_batch& batch : std::span(batches, frame.batches)) frame.sprites += batch.count;
        return frame;
    }

private:
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }

    mote_world* world_;
    std::span<const mote_effect> effects_;
    double spawns_a_second_;
    double owed_;
    std::size_t spawned_ = 0;
    std::mt19937 random_;  // NOLINT(cert-msc32-c, cert-msc51-cpp): both releases get the same frames.
};

}  // namespace

int main(int argc, char** argv) {
    if (argc < 4) return std::fputs("usage: mote_game_bench THREADS SPAWNS_A_SECOND PRESET...\n", stderr), 2;
    mote_world_def def{};
    def.thread_count = static_cast<std::int32_t>(std::strtol(argv[1], nullptr, 10));
    def.parallel_for = def.thread_count > 1 ? parallel_for : nullptr;
    mote_world* world = mote_create_world(&def);
    std::vector<mote_effect> effects;
    for (const char* path : std::span(argv + 3, argv + argc)) {
        if (effects.emplace_back(mote_load_effect(world, path)) == 0)
            return std::fprintf(stderr, "%s\n", mote_last_message(world)), 1;
    }

    Game game(world, effects, std::strtod(argv[2], nullptr));
    for (int i = 0; i < warm_frames; ++i) game.play_frame();
    std::vector<Frame> frames(timed_frames);
    std::ranges::generate(frames, [&game] { return game.play_frame(); });
    std::ranges::sort(frames, {}, &Frame::for_a_sprite);
    const Frame& median = frames[frames.size() / 2];
    std::printf("{\"ns\": %.2f, \"sprites\": %zu, \"batches\": %zu}\n", median.for_a_sprite(), median.sprites,
                median.batches);
    mote_destroy_world(world);
}
