// What changes a particle's pace, and what follows it.
#include "support.h"

namespace mote {
namespace {

TEST(Speed, ABrakeStopsAParticleAndDoesNotTurnItRound) {
    Playing playing(burst() + "'velocity': [3, 4, 0], 'updaters': [{'type': 'thrust', 'strength': -5}]",
                    "'step_rate': 1000");
    EXPECT_TRUE(close(playing.first(0.5).velocity, {1.5, 2, 0}, 1e-3));
    EXPECT_TRUE(close(playing.first(3).velocity, {0, 0, 0}));
    EXPECT_TRUE(close(playing.first(3).position, {1.5, 2, 0}, 0.005));  // v² / 2a is 2.5 m.
}

TEST(Speed, ADriftCarriesAlongTheEmittersAxesAndAwayFromIt) {
    const std::string turned = burst(1, 2) + "'rotation': [0, 0, 90], 'updaters': [{'type': 'drift', ";
    EXPECT_TRUE(close(
        Playing(turned + "'velocity': {'start': [0, 0, 0], 'end': [4, 0, 0]}}]", "'step_rate': 1000").first(1).position,
        {0, 1, 0}, 0.002));
    const std::string ring = "'shape': {'type': 'circle', 'radius': 1, 'inner_radius': 1}, ";
    EXPECT_NEAR(glm::length(Playing(ring + turned + "'outward': 2}]").first(1).position), 3, 1e-4);
    EXPECT_NEAR(glm::length(Playing(ring + turned + "'outward': -2}]").first(1).position), 0, 1e-4);
}

TEST(Speed, OverLifeItScalesOwnMotionAndEarlierUpdaters) {
    Playing playing(burst(1, 2) +
                        "'velocity': [1, 0, 0], 'updaters': [{'type': 'drift', 'velocity': [0, 2, 0]}, {'type': "
                        "'speed_over_life'}]",
                    "'step_rate': 1000");
    EXPECT_TRUE(close(playing.first(1).position, {0.75, 1.5, 0}, 0.002));
}

TEST(Speed, NoTimePassesAtBirthSoInitializersOfPaceMoveNothing) {
    for (const std::string type : {"speed_over_life', 'factor': 3", "thrust'", "drift', 'outward': 2"}) {
        Playing playing(burst() + "'position': [1, 2, 3], 'velocity': [1, 0, 0], 'initializers': [{'type': '" + type +
                        "}]");
        EXPECT_TRUE(close(playing.first(1).position, {2, 2, 3})) << type;
    }
}

TEST(Speed, WithAGripTheExcessOverALimitDecays) {
    Playing playing(burst() + "'velocity': [5, 0, 0], 'updaters': [{'type': 'speed_limit', 'limit': 1, 'grip': 2}]");
    EXPECT_NEAR(playing.first(0.5).velocity.x, 1 + 4 / std::exp(1), 1e-3);
}

TEST(Speed, ColourAndSizeFollowItAndHoldAtTheEnds) {
    const std::string rule =
        "'size': 2, 'by_speed': {'slow': 1, 'fast': 3, 'size': {'start': 1, 'end': 3}, 'color': {'start': '#000000', "
        "'end': '#ff0000'}}, ";
    Playing playing(burst() + rule + "'acceleration': [1, 0, 0]");
    for (const auto& [time, share] : {std::pair(0.5, 0.0), {1.5, 0.25}, {4, 1}}) {
        EXPECT_NEAR(playing.first(time).size.x, 2 + 4 * share, 1e-4);
        EXPECT_NEAR(playing.first(time).color.r, share, 1e-4);
    }
    EXPECT_NEAR(Playing(burst() + rule + "'updaters': [{'type': 'drift', 'velocity': [0, 2, 0]}]").first(1).size.x, 4,
                1e-3);
}

TEST(Shapes, ATorusIsBornInItsTubeAndLeavesFromTheTubesMiddle) {
    const auto particles =
        Playing(burst(2000) +
                "'speed': 1, 'shape': {'type': 'torus', 'radius': 2, 'tube_radius': 0.5, 'inner_radius': 0.25}")
            .at(0);
    for (const ParticleInfo& particle : particles) {
        const glm::dvec3 away = glm::dvec3(particle.position) -
                                2.0 * glm::normalize(glm::dvec3(particle.position.x, 0, particle.position.z));
        ASSERT_NEAR(glm::length(away), 0.375, 0.1251);
        ASSERT_TRUE(close(particle.velocity, glm::normalize(away)));
    }
    EXPECT_NEAR(mean(particles, [](const ParticleInfo& p) { return p.position.y * p.position.y; }), (0.25 + 0.0625) / 4,
                0.005);
}

TEST(Shapes, ADomeIsTheTopHalfAndAConeMayBeHollowOrFilled) {
    const auto height = [](const ParticleInfo& particle) { return particle.position.y; };
    EXPECT_NEAR(mean(Playing(burst(4000) + "'shape': {'type': 'sphere', 'angle': 90}").at(0), height), 3.0 / 8, 0.012);
    const auto column =
        Playing(burst(4000) + "'shape': {'type': 'cone', 'angle': 0, 'radius': 1, 'inner_radius': 1, 'length': 2}")
            .at(0);
    EXPECT_NEAR(mean(column, height), 1, 0.03);
    for (const ParticleInfo& particle : column)
        ASSERT_NEAR(std::hypot(particle.position.x, particle.position.z), 1, 1e-4);
    EXPECT_THAT(problems_of(preset_text("'shape': {'type': 'torus', 'inner_radius': 0.3}")),
                HasSubstr("above tube_radius"));
}

}  // namespace
}  // namespace mote
