#include "game.h"

namespace mote {
namespace {

const std::string ribbon = "'life': 9, 'size': 0.2, 'render': {'draw': 'none'}, 'trail': {'mode': 'ribbon'}, ";

/// The longest way between two neighbouring places on one strip, and how many strips there are.
std::pair<double, int> longest_piece(const Game& game) {
    const mote_batch& batch = game.batches()[0];
    std::pair<double, int> found{0, 0};
    for (std::size_t i = 1; i + 1 < batch.count; ++i) {
        const mote_strip_vertex* v = batch.strip + i;
        found.second += v[-1].uv[1] == 0 && v[0].uv[1] == 0 ? 1 : 0;
        if (v[-1].uv[1] == 1 && v[0].uv[1] == 0 && v[1].uv[1] == 1)
            found.first = std::max(found.first, glm::distance(vec(v[-1].position), vec(v[0].position)));
    }
    return found;
}

TEST(Ribbons, BreakWhereEmissionDoes) {
    const std::string steady = "'emission': {'rate': 30}, 'velocity': [1, 0, 0]";
    const auto path = [](const char* keys) {
        return fmt::format("'emission': {{'rate': 30}}, 'path': {{'smooth': false, 'keys': [{}]}}", keys);
    };
    using Event = std::function<void(const Game&, mote_instance)>;
    const Event nothing = [](const Game&, mote_instance) {};
    const Event teleport = [](const Game& game, mote_instance instance) {
        const mote_pose pose{{0, 5, 0}, {}};
        mote_teleport(game.world, instance, &pose);
    };
    const Event stop = [](const Game& game, mote_instance instance) {
        mote_stop(game.world, instance);
        game.play(0.2);
        mote_resume(game.world, instance);
    };
    for (const auto& [emitter, event, strips] : std::vector<std::tuple<std::string, Event, int>>{
             {steady, nothing, 1},
             {steady, teleport, 2},
             {steady, stop, 2},
             {steady + ", 'space': 'local'", teleport, 1},
             {"'emission': {'rate': 30, 'duration': 0.5}, 'velocity': [1, 0, 0]", nothing, 2},
             {"'emission': {'rate': {'keys': [{'t': 0, 'value': 30, 'ease': 'step'}, {'t': 0.5, 'value': 0}]}}, "
              "'velocity': [1, 0, 0]",
              nothing, 2},
             {"'emission': {'bursts': [{'count': 1, 'cycles': 0, 'interval': 0.05}]}, 'velocity': [1, 0, 0]", nothing,
              1},
             {"'emission': {'bursts': [{'count': 1, 'cycles': 5, 'interval': 0.05}]}, 'velocity': [1, 0, 0]", nothing,
              2},
             {path("{}, {'time': 1, 'position': [1, 0, 0]}"), nothing, 2},
             {path("{}, {'time': 0.3, 'position': [0.5, 0, 0]}, {'time': 0.6, 'position': [0, 0.5, 0]}, {'time': 1}"),
              nothing, 1}}) {
        Game game;
        const mote_instance instance = game.spawn(game.load(ribbon + emitter, "'duration': 1"));
        game.play(0.7);
        event(game, instance);
        game.play(0.7);
        EXPECT_THAT(longest_piece(game), testing::Pair(testing::Lt(0.1), strips)) << emitter;
    }
}

TEST(Ribbons, PerParentJoinOnlyTheChildrenOfOne) {
    Game game;
    game.spawn(game.load(
        "'name': 'child', 'life': 9, 'render': {'draw': 'none'}, 'trail': {'mode': 'ribbon', 'per_parent': true}}, {" +
        burst(3) +
        "'shape': {'type': 'sphere', 'radius': 5}, 'speed': 1, 'render': {'draw': 'none'}, "
        "'events': [{'on': 'interval', 'interval': 0.05, 'emit': 'child'}]"));
    game.play(1);
    EXPECT_THAT(longest_piece(game), testing::Pair(testing::DoubleNear(0.05, 1e-3), 3));
}

TEST(Trails, ThatLingerRunOutOverTheirLength) {
    Game game;
    const mote_instance instance =
        game.spawn(game.load(burst(1, 1) + "'velocity': [2, 0, 0], 'render': {'draw': 'none'}, "
                                           "'trail': {'length': 0.5, 'points': 30, 'linger': true}",
                             "'loop': false, 'duration': 0.1"));
    game.play(1.2);
    ASSERT_EQ(game.batches().size(), 1U);
    const mote_batch& batch = game.batches()[0];
    const auto [tail, head] = std::ranges::minmax(std::span(batch.strip, batch.count), {},
                                                  [](const mote_strip_vertex& v) { return v.position.x; });
    EXPECT_NEAR(tail.position.x, 2 * (1.2 - 0.5), 0.02);
    EXPECT_NEAR(head.position.x, 2, 1e-3);
    EXPECT_EQ(mote_is_finished(game.world, instance), 0);
    game.play(0.4);
    EXPECT_TRUE(game.batches().empty());
    EXPECT_NE(mote_is_finished(game.world, instance), 0);
}

TEST(Ribbons, KeepTheirWidthRoundAnyCorner) {
    for (const glm::dvec2 end : {glm::dvec2(2, 1), {1, 1}, {0.6, 1}, {0, 0.3}}) {
        Game game;
        game.spawn(game.load(
            ribbon + fmt::format("'emission': {{'rate': 1}}, 'path': {{'smooth': false, 'keys': [{{}}, {{'time': 1, "
                                 "'position': [1, 0, 0]}}, {{'time': 2, 'position': [{}, {}, 0]}}]}}",
                                 end.x, end.y)));
        game.play(2.1);
        ASSERT_EQ(game.batches().size(), 1U);
        std::size_t count = 0;
        const mote_vertex* vertices = mote_get_vertices(game.world, 0, &count);
        // The last two triangles are the oldest piece, which runs along x.
        for (const mote_vertex& vertex : std::span(vertices, count).last(6))
            EXPECT_NEAR(std::abs(vertex.position.y), 0.1, 1e-5) << end.x;
    }
}

TEST(Ribbons, AMirroredOneKeepsItsTexturesTopOnTop) {
    for (const std::uint32_t flags : {0U, std::uint32_t{MOTE_MIRROR_X}}) {
        Game game;
        game.def.flags = flags;
        game.spawn(game.load(ribbon + "'emission': {'rate': 5}, 'velocity': [-1, 0, 0]"));
        game.play(1);
        ASSERT_EQ(game.batches().size(), 1U);
        std::size_t count = 0;
        const mote_vertex first = *mote_get_vertices(game.world, 0, &count);
        EXPECT_EQ(first.uv[1], 0);
        EXPECT_NEAR(first.position.y, -0.1, 1e-5);
    }
}

}  // namespace
}  // namespace mote
