#include <numbers>

#include "support.h"

namespace mote {
namespace {

using std::numbers::pi;

ParticleInfo forced(const std::string& updater, double time, const std::string& emitter = "") {
    return Playing(burst() + emitter + "'updaters': [" + updater + "]", "'step_rate': 1000").first(time);
}

TEST(Motion, AThrowMatchesTheParabolaAtAnyStepRate) {
    for (const int rate : {3, 60, 500}) {
        Playing playing(burst() + "'velocity': [3, 8, 0], 'gravity': 1, 'acceleration': [0, 0, 2]",
                        fmt::format("'step_rate': {}", rate));
        EXPECT_TRUE(
            close(playing.first(1.234).position, {3 * 1.234, 8 * 1.234 - 4.905 * 1.234 * 1.234, 1.234 * 1.234}, 3e-4));
    }
}

TEST(Motion, DragFollowsItsClosedForm) {
    for (const double k : {0.001, 2.0, 90.0}) {
        const ParticleInfo p =
            Playing(burst() + fmt::format("'velocity': [5, 0, 0], 'gravity': 1, 'drag': {}", k)).first(2);
        const double f = -std::expm1(-2 * k) / k;
        EXPECT_TRUE(close(p.position, {5 * f, -9.81 * (2 - f) / k, 0}));
        EXPECT_TRUE(close(p.velocity, {5 * std::exp(-2 * k), -9.81 * f, 0}));
    }
}

TEST(Motion, EulerStepsAsClassicRuntimesDo) {
    // After n steps: a·dt²·n(n + 1)/2.
    EXPECT_NEAR(
        Playing(burst() + "'acceleration': [2, 0, 0]", "'integrator': 'euler', 'step_rate': 10").first(1).position.x,
        1.1, 1e-5);
}

TEST(Motion, RotationTurnsAboutXThenYThenZ) {
    EXPECT_TRUE(
        close(Playing(burst() + "'velocity': [0, 1, 0], 'rotation': [90, 90, 0]").first(0).velocity, {1, 0, 0}));
}

TEST(Forces, AnAttractorPullsWithItsStrength) {
    EXPECT_TRUE(
        close(forced("{'type': 'attractor', 'center': [0, 30, 40], 'strength': 5}", 1).velocity, {0, 3, 4}, 1e-3));
    EXPECT_NEAR(forced("{'type': 'attractor', 'center': [100, 0, 0], 'strength': 4, 'radius': 200}", 0.1).velocity.x,
                0.2, 1e-3);
}

TEST(Forces, AVortexPullOfVSquaredOverRKeepsACircle) {
    const ParticleInfo p =
        forced("{'type': 'vortex', 'center': [-2, 0, 0], 'strength': 0, 'pull': 2}", pi, "'velocity': [0, 0, -2], ");
    EXPECT_TRUE(close(p.position, {-4, 0, 0}, 0.01));
    EXPECT_TRUE(
        close(forced("{'type': 'vortex', 'center': [-1000, 0, 0], 'strength': 3}", 1).velocity, {0, 0, -3}, 0.01));
}

TEST(Forces, RadialAndTangential) {
    EXPECT_TRUE(close(forced("{'type': 'radial', 'center': [-1000, 0, 0], 'radial': 2, 'tangential': 3}", 1).velocity,
                      {2, 3, 0}, 0.01));
}

TEST(Forces, AnOrbitKeepsItsRateAndWidens) {
    EXPECT_TRUE(close(
        forced("{'type': 'orbit', 'center': [-1, 0, 0], 'axis': [0, 0, 1], 'speed': 90, 'outward': 0.5}", 1).position,
        {-1, 1.5, 0}, 1e-3));
}

TEST(Forces, WindDragsTowardItsVelocityAndGusts) {
    EXPECT_NEAR(forced("{'type': 'wind', 'velocity': [4, 0, 0], 'grip': 2, 'gust': 0}", 1).velocity.x,
                4 * (1 - std::exp(-2)), 1e-3);
    Playing playing(burst() +
                    "'updaters': [{'type': 'wind', 'velocity': [4, 0, 0], 'grip': 1000, 'gust': 0.5, 'gust_rate': 2}]");
    std::set<float> speeds;
    for (int i = 1; i < 200; ++i) speeds.insert(playing.first(i * 0.1).velocity.x);
    EXPECT_THAT(*speeds.begin(), testing::AllOf(testing::Ge(2), testing::Lt(3)));
    EXPECT_THAT(*speeds.rbegin(), testing::AllOf(testing::Gt(5), testing::Le(6)));
}

TEST(Forces, ASpeedLimitFollowsItsTrack) {
    EXPECT_TRUE(close(
        forced("{'type': 'speed_limit', 'limit': {'start': 5, 'end': 0}}", 20, "'velocity': [30, 40, 0], ").velocity,
        {2.4, 3.2, 0}, 1e-3));
}

TEST(Forces, AKillVolumeKillsOnLeavingOrEntering) {
    for (const char* volume :
         {"'size': [2, 2, 2]", "'shape': 'sphere', 'center': [2, 0, 0], 'radius': 1, 'inside': true"}) {
        Playing playing(burst() +
                        fmt::format("'velocity': [1, 0, 0], 'updaters': [{{'type': 'kill_volume', {}}}]", volume));
        EXPECT_EQ(playing.at(0.95).size(), 1U);
        EXPECT_EQ(playing.at(1.05).size(), 0U);
    }
}

TEST(Forces, APathIsFollowedAtAnEvenSpeed) {
    Playing playing(
        burst(1, 4) +
        "'updaters': [{'type': 'follow_path', 'smooth': false, 'points': [[0, 0, 0], [3, 0, 0], [3, 1, 0]]}]");
    EXPECT_TRUE(close(playing.first(2).position, {2, 0, 0}, 1e-3));
    EXPECT_TRUE(close(playing.first(3.505).position, {3, 0.505, 0}, 1e-3));
}

TEST(Forces, SevenCoinsReachAMovingTargetInTime) {
    Playing playing(burst(7) +
                        "'speed': 5, 'gravity': 1, 'updaters': [{'type': 'homing', 'target': 'purse', 'delay': 0.2, "
                        "'time': {'min': 0.5, 'max': 0.8}}]",
                    "'parameters': {'purse': [0, 0, 0]}");
    int ticks = 0;
    for (int frame = 1; frame <= 60; ++frame) {
        const glm::vec3 purse(3, frame / 30.0, 0);
        playing.instance.set_parameter("purse", std::array{purse.x, purse.y, purse.z});
        for (const ParticleInfo& p : playing.at(frame / 60.0))
            EXPECT_TRUE(frame < 42 || glm::distance(p.position, purse) < 3.5);
        for (const Event& event : playing.instance.events()) {
            ticks += event.kind == EventKind::Arrive ? 1 : 0;
            EXPECT_TRUE(close(event.position, purse));
            EXPECT_GE(event.time, 0.7);
        }
    }
    EXPECT_EQ(ticks, 7);
    EXPECT_EQ(playing.instance.alive(), 0U);
}

TEST(Forces, TurbulenceHasItsStrengthAndNoDivergence) {
    // Four particles make a probe: one at a place, and one a little way along each axis. One step measures the field.
    Playing playing(
        burst(8000) +
            "'initializers': [{'type': 'expression', 'code': 'n = floor(id / 4); k = id % 4; "
            "position = fract(n * vec3(0.8192, 0.671, 0.5497)) * 12 + 0.002 * vec3(k == 1, k == 2, k == 3)'}], "
            "'updaters': [{'type': 'turbulence', 'strength': 3}]",
        "'step_rate': 1");
    const auto particles = playing.at(1);
    EXPECT_NEAR(std::sqrt(mean(particles, [](const ParticleInfo& p) { return glm::dot(p.velocity, p.velocity); })), 3,
                0.3);
    double divergence = 0;
    double shear = 0;
    for (std::size_t i = 0; i < particles.size(); i += 4) {
        const auto slope = [&](int axis) {
            return (particles[i + 1 + static_cast<std::size_t>(axis)].velocity - particles[i].velocity)[axis];
        };
        divergence += std::abs(slope(0) + slope(1) + slope(2));
        shear += std::abs(slope(0));
    }
    EXPECT_LT(divergence, 0.03 * shear);
}

}  // namespace
}  // namespace mote
