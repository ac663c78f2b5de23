// Promises that must hold for any valid preset.

#include "random_effect.h"
#include "sim/seeker.h"
#include "support.h"

namespace mote {
namespace {

constexpr std::uint32_t seeds = 60;

TEST(AnyPreset, SavingAndLoadingIsTheIdentity) {
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        const Effect effect = random_effect(seed);
        Diagnostics diagnostics;
        EXPECT_TRUE(read_preset(write_preset(effect), diagnostics) == effect)
            << seed << problems_of(write_preset(effect));
    }
}

TEST(AnyPreset, SeekingEqualsPlaying) {
    std::size_t particles = 0;
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        Playing playing(random_effect(seed));
        Seeker seeker(playing.context, playing.instance.state().plan, 2);
        for (const double time : {1.3, 0.2, 0.91}) {
            seeker.seek(time);
            playing.instance.advance_to(time);
            EXPECT_EQ(outcome(seeker.instance()), outcome(playing.instance)) << seed;
        }
        particles += playing.instance.alive();
    }
    EXPECT_GT(particles, 50 * seeds);
}

TEST(AnyPreset, FrameTimesThreadsAndInstructionSetsChangeNoBit) {
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        Effect effect = random_effect(seed);
        if (seed % 15 == 0) {  // Enough to be spread over threads.
            effect.prewarm = 0;
            effect.emitters[0].trail.reset();
            effect.emitters[0].events.resize(std::min<std::size_t>(effect.emitters[0].events.size(), 1));
            effect.emitters[0].max_particles = 18000;
            effect.emitters[0].emission.bursts = {{0, 18000}};
        }
        const auto plan = plan_of(effect);
        const double end = seed % 15 == 0 ? 0.11 : 0.83;
        const auto expected = played(plan, scalar_kernels(), 1, end, end);
        int threads = 0;
        for (const Kernels* kernels : available_kernels()) {
            ++threads;
            EXPECT_EQ(played(plan, *kernels, threads, 0.0071 * threads, end), expected)
                << seed << " on " << kernels->name;
        }
    }
}

TEST(Soak, ADayKeepsMemoryFlatAndEmissionExact) {
    Playing playing(
        "'emission': {'rate': 7.25, 'bursts': [{'time': 1, 'count': 3}]}, 'life': 2, 'speed': 1, 'events': [{'on': "
        "'death', 'emit': 'ash'}]}, {'name': 'ash', 'life': 0.5");
    std::size_t after_an_hour = 0;
    for (int hour = 1; hour <= 24; ++hour) {
        for (int frame = 0; frame < 3600 * 25; ++frame) playing.instance.advance(0.04);
        if (hour == 1) after_an_hour = playing.context.store.bytes();
    }
    EXPECT_EQ(playing.context.store.bytes(), after_an_hour);
    EXPECT_NEAR(playing.instance.time(), 86400, 1e-6);
    EXPECT_EQ(inspect(playing.instance, 0).spawned, 86400 * 29 / 4 + 1 + 86400 / 5 * 3U);
    std::vector<float> ages;
    inspect(playing.instance, 0, [&](const ParticleInfo& particle) { ages.push_back(particle.age); });
    ASSERT_EQ(ages.size(), 15U);
    EXPECT_NEAR(ages[0], 14 / 7.25, 1e-6);
}

}  // namespace
}  // namespace mote
