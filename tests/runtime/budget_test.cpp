#include "game.h"

namespace mote {
namespace {

constexpr const char* hundred_alive = "'emission': {'rate': 100}, 'life': 1, 'speed': 1";

TEST(ParticleCap, TheFarthestGiveWayAndTheNearestAreUntouched) {
    Game game;
    Game uncapped;
    const mote_effect effect = game.load(hundred_alive);
    const std::array instances = {game.spawn(effect, {0, 0, -50}), game.spawn(effect), game.spawn(effect, {0, 0, -20})};
    const mote_instance twin = uncapped.spawn(uncapped.load(hundred_alive));
    mote_set_viewer(game.world, &game.camera);
    ASSERT_EQ(mote_set_particle_cap(game.world, 150), MOTE_OK);
    for (int frame = 0; frame < 300; ++frame) {
        game.play(1.0 / 60);
        ASSERT_LE(game.statistics().particles, 150U);
    }
    uncapped.play(5);
    EXPECT_EQ(game.hash(instances[1]), uncapped.hash(twin));
    EXPECT_GT(game.status(instances[2]).alive, 30U);
    EXPECT_LT(game.status(instances[0]).alive, 10U);
    EXPECT_GE(game.statistics().thinned_instances, 1U);

    ASSERT_EQ(mote_set_importance(game.world, instances[0], 10), MOTE_OK);
    game.play(3);
    EXPECT_NEAR(static_cast<double>(game.status(instances[0]).alive), 100, 1);
    EXPECT_LT(game.status(instances[2]).alive, 10U);

    mote_set_particle_cap(game.world, 0);
    game.play(1.2);
    EXPECT_NEAR(static_cast<double>(game.statistics().particles), 300, 3);
    EXPECT_EQ(game.statistics().thinned_instances, 0U);
}

TEST(ParticleCap, WithNoViewerANewHitTakesRoomFromTheOldest) {
    Game game;
    mote_set_particle_cap(game.world, 100);
    const mote_effect hit = game.load(burst(30) + "'name': 'a'}, {" + burst(10) + "'name': 'b'", "'loop': false");
    std::vector<mote_instance> hits;
    for (int i = 0; i < 3; ++i) {
        hits.push_back(game.spawn(hit));
        game.play(0.1);
    }
    EXPECT_EQ(std::tuple(game.status(hits[1]).alive, game.status(hits[2]).alive), std::tuple(40U, 40U));
    EXPECT_EQ(std::tuple(game.particles(hits[0], "a").size(), game.particles(hits[0], "b").size()),
              std::tuple(15U, 5U));
}

TEST(ParticleCap, OneThatIsNeverReachedChangesNothing) {
    Game game;
    Game uncapped;
    mote_set_particle_cap(game.world, 101);
    const mote_instance instance = game.spawn(game.load(hundred_alive));
    const mote_instance twin = uncapped.spawn(uncapped.load(hundred_alive));
    game.play(3);
    uncapped.play(3);
    EXPECT_EQ(game.hash(instance), uncapped.hash(twin));
}

TEST(Quality, ScalesEmissionButSparesSingleParticlesAndThoseThatOptOut) {
    Game game;
    const mote_effect effect =
        game.load(std::string(hundred_alive) + ", 'name': 'steady'}, {" + burst(40) + "'name': 'burst'}, {" + burst(1) +
                  "'name': 'flash'}, {'name': 'core', 'life': 9, 'emission': {'bursts': [{'count': 40}], "
                  "'ignores_quality': true}");
    const mote_instance earlier = game.spawn(effect);
    ASSERT_EQ(mote_set_quality(game.world, 0.25F), MOTE_OK);
    const mote_instance later = game.spawn(effect);
    game.play(0.9);
    for (const mote_instance instance : {earlier, later}) {
        const auto count = [&](const char* emitter) { return game.particles(instance, emitter).size(); };
        EXPECT_EQ(std::tuple(count("steady"), count("burst"), count("flash"), count("core")),
                  std::tuple(23U, 10U, 1U, 40U));
    }
}

TEST(LongestStep, AHitchCountsForNoMore) {
    Game game;
    const mote_instance instance = game.spawn(game.load(hundred_alive));
    ASSERT_EQ(mote_set_longest_step(game.world, 0.25), MOTE_OK);
    mote_step(game.world, 30);
    mote_step(game.world, 0.125);
    EXPECT_EQ(game.status(instance).time, 0.375);
    mote_set_longest_step(game.world, 0);
    mote_step(game.world, 30);
    EXPECT_EQ(game.status(instance).time, 30.375);
}

TEST(Budgets, RefuseNumbersOutOfRange) {
    Game game;
    const mote_instance instance = game.spawn(game.load(hundred_alive));
    for (const float bad : {-1.0F, NAN, INFINITY}) {
        EXPECT_EQ(mote_set_quality(game.world, bad), MOTE_BAD_ARGUMENT);
        EXPECT_EQ(mote_set_importance(game.world, instance, bad), MOTE_BAD_ARGUMENT);
        EXPECT_EQ(mote_set_longest_step(game.world, bad), MOTE_BAD_ARGUMENT);
    }
    EXPECT_EQ(mote_set_quality(game.world, 1.5F), MOTE_BAD_ARGUMENT);
    mote_statistics statistics;
    EXPECT_EQ(mote_get_statistics(game.world, instance, &statistics), MOTE_BAD_HANDLE);
    EXPECT_EQ(mote_get_statistics(game.world, 0, nullptr), MOTE_BAD_ARGUMENT);
}

TEST(Statistics, CountAWorldOrOneOfItsEffects) {
    Game game;
    const mote_effect sparks = game.load(burst(7) + "'render': {'blend': 'additive'}", "'loop': false");
    const mote_effect smoke = game.load(burst(3) + "'size': 1", "'loop': false");
    game.def.cull_radius = 1;
    for (const float x : {0.0F, 5.0F, 500.0F}) game.spawn(sparks, {x, 0, 0});
    game.spawn(smoke, {0, 5, 0});
    mote_set_viewer(game.world, &game.camera);
    game.play(0.1);
    std::ignore = game.batches();
    const auto counts = [&](mote_effect effect) {
        const mote_statistics found = game.statistics(effect);
        return std::vector{found.instances, found.culled_instances, found.particles, found.batches, found.sprites};
    };
    EXPECT_THAT(counts(0), testing::ElementsAre(4, 1, 24, 2, 17));
    EXPECT_THAT(counts(sparks), testing::ElementsAre(3, 1, 21, 1, 14));
}

}  // namespace
}  // namespace mote
