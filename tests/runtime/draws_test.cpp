#include "game.h"

namespace mote {
namespace {

constexpr mote_target plain_target{MOTE_GLSL_330, 0, 0};

std::span<const mote_draw> draws_of(const Game& game, const mote_target& target = plain_target) {
    std::size_t count = 0;
    const mote_draw* first = mote_get_draws(game.world, &target, &count);
    EXPECT_NE(first, nullptr) << mote_last_message(game.world);
    return {first, count};
}

TEST(Draws, ChosenInstancesShareBatchesOrStayApart) {
    Game game;
    const mote_effect effect = game.load(burst(3) + "'render': {'blend': 'additive'}");
    const mote_instance first = game.spawn(effect);
    game.spawn(effect);
    const mote_instance unseen = game.spawn(effect, {500, 0, 0});
    const mote_instance gone = game.spawn(effect);
    game.play(0.1);
    mote_kill(game.world, gone);
    const std::array chosen = {unseen, gone, first};

    std::size_t count = 0;
    const mote_batch* batches = mote_fill_batches_of(game.world, &game.camera, chosen.data(), 3, 0, &count);
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(batches[0].count, 6U);

    mote_fill_batches_of(game.world, &game.camera, chosen.data(), 3, MOTE_APART, &count);
    const std::span<const mote_draw> draws = draws_of(game);
    ASSERT_EQ(draws.size(), 2U);
    EXPECT_EQ(draws[0].instance, unseen);
    EXPECT_EQ(draws[1].instance, first);
    EXPECT_EQ(draws[1].batch, 1U);
    EXPECT_EQ(draws[0].data, draws[1].data);
    EXPECT_EQ(draws[1].index_count, 3 * 6);
}

TEST(Draws, ATargetGetsOnlyWhatItCanDraw) {
    Game game;
    game.spawn(
        game.load(burst() + "'material': {'soft': 1}}, {'name': 'haze', " + burst() + "'material': {'distortion': 1}"));
    game.play(0.1);
    ASSERT_EQ(game.batches().size(), 2U);
    ASSERT_EQ(draws_of(game).size(), 1U);
    EXPECT_EQ(draws_of(game)[0].description->flags, unsigned{MOTE_DRAW_TESTS_DEPTH});
    const auto draws = draws_of(game, {MOTE_ESSL_300, MOTE_TARGET_SCENE_DEPTH | MOTE_TARGET_SCENE_COLOR, 0});
    ASSERT_EQ(draws.size(), 2U);
    EXPECT_EQ(draws[0].description->flags, unsigned{MOTE_DRAW_TESTS_DEPTH | MOTE_DRAW_READS_DEPTH});
    EXPECT_EQ(draws[1].description->flags, unsigned{MOTE_DRAW_TESTS_DEPTH | MOTE_DRAW_READS_COLOR});
    EXPECT_EQ(mote_get_draws(game.world, nullptr, nullptr), nullptr);
}

TEST(Draws, AResourceIsSharedAndDiesWithItsLastEffect) {
    Game game;
    const auto sheet_of = [&](mote_effect effect) {
        const mote_draw_description* description = mote_get_description(game.world, effect, &plain_target, 0);
        EXPECT_STREQ(description->samplers[0].name, "u_sheet");
        EXPECT_EQ(mote_get_description(game.world, effect, &plain_target, 1), nullptr);
        return description->samplers[0].resource;
    };
    const std::string texture = "'texture': {'path': 'builtin:star', 'filter': 'nearest'}";
    const mote_effect first = game.load(texture);
    const mote_effect second = game.load(texture + ", 'size': 3");
    const std::uint64_t number = sheet_of(first);
    EXPECT_EQ(sheet_of(second), number);
    const mote_resource* sheet = mote_open_resource(number, 2048);
    EXPECT_EQ(sheet->sampling, unsigned{MOTE_SAMPLE_NEAREST});
    mote_close_resource(sheet);

    mote_unload_effect(game.world, first);
    EXPECT_EQ(mote_resource_exists(number), 1);
    mote_unload_effect(game.world, second);
    EXPECT_EQ(mote_resource_exists(number), 0);
    EXPECT_EQ(mote_open_resource(number, 2048), nullptr);
}

}  // namespace
}  // namespace mote
