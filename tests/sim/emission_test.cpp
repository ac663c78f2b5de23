#include "support.h"

namespace mote {
namespace {

TEST(Emission, IsTheSameAtEveryFrameRate) {
    std::set<std::uint64_t> hashes;
    for (const int rate : {30, 60, 144, 1000}) {
        Playing playing("'emission': {'rate': 450}, 'life': 9, 'speed': {'min': 1, 'max': 2}, 'gravity': 1");
        for (int frame = 0; frame < rate; ++frame) playing.instance.advance(1.0 / rate);
        EXPECT_EQ(playing.instance.alive(), 451U);  // Births 0 to 450, the last at exactly 1 s.
        hashes.insert(playing.instance.hash());
    }
    EXPECT_EQ(hashes.size(), 1U);
}

TEST(Emission, BirthsBetweenStepsHaveAgedAndMoved) {
    Playing playing("'emission': {'rate': 1000, 'start': 0.25}, 'velocity': [2, 0, 0]");
    const auto particles = playing.at(0.3075);
    ASSERT_EQ(particles.size(), 58U);
    for (const ParticleInfo& p : particles) {
        EXPECT_NEAR(p.age, 0.0575 - static_cast<double>(p.id) / 1000, 1e-6);
        EXPECT_NEAR(p.position.x, 2 * p.age, 1e-6);
    }
}

TEST(Emission, LifeAndWindowsExcludeTheirEnds) {
    Playing playing("'emission': {'rate': 10, 'duration': 1}, 'life': 1.5", "'loop': false");
    EXPECT_EQ(playing.at(0).size(), 1U);
    EXPECT_EQ(playing.at(1.499).size(), 10U);
    EXPECT_EQ(playing.at(1.5).size(), 9U);
    EXPECT_FALSE(playing.instance.finished());
    playing.at(5);
    EXPECT_TRUE(playing.instance.finished());
}

TEST(Emission, TheFractionCarriesAcrossLoops) {
    const auto particles = Playing("'emission': {'rate': 2.5}, 'life': 99", "'duration': 1").at(4);
    ASSERT_EQ(particles.size(), 11U);
    EXPECT_NEAR(particles[3].age, 4 - 3 / 2.5, 1e-5);
}

TEST(Emission, BurstsRepeatOnTheirOwnPeriod) {
    Playing playing(
        "'emission': {'period': 1, 'bursts': [{'time': 0.1, 'count': 5, 'cycles': 3, 'interval': 0.2}]}, 'life': 99");
    EXPECT_EQ(playing.at(0.3).size(), 10U);
    EXPECT_EQ(playing.at(1.09).size(), 15U);
    EXPECT_EQ(playing.at(2.1).size(), 35U);
}

TEST(Emission, ARateCurveIsIntegratedExactly) {
    // The rate is 100·t, so birth k comes at the root of 50·t² = k.
    const auto particles = Playing("'emission': {'rate': {'start': 0, 'end': 200}}, 'life': 99",
                                   "'duration': 2, 'loop': false, 'step_rate': 7")
                               .at(3);
    ASSERT_EQ(particles.size(), 200U);
    for (const ParticleInfo& p : particles) EXPECT_NEAR(3 - p.age, std::sqrt(static_cast<double>(p.id) / 50), 1e-5);
}

TEST(Emission, BirthsPastTheCapAreDroppedAndUseIds) {
    Playing playing(
        "'max_particles': 4, 'life': 0.5, 'emission': {'bursts': [{'count': 10}, {'time': 1, 'count': 1}]}");
    EXPECT_EQ(playing.first(1).id, 10U);
    EXPECT_EQ(inspect(playing.instance, 0).spawned, 5U);
    EXPECT_EQ(inspect(playing.instance, 0).dropped, 6U);
}

TEST(Emission, TheCapHoldsAtEachBirthsOwnTime) {
    const auto counts = [](const std::string& emitter, double time) {
        Playing playing(emitter);
        playing.at(time);
        return std::pair(inspect(playing.instance, 0).spawned, inspect(playing.instance, 0).dropped);
    };
    using Counts = std::pair<std::uint64_t, std::uint64_t>;
    for (const double time : {0.016, 0.02}) {
        EXPECT_EQ(counts("'max_particles': 2, 'life': 0.0165, 'emission': {'bursts': [{'count': 2}, {'time': 0.005, "
                         "'count': 2}]}",
                         time),
                  Counts(2, 2));
        EXPECT_EQ(
            counts("'max_particles': 2, 'life': 0.005, 'emission': {'bursts': [{'time': 0.001, 'count': 100}]}", time),
            Counts(2, 98));
    }
    // Of every ten births, the first two find room; of every hundred, the first thirty.
    EXPECT_EQ(counts("'max_particles': 2, 'life': 0.01, 'emission': {'rate': 1000}", 1), Counts(201, 800));
    EXPECT_EQ(counts("'max_particles': 30, 'life': 0.1, 'emission': {'rate': 1000}", 1.005), Counts(306, 700));
}

TEST(Emission, AnAbsurdRateDoesNotHang) {
    Playing playing("'emission': {'rate': 1e9}, 'life': 1e-30, 'max_particles': 1");
    EXPECT_TRUE(playing.at(1).empty());
}

TEST(Emission, PrewarmShowsALaterState) {
    const std::string emitter = "'emission': {'rate': 33}, 'speed': 1, 'gravity': 1";
    EXPECT_EQ(Playing(emitter, "'prewarm': 2.5").first(0).position, Playing(emitter).first(2.5).position);
}

TEST(Emission, AFastEmitterLeavesAnEvenLine) {
    for (const char* emission : {"'rate': 1000", "'per_meter': 10"}) {
        Playing playing(fmt::format("'emission': {{{}}}, 'life': 9", emission));
        playing.move(0.5, {100, 0, 0}, 1.0 / 23);
        const auto particles = playing.at(0.5);
        EXPECT_NEAR(static_cast<double>(particles.size()), 500, 1);
        for (const ParticleInfo& p : particles) EXPECT_NEAR(p.position.x, 0.1 * static_cast<double>(p.id), 1e-4);
    }
}

TEST(Emission, SpacesAndInheritedVelocity) {
    Playing playing("'emission': {'bursts': [{'time': 0.5, 'count': 1}]}, 'inherit_velocity': 0.5}, {" + burst() +
                    "'space': 'local', 'velocity': [0, 1, 0]");
    playing.move(1.004, {4, 0, 0});
    EXPECT_TRUE(close(playing.first(1.004).position, {2 + 2 * 0.504, 0, 0}));
    EXPECT_TRUE(close(playing.first(1.004, 1).position, {4.016, 1.004, 0}));
}

TEST(Emission, FollowsAKeyedPathAndIgnoresItsJumpBack) {
    Playing playing(
        "'position': [0, 1, 0], 'life': 9, 'emission': {'per_meter': 10}, 'path': {'keys': [{'time': 0}, {'time': 1, "
        "'position': [3, 0, 0]}]}",
        "'duration': 1");
    const auto particles = playing.at(2);
    ASSERT_EQ(particles.size(), 60U);
    EXPECT_TRUE(close(particles[45].position, {1.5, 1, 0}));
}

TEST(Emission, ParametersScaleLaterBirthsAndTheLiving) {
    Playing playing(
        "'emission': {'rate': 10, 'bursts': [{'time': 1.5, 'count': 4}]}, 'life': 9, 'velocity': [1, 0, 0], 'color': "
        "[0.2, 0.2, 0.2, 0.5], "
        "'scale_by': {'rate': 'k', 'count': 'k', 'speed': 'k', 'size': 'k', 'color': 'k'}",
        "'parameters': {'k': 1}");
    playing.at(1);
    playing.instance.set_parameter("k", std::array{3.0F});
    const auto particles = playing.at(2);
    EXPECT_EQ(particles.size(), 11U + 30 + 12);
    EXPECT_EQ(particles.front().velocity.x, 1);
    EXPECT_EQ(particles.back().velocity.x, 3);
    EXPECT_EQ(particles.front().size.x, 3);
    EXPECT_TRUE(close({particles.front().color.r, particles.front().color.a, 0}, {0.6, 0.5, 0}));
}

}  // namespace
}  // namespace mote
