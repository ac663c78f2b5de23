#include "support.h"

namespace mote {
namespace {

const std::string child = "}, {'name': 'child', 'life': 99, 'position': [9, 9, 9]";

TEST(Events, ChildrenAreBornAtTheExactTimeAndPlaceOfADeath) {
    Playing playing(burst(1, 0.505) +
                    "'velocity': [2, 0, 0], 'color': [1, 0.5, 0, 0.1], 'size': 3, "
                    "'events': [{'on': 'death', 'emit': 'child', 'count': 3, 'inherit_velocity': 0.5, 'inherit_color': "
                    "true, 'inherit_size': true}]" +
                    child + ", 'size': 0.5");
    const auto children = playing.at(1, 1);
    ASSERT_EQ(children.size(), 3U);
    EXPECT_NEAR(children[2].age, 0.495, 1e-6);
    EXPECT_TRUE(close(children[2].position, {1.01 + 0.495, 0, 0}));
    EXPECT_EQ(children[2].color, glm::vec4(1, 0.5, 0, 1));
    EXPECT_EQ(children[2].size.x, 1.5);
}

TEST(Events, ADelayAndAnOffsetAreAddedToTheTimeAndPlace) {
    Playing playing(burst(1, 0.505) +
                        "'velocity': [2, 0, 0], 'events': [{'emit': 'child', 'delay': 1.3, 'offset': [0, 0, 2]}]" +
                        child,
                    "'loop': false, 'duration': 0.1");
    EXPECT_TRUE(playing.at(1.8, 1).empty());
    EXPECT_FALSE(playing.instance.finished());
    EXPECT_NEAR(playing.first(2, 1).age, 0.195, 1e-6);
    EXPECT_TRUE(close(playing.first(2, 1).position, {1.01, 0, 2}));
}

TEST(Events, IntervalsFallOnTheParabola) {
    const auto children = Playing(burst(1, 1) +
                                      "'velocity': [1, 0, 0], 'gravity': 1, 'events': [{'on': 'interval', 'interval': "
                                      "0.04, 'emit': 'child'}]" +
                                      child,
                                  "'step_rate': 5")
                              .at(2, 1);
    ASSERT_EQ(children.size(), 24U);
    for (const ParticleInfo& p : children) {
        const double time = 0.04 * static_cast<double>(p.id + 1);
        EXPECT_TRUE(close(p.position, {time, -4.905 * time * time, 0}));
    }
}

TEST(Events, IntervalsFollowABounce) {
    Playing playing(burst() +
                        "'position': [0, 1, 0], 'velocity': [0, -4, 0], 'collision': {'bounce': 1}, 'events': [{'on': "
                        "'interval', 'interval': 0.1, 'emit': 'child'}]" +
                        child,
                    "'step_rate': 1, 'world': {'colliders': [{'type': 'plane'}]}");
    ASSERT_EQ(playing.at(1, 1).size(), 10U);
    for (const ParticleInfo& p : playing.at(1, 1))
        EXPECT_NEAR(p.position.y, std::abs(1 - 0.4 * static_cast<double>(p.id + 1)), 1e-4);
}

TEST(Events, ALocalParentKilledByAnUpdaterPassesOnItsTimeAndWorldVelocity) {
    Playing playing(burst() +
                    "'space': 'local', 'updaters': [{'type': 'expression', 'code': 'life = age >= 0.5 ? 0 : life'}], "
                    "'events': [{'emit': 'child', 'inherit_velocity': 1}]" +
                    child);
    playing.move(1, {10, 0, 0});
    EXPECT_NEAR(playing.first(1, 1).age, 0.5, 1e-6);
    EXPECT_TRUE(close(playing.first(1, 1).position, {10, 0, 0}));
}

TEST(Events, BirthsWithAProbability) {
    EXPECT_NEAR(static_cast<double>(
                    Playing(burst(10000) + "'events': [{'on': 'birth', 'probability': 0.3, 'emit': 'child'}]" + child)
                        .at(0, 1)
                        .size()),
                3000, 150);
}

TEST(Events, DyingOnAHitRaisesCollisionThenDeath) {
    Playing playing(burst() +
                        "'position': [1.01, 0, 0], 'velocity': [-2, 0, 0], 'collision': {'response': 'die'}, 'events': "
                        "[{'on': 'death'}, {'on': 'collision', 'emit': 'child', 'align': true}]" +
                        child + ", 'velocity': [0, 3, 0]",
                    "'world': {'colliders': [{'type': 'plane', 'normal': [1, 0, 0]}]}");
    EXPECT_TRUE(close(playing.first(1, 1).velocity, {3, 0, 0}));
    const std::span<const Event> events = playing.instance.events();
    ASSERT_EQ(events.size(), 2U);
    EXPECT_EQ(events[0].kind, EventKind::Collision);
    EXPECT_EQ(events[1].kind, EventKind::Death);
    EXPECT_NEAR(events[0].time, 0.505, 1e-5);
    EXPECT_TRUE(close(events[0].normal, {1, 0, 0}));
}

TEST(Events, AChainRunsWithinOneStepWhateverTheListOrder) {
    Playing playing("'name': 'c', 'life': 9}, {'name': 'b', 'life': 0.001, 'events': [{'emit': 'c', 'count': 2}]}, {" +
                    burst(1, 0.001) + "'events': [{'emit': 'b', 'count': 3}]");
    const auto last = playing.at(1 / 60.0);
    ASSERT_EQ(last.size(), 6U);
    EXPECT_NEAR(last[0].age, 1 / 60.0 - 0.002, 1e-6);
}

}  // namespace
}  // namespace mote
