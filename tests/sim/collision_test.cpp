#include "support.h"

namespace mote {
namespace {

std::string world(const std::string& colliders) {
    return "'loop': false, 'world': {'colliders': [" + colliders + "]}";
}
const std::string ground = world("{'type': 'plane'}");

TEST(Collision, ADropFromTwoMetresRisesToAHalf) {
    Playing playing(burst() + "'position': [0, 2, 0], 'gravity': 1, 'collision': {'bounce': 0.5}", ground);
    const ParticleInfo top = playing.first(1.5 * std::sqrt(4 / 9.81));
    EXPECT_NEAR(top.position.y, 0.5, 1e-4);
    EXPECT_NEAR(top.velocity.y, 0, 1e-3);
}

TEST(Collision, ComesToRestWithNoJitterAndNoMoreEvents) {
    for (const char* pull :
         {"'gravity': 1", "'updaters': [{'type': 'attractor', 'center': [0, -99, 0], 'strength': 9}]"}) {
        Playing playing(burst() + fmt::format("'position': [0, 1, 0], {}, 'collision': {{'bounce': 0.6, 'radius': "
                                              "0.1}}, 'events': [{{'on': 'collision'}}]",
                                              pull),
                        ground);
        const float height = playing.first(5).position.y;
        EXPECT_NEAR(height, 0.1, 1e-4);
        for (int frame = 1; frame < 300; ++frame) {
            ASSERT_EQ(playing.first(5 + frame / 144.0).position.y, height) << pull;
            ASSERT_TRUE(playing.instance.events().empty());
        }
    }
}

TEST(Collision, BouncesAboutASlopesNormalAndSpendsTheRestOfTheStep) {
    Playing playing(burst() + "'position': [0, 1.005, 0], 'velocity': [0, -1, 0], 'collision': {'bounce': 1}",
                    world("{'type': 'plane', 'normal': [1, 1, 0]}"));
    EXPECT_TRUE(close(playing.first(2).position, {0.995, 0, 0}));
}

TEST(Collision, FrictionIsCoulombs) {
    // A slide of v²/(2μg), a hit that takes μ times the change in normal speed, and a slope that is too gentle to slide
    // on.
    EXPECT_NEAR(Playing(burst() + "'velocity': [3, 0, 0], 'gravity': 1, 'collision': {'friction': 0.5}", ground)
                    .first(2)
                    .position.x,
                9 / 9.81, 1e-3);
    EXPECT_TRUE(
        close(Playing(burst() + "'position': [0, 1, 0], 'velocity': [3, -2, 0], 'collision': {'friction': 0.2}", ground)
                  .first(1)
                  .velocity,
              {2.4, 1, 0}));
    const std::string slope = world("{'type': 'plane', 'normal': [3, 4, 0]}");
    EXPECT_TRUE(
        close(Playing(burst() + "'gravity': 1, 'collision': {'friction': 0.8}", slope).first(9).position, {0, 0, 0}));
    EXPECT_NEAR(glm::length(Playing(burst() + "'gravity': 1, 'collision': {'friction': 0.5}", slope).first(1).velocity),
                9.81 * (0.6 - 0.5 * 0.8), 0.01);
}

TEST(Collision, EachFaceOfAGrooveGrips) {
    const std::string groove = world("{'type': 'plane', 'normal': [1, 1, 0]}, {'type': 'plane', 'normal': [-1, 1, 0]}");
    EXPECT_NEAR(Playing(burst() + "'velocity': [0, 0, 5], 'gravity': 1, 'collision': {'friction': 0.5}", groove)
                    .first(3)
                    .position.z,
                25 / (9.81 * std::sqrt(2)), 0.01);
}

TEST(Collision, AFarColliderDoesNotMoveALanding) {
    const std::string two =
        world("{'type': 'plane'}, {'type': 'plane', 'point': [99, 0, 0], 'normal': [-1, 0, 0]}") + ", 'step_rate': 1";
    EXPECT_NEAR(Playing(burst() + "'velocity': [1, 3, 0], 'gravity': 1, 'collision': {'response': 'stick'}", two)
                    .first(2)
                    .position.x,
                6 / 9.81, 1e-4);
}

TEST(Collision, AStuckLocalParticleStaysWithItsCollider) {
    Playing playing(burst() + "'position': [0, 1, 0], 'space': 'local', 'collision': {'response': 'stick'}", ground);
    playing.move(2.005, {1, -1, 0});
    EXPECT_TRUE(close(playing.first(2.005).position, {1, 0, 0}));
}

TEST(Collision, DyingStickingAndLosingLife) {
    const std::string shot = "'position': [0, 1, 0], 'velocity': [1, -4, 0], ";
    Playing dying(burst() + shot + "'collision': {'response': 'die'}", ground);
    EXPECT_EQ(dying.at(0.249).size(), 1U);
    EXPECT_EQ(dying.at(0.251).size(), 0U);
    EXPECT_TRUE(close(Playing(burst() + shot +
                                  "'collision': {'response': 'stick'}, 'updaters': [{'type': 'wind', 'grip': 1e-6}, "
                                  "{'type': 'expression', 'code': 'position.x += age > 0.5'}]",
                              ground)
                          .first(3)
                          .position,
                      {0.25, 0, 0}));
    EXPECT_NEAR(Playing(burst(1, 2) + shot + "'collision': {'life_loss': 0.25}", ground).first(1).life, 1.5, 1e-6);
}

TEST(Collision, PlanesAreOneSidedAndSolidsAreNot) {
    EXPECT_NEAR(
        Playing(burst() + "'position': [0, -1, 0], 'velocity': [0, 2, 0], 'collision': {}", ground).first(1).position.y,
        1, 1e-5);
    const std::string shot =
        burst() + "'position': [-3, 0, 0], 'velocity': [1, 0, 0], 'collision': {'response': 'stick', 'radius': 0.25}";
    EXPECT_NEAR(Playing(shot, world("{'type': 'sphere', 'radius': 1}")).first(9).position.x, -1.25, 1e-4);
    EXPECT_NEAR(Playing(shot, world("{'type': 'box', 'size': [9, 1, 9], 'rotation': [0, 0, 90]}")).first(9).position.x,
                -0.75, 1e-4);
}

TEST(Collision, NoBulletPassesAThinWall) {
    const Folder folder;
    folder.write("wall.obj", "v 5 -50 -50\nv 5 50 -50\nv 5 50 50\nv 5 -50 50\nf 1 2 3\nf 1 4 3\n");
    for (const char* wall :
         {"{'type': 'box', 'center': [5, 0, 0], 'size': [0.001, 100, 100]}", "{'type': 'mesh', 'path': 'wall.obj'}"}) {
        // The second emitter aims along the diagonal that the two triangles share.
        Playing playing(
            burst(10000) + "'speed': 500, 'launch': {'direction': [1, 0, 0], 'spread': 40}, 'collision': {}}, {" +
                burst(1000) +
                "'velocity': {'min': [500, -99, -99], 'max': [500, 99, 99], 'linked': true}, 'collision': {}",
            world(wall), folder.path);
        for (const double time : {0.011, 0.1}) {
            for (const std::size_t emitter : {0U, 1U})
                EXPECT_EQ(mean(playing.at(time, emitter), [](const ParticleInfo& p) { return p.position.x >= 5; }), 0)
                    << wall;
        }
    }
}

TEST(Collision, NoneLeavesAClosedMeshAtEdgesOrCorners) {
    const Folder folder;
    folder.write("cell.obj", "v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n");
    const auto escaped = [](const ParticleInfo& p) {
        const glm::dvec3 v = p.position;
        return std::max({-v.x - v.y - v.z, v.x + v.y - v.z, v.x - v.y + v.z, v.y + v.z - v.x}) > 1;
    };
    for (const char* motion :
         {"'speed': 60, 'collision': {'bounce': 1}", "'speed': 9, 'gravity': 3, 'collision': {'bounce': 0.2}",
          "'velocity': {'min': [1, 1, 1], 'max': [500, 500, 500], 'linked': true}, 'collision': {'bounce': 0.9}",
          "'speed': 1, 'acceleration': [30, 30, 30], 'collision': {'radius': 0.01}",
          "'speed': 1, 'collision': {}, 'updaters': [{'type': 'orbit', 'outward': 3}]"}) {
        Playing playing(burst(10000) + motion, world("{'type': 'mesh', 'path': 'cell.obj'}"), folder.path);
        for (const double time : {0.504, 2.0}) EXPECT_EQ(mean(playing.at(time), escaped), 0) << motion;
    }
}

TEST(Collision, AMovingColliderStrikesAndCarries) {
    Playing playing(burst() + "'collision': {'bounce': 1}}, {" + burst() + "'collision': {'response': 'stick'}",
                    world("{'type': 'box', 'center': [-2, 0, 0], 'size': [0.01, 1, 1]}"));
    playing.at(0);
    for (int frame = 1; frame <= 30; ++frame) {
        playing.instance.move_collider(0, {{-2 + 9.0 * frame / 30, 0, 0}});
        playing.at(frame / 30.0);
    }
    EXPECT_TRUE(close(playing.first(1).velocity, {18, 0, 0}, 1e-3));
    EXPECT_TRUE(close(playing.first(1, 1).position, {7.005, 0, 0}, 1e-3));
}

}  // namespace
}  // namespace mote
