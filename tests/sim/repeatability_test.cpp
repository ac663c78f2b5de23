#include <cfenv>
#include <cstring>

#include "sim/seeker.h"
#include "support.h"

namespace mote {
namespace {

Effect library_preset(const std::string& file) {
    Diagnostics diagnostics;
    return read_preset_file(Path(MOTE_ROOT) / "presets" / file, diagnostics).value();
}

TEST(Repeatability, EveryPresetIsTheSameOnEveryInstructionSetAndFrameRate) {
    for (const std::string& file : list_folder(Path(MOTE_ROOT) / "presets")) {
        const Effect effect = library_preset(file);
        const auto plan = plan_of(effect, MOTE_ROOT "/presets");
        const auto expected = played(plan, scalar_kernels(), 1, 1);
        for (const Kernels* kernels : available_kernels())
            EXPECT_EQ(played(plan, *kernels, 1, 1.0 / 144), expected) << effect.name << " on " << kernels->name;
    }
}

TEST(Repeatability, ThreadsChangeNothingEvenAmongEvents) {
    const auto plan = plan_of(library_preset("fountain.mote.json"));
    EXPECT_EQ(played(plan, *available_kernels()[0], 5, 1, 0.7071, 20),
              played(plan, *available_kernels()[0], 1, 1, 0.7071, 20));
}

TEST(Repeatability, TheHostsRoundingChangesNothing) {
    const auto plan = plan_of(library_preset("fire.mote.json"));
    const auto expected = played(plan, *available_kernels()[0], 1, 1);
    std::fesetround(FE_UPWARD);
    const auto rounded_up = played(plan, *available_kernels()[0], 1, 1);
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(rounded_up, expected);
}

TEST(Repeatability, AResetReplaysAndInstancesDoNotDisturbEachOther) {
    Playing playing(library_preset("fountain.mote.json"));
    playing.at(1.01);
    const auto expected = outcome(playing.instance);
    Instance other(playing.context, playing.instance.state().plan);
    other.inputs().seed = 5;
    playing.instance.reset();
    EXPECT_EQ(playing.instance.alive(), 0U);
    for (const double time : {0.3, 0.71, 1.01}) {
        other.advance_to(time);
        playing.at(time);
    }
    EXPECT_EQ(outcome(playing.instance), expected);
    EXPECT_NE(outcome(other).second, expected.second);
}

TEST(Repeatability, SeekingEqualsPlayingWithinItsBudget) {
    Playing playing(library_preset("fountain.mote.json"));
    constexpr std::size_t budget = 2 << 20;
    Seeker seeker(playing.context, playing.instance.state().plan, 5, {}, budget);
    seeker.prepare(5);
    for (const double time : {4.2, 0.013, 3.0, 2.999, 0.0, 7.5, 1.234}) {
        while (!seeker.seek(time, Seeker::Clock::now())) continue;
        playing.at(time);
        EXPECT_EQ(outcome(seeker.instance()), outcome(playing.instance)) << time;
        EXPECT_THAT(seeker.checkpoint_bytes(), testing::AllOf(testing::Gt(budget / 4), testing::Le(budget)));
    }
}

TEST(Repeatability, ANewPlanKeepsTheLivingAndTheCount) {
    Playing playing("'emission': {'rate': 10}, 'life': 9, 'velocity': [1, 0, 0]");
    playing.at(1);
    playing.instance.set_plan(
        plan_of(effect_of("'emission': {'rate': 100}, 'life': 9, 'size': 2, 'trail': {}", "'step_rate': 30")));
    const auto particles = playing.at(2);
    EXPECT_EQ(particles.size(), 111U);
    EXPECT_TRUE(close({particles[0].position.x, particles[0].age, particles[0].size.x}, {2, 2, 2}));
}

TEST(Memory, AMillionParticlesTakeUnderAHundredMegabytes) {
    Playing playing("'emission': {'rate': 500000}, 'life': {'min': 1.5, 'max': 2.5}, 'max_particles': 2000000",
                    "'prewarm': 3");
    playing.instance.advance(0.004);
    Scene scene;
    scene.show(playing.instance);
    EXPECT_NEAR(static_cast<double>(scene.batches()[0].alive), 1e6, 5e3);
    EXPECT_LT(playing.context.store.bytes() + scene.bytes(), 100'000'000U);
}

}  // namespace
}  // namespace mote
