#include <cmath>

#include "game.h"

namespace mote {
namespace {

const std::string thrown =
    burst() + "'position': [1, 0, 0], 'velocity': [2, 3, 0], 'gravity': 1, 'size': 0.5, 'angle': 30";

TEST(Spawning, ScaleMirroringAndTimeScaleAreEachInstancesOwn) {
    Game game;
    const mote_effect effect = game.load(thrown, "'world': {'gravity': [0, -10, 0]}");
    const mote_instance plain = game.spawn(effect, {5, 0, 0});
    game.def.flags = MOTE_MIRROR_X;
    const mote_instance mirrored = game.spawn(effect, {5, 0, 0});
    game.def.flags = 0;
    game.def.scale = 2;
    game.def.time_scale = 0.5;
    const mote_instance slow_and_large = game.spawn(effect, {5, 0, 0});
    game.play(1);
    EXPECT_TRUE(close(vec(game.particles(plain).at(0).position), {8, -2, 0}));
    EXPECT_TRUE(close(vec(game.particles(mirrored).at(0).position), {2, -2, 0}));
    EXPECT_TRUE(close(vec(game.particles(slow_and_large).at(0).position), {5 + 2 * 2, 2 * 0.25, 0}));

    const mote_sprite* sprites = game.batches()[0].sprites;
    EXPECT_FLOAT_EQ(sprites[1].size[0], -0.5);
    EXPECT_NEAR(sprites[1].angle * 360.0 / 65535, 330, 0.01);
    EXPECT_FLOAT_EQ(sprites[2].size[0], 1);
}

TEST(Spawning, ASeedOfItsOwnPlaysAsThatSeedInThePresetWould) {
    Game game;
    const std::string spray = "'emission': {'rate': 50}, 'speed': 1";
    game.def.seed = 9;
    const mote_instance as_saved = game.spawn(game.load(spray));
    game.def.flags = MOTE_OWN_SEED;
    const mote_instance reseeded = game.spawn(game.load(spray));
    game.play(1);
    Playing nine(spray, "'seed': 9");
    nine.at(1);
    std::uint64_t hash = 0;
    mote_get_hash(game.world, reseeded, &hash);
    EXPECT_EQ(hash, nine.instance.hash());
    mote_get_hash(game.world, as_saved, &hash);
    EXPECT_NE(hash, nine.instance.hash());
}

TEST(Steering, MovingLeavesAStreakAndTeleportingNone) {
    Game game;
    const mote_effect effect = game.load("'emission': {'per_meter': 10}");
    const mote_instance moved = game.spawn(effect);
    const mote_instance teleported = game.spawn(effect);
    game.play(0.1);
    const mote_pose far{{3, 0, 0}, {}};
    mote_move(game.world, moved, &far);
    mote_teleport(game.world, teleported, &far);
    game.play(0.1);
    EXPECT_EQ(game.particles(moved).size(), 30U);
    EXPECT_EQ(game.particles(teleported).size(), 0U);
}

TEST(Steering, StoppedParticlesPlayOutAndThenTheHandleGoesStale) {
    Game game;
    const mote_effect effect = game.load("'emission': {'rate': 10}, 'life': 1");
    const mote_instance instance = game.spawn(effect);
    game.play(0.55);
    mote_stop(game.world, instance);
    game.play(0.7);
    EXPECT_EQ(game.particles(instance).size(), 3U);
    EXPECT_FALSE(mote_is_finished(game.world, instance));
    game.play(0.3);
    EXPECT_TRUE(mote_is_finished(game.world, instance));

    const mote_instance in_the_same_slot = game.spawn(effect);
    for (const mote_instance bad : {instance, effect, mote_instance{0}, ~mote_instance{0}})
        EXPECT_EQ(mote_kill(game.world, bad), MOTE_BAD_HANDLE);
    EXPECT_EQ(mote_spawn(game.world, in_the_same_slot, nullptr), 0U);
    game.play(0.25);
    EXPECT_EQ(game.particles(in_the_same_slot).size(), 3U);
    mote_unload_effect(game.world, effect);
    EXPECT_EQ(mote_stop(game.world, in_the_same_slot), MOTE_BAD_HANDLE);
    EXPECT_EQ(game.spawn(effect), 0U);
    EXPECT_TRUE(game.batches().empty());
}

TEST(Steering, ABurstFinishesWithItsLastParticleAndNotWithTheDuration) {
    Game game;
    game.def.flags = MOTE_KEEP;
    const mote_instance instance =
        game.spawn(game.load("'life': 0.2, 'emission': {'bursts': [{}, {'time': 1}]}", "'loop': false"));
    game.play(0.9);
    EXPECT_FALSE(mote_is_finished(game.world, instance));
    game.play(0.35);
    EXPECT_TRUE(mote_is_finished(game.world, instance));
    mote_seek(game.world, instance, 1.1);
    EXPECT_NEAR(game.particles(instance).at(9).age, 0.1, 1e-5);
    mote_reset(game.world, instance);
    game.play(0.05);
    EXPECT_NEAR(game.particles(instance).at(9).age, 0.05, 1e-5);
}

TEST(Steering, ParametersGravityAndWindReachTheParticles) {
    Game game;
    const mote_effect effect =
        game.load(burst() + "'gravity': 1, 'drag': 20, 'scale_by': {'size': 'power'}", "'parameters': {'power': 1}");
    const mote_vec3 wind{3, 0, 0};
    const mote_vec3 gravity{0, 0, 40};
    mote_set_wind(game.world, 0, &wind);
    const mote_instance instance = game.spawn(effect);
    mote_set_gravity(game.world, instance, &gravity);
    const float power = 4;
    EXPECT_EQ(mote_set_parameter(game.world, instance, "power", &power, 1), MOTE_OK);
    EXPECT_EQ(mote_set_parameter(game.world, instance, "powr", &power, 1), MOTE_BAD_ARGUMENT);
    EXPECT_THAT(mote_last_message(game.world), HasSubstr("powr"));
    game.play(1);
    EXPECT_TRUE(close(vec(game.particles(instance).at(0).velocity), {3, 0, 40.0 / 20}));
    EXPECT_EQ(game.particles(instance).at(0).size[0], 4);

    mote_vec3 low;
    mote_vec3 high;
    mote_get_bounds(game.world, instance, &low, &high);
    const double diagonal = std::hypot(4.0, 4.0);
    EXPECT_TRUE(close(vec(low) + diagonal / 2, vec(game.particles(instance).at(0).position)));
    EXPECT_TRUE(close(vec(high) - vec(low), glm::dvec3(diagonal)));
}

TEST(Steering, NumbersThatAreNotFiniteAreRefused) {
    Game game;
    const mote_effect effect = game.load(thrown);
    const mote_instance instance = game.spawn(effect);
    const mote_pose lost{{NAN, 0, 0}, {}};
    const mote_spawn_def zeros{};
    EXPECT_EQ(mote_move(game.world, instance, &lost), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_move(game.world, instance, nullptr), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_step(game.world, INFINITY), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_seek(game.world, instance, -1), MOTE_BAD_ARGUMENT);
    EXPECT_EQ(mote_spawn(game.world, effect, &zeros), 0U);
    EXPECT_EQ(mote_step(nullptr, 1), MOTE_BAD_HANDLE);
}

TEST(Emitting, OrderedParticlesShowAtOnceAndKeepTheirIds) {
    Game game;
    const mote_instance instance =
        game.spawn(game.load("'emission': {'rate': 200}, 'velocity': [1, 0, 0], 'position': [1, 0, 0]"));
    mote_step(game.world, 0.021);
    const mote_pose turned{{0, 0, 7}, {0, 0, 1, 1}};
    mote_emit(game.world, instance, nullptr, 2, &turned);
    ASSERT_EQ(game.particles(instance).size(), 5U + 2);
    EXPECT_NEAR(game.particles(instance)[6].age, 0, 1e-6);
    mote_step(game.world, 0.5);
    for (const std::size_t id : {5U, 6U}) EXPECT_TRUE(close(vec(game.particles(instance)[id].position), {0, 1.5, 7}));
    EXPECT_TRUE(close(vec(game.particles(instance)[7].position), {1 + 0.521 - 0.025, 0, 0}));
}

TEST(Emitting, AGivenParticleIsAsGivenInEitherSpace) {
    for (const std::string space : {"world", "local"}) {
        Game game;
        game.def.scale = 3;
        game.def.flags = MOTE_MIRROR_X;
        const mote_instance instance = game.spawn(
            game.load(burst() + "'speed': 5, 'size': 0.1, 'color': '#ff0000', 'fade_out': 1, 'space': '" + space + "'"),
            {9, 9, 9});
        game.play(0.1);
        const mote_particle given{0, 0, 1, {1, 2, 3}, {4, 0, 0}, {0, 0.5F, 1, 0.8F}, {2, 7}, 0, 0};
        mote_emit_particles(game.world, instance, nullptr, &given, 1, MOTE_GIVE_ALL);
        game.play(0.5);
        const std::vector<mote_particle> all = game.particles(instance);
        EXPECT_TRUE(close(vec(all.at(1).position), {3, 2, 3}));
        EXPECT_THAT(all[1].color, testing::Pointwise(testing::FloatNear(1e-5F), {0.0F, 0.5F, 1.0F, 0.4F}));
        EXPECT_THAT(all[1].size, testing::Pointwise(testing::FloatNear(1e-5F), {2.0F, 7.0F}));
        EXPECT_THAT(all[0].color, testing::ElementsAre(1, 0, 0, 1));
        game.play(0.5);
        EXPECT_EQ(game.particles(instance).size(), 1U);
    }
}

TEST(Emitting, ALocalParticleIsBornWhereItsInstanceIsGoing) {
    Game game;
    const mote_instance instance = game.spawn(game.load("'space': 'local'"));
    game.play(0.1);
    const mote_pose aside{{3, 0, 0}, {}};
    mote_move(game.world, instance, &aside);
    mote_emit(game.world, instance, nullptr, 1, nullptr);
    game.play(0.1);
    EXPECT_TRUE(close(vec(game.particles(instance).at(0).position), {3, 0, 0}));
}

TEST(Loading, AChangeOfSpaceMovesNothing) {
    Game game;
    const mote_effect effect = game.load(burst() + "'velocity': [1, 0, 0]");
    game.def.pose.rotation = {0, 0, 1, 1};
    const mote_instance instance = game.spawn(effect, {5, 0, 0});
    double height = 0;
    for (const std::string space : {"local", "world", "world"}) {
        game.play(1);
        EXPECT_TRUE(close(vec(game.particles(instance).at(0).position), {5, ++height, 0}));
        const std::string text = preset_text(burst() + "'space': '" + space + "'");
        mote_reload_effect(game.world, effect, text.data(), text.size());
    }
}

TEST(Viewer, WhatPlaysOnceFinishesOutOfSight) {
    Game game;
    game.def.cull_radius = 1;
    const mote_instance unseen = game.spawn(game.load(burst(1, 0.5), "'loop': false"), {99, 0, 0});
    mote_set_viewer(game.world, &game.camera);
    game.play(0.6);
    EXPECT_TRUE(mote_is_finished(game.world, unseen));
}

TEST(Emitting, OrdersObeyTheCapAndOutlastAStop) {
    Game game;
    const mote_instance instance = game.spawn(game.load("'max_particles': 300"));
    mote_stop(game.world, instance);
    mote_emit(game.world, instance, nullptr, 4000000000U, nullptr);
    game.play(0.1);
    EXPECT_EQ(game.particles(instance).size(), 300U);
}

TEST(Viewer, EmissionThinsWithDistanceAndPausesOutOfSight) {
    Game game;
    const mote_effect effect = game.load("'emission': {'rate': 100}, 'life': 9");
    game.def.thin_from = 10;
    game.def.thin_to = 50;
    game.def.cull_radius = 2;
    const mote_instance halfway = game.spawn(effect, {0, 0, -20});
    const mote_instance aside = game.spawn(effect, {12.5, 0, 10});
    mote_set_viewer(game.world, &game.camera);
    game.play(1);
    EXPECT_EQ(game.particles(halfway).size(), 51U);
    mote_status status;
    mote_get_status(game.world, aside, &status);
    EXPECT_TRUE(status.culled && status.time == 0);
    const mote_pose in_sight{{0, 0, 5}, {}};
    mote_move(game.world, aside, &in_sight);
    game.play(1);
    EXPECT_EQ(game.particles(aside).size(), 101U);
    EXPECT_TRUE(close(vec(game.particles(aside).at(0).position), {0, 0, 5}));
}

TEST(Loading, ReloadingKeepsParticlesAndABadPresetChangesNothing) {
    const Folder folder;
    const std::string path = text_of(folder.write("a.mote.json", preset_text(burst() + "'velocity': [1, 0, 0]")));
    Game game;
    const mote_effect effect = mote_load_effect(game.world, path.c_str());
    const mote_instance instance = game.spawn(effect);
    game.play(1);
    folder.write("a.mote.json", preset_text("'life': {'min': 2, 'max': 1}"));
    EXPECT_EQ(mote_reload_effect(game.world, effect, nullptr, 0), MOTE_BAD_PRESET);
    EXPECT_EQ(mote_last_message(game.world), path + ": /emitters/0/life: min (2) is above max (1)");
    folder.write("a.mote.json", preset_text(burst() + "'size': 3"));
    EXPECT_EQ(mote_reload_effect(game.world, effect, nullptr, 0), MOTE_OK);
    game.play(1);
    EXPECT_TRUE(close(vec(game.particles(instance).at(0).position), {2, 0, 0}));
    EXPECT_EQ(game.particles(instance).at(0).size[0], 3);
}

}  // namespace
}  // namespace mote
