// What an engine's node needs in order to follow its scene.
#include "game.h"

namespace mote {
namespace {

TEST(EngineNode, ANewScaleMovesParticlesAboutItsPlace) {
    for (const std::string space : {"world", "local"}) {
        Game game;
        const mote_instance instance =
            game.spawn(game.load(burst() + "'velocity': [1, 2, 0], 'space': '" + space + "'"), {10, 0, 0});
        game.play(1);
        ASSERT_EQ(mote_set_scale(game.world, instance, 3, MOTE_MIRROR_X), MOTE_OK);
        EXPECT_TRUE(close(vec(game.particles(instance).at(0).position), {7, 6, 0})) << space;
        game.play(1);
        EXPECT_TRUE(close(vec(game.particles(instance).at(0).position), {4, 12, 0}, 1e-3)) << space;
        EXPECT_EQ(mote_set_scale(game.world, instance, 0, 0), MOTE_BAD_ARGUMENT);
    }
}

TEST(EngineNode, EachInstanceHasItsOwnWorldToHitOrNone) {
    float own_floor = -1;
    float worlds_floor = -2;
    mote_world_def def{};
    def.user = &worlds_floor;
    def.trace = [](void* user, const mote_ray* rays, mote_hit* hits, std::size_t count) {
        const float floor = *static_cast<float*>(user);
        for (std::size_t i = 0; i < count; ++i) {
            if (rays[i].to.y < floor) hits[i] = {{0, floor, 0}, {0, 1, 0}};
        }
    };
    Game game(def);
    const mote_effect effect = game.load(burst() + "'velocity': [0, -5, 0], 'collision': {'bounce': 0}");
    const std::array instances = {game.spawn(effect), game.spawn(effect), game.spawn(effect)};
    mote_set_trace_user(game.world, instances[0], &own_floor);
    mote_set_trace_user(game.world, instances[2], nullptr);
    game.play(1);
    const std::array heights = {-1, -2, -5};
    for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(game.particles(instances[i]).at(0).position.y, heights[i], 1e-3);
}

TEST(EngineNode, ParametersAreListedAndABatchHasBounds) {
    Game game;
    const mote_effect effect =
        game.load(burst() + "'size': [3, 4], 'updaters': [{'type': 'attractor', 'center': 'goal', 'strength': 0}]",
                  "'parameters': {'power': 2, 'goal': [1, 2, 3]}");
    mote_parameter parameter{};
    ASSERT_EQ(mote_get_parameter(game.world, effect, 1, &parameter), MOTE_OK);
    EXPECT_THAT(parameter, testing::FieldsAre(testing::StrEq("goal"), 3, 1, testing::ElementsAre(1, 2, 3, 0)));
    EXPECT_EQ(mote_get_parameter(game.world, effect, 2, &parameter), MOTE_BAD_ARGUMENT);
    game.spawn(effect, {1, 0, 0});
    game.play(0.1);
    ASSERT_EQ(game.batches().size(), 1U);
    mote_vec3 low{};
    mote_vec3 high{};
    ASSERT_EQ(mote_get_batch_bounds(game.world, 0, &low, &high), MOTE_OK);
    EXPECT_TRUE(close(vec(high), {3.5, 2.5, 2.5}));
    EXPECT_TRUE(close(vec(low), {-1.5, -2.5, -2.5}));
}

}  // namespace
}  // namespace mote
