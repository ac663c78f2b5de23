#include <cstring>

#include "game.h"

namespace mote {
namespace {

TEST(GameLights, ParticlesAreReadAsPointLightsWhereTheyAre) {
    Game game;
    const mote_effect effect = game.load(burst(5, 2) +
                                         "'velocity': [0, 2, 0], 'color': [1, 0.5, 0, 0.5], 'light': {'intensity': "
                                         "{'start': 8, 'end': 0}, 'radius': 3, 'max': 2}");
    game.def.scale = 2;
    const mote_instance first = game.spawn(effect, {7, 0, 0});
    game.spawn(effect);
    game.play(0.5);
    std::size_t count = 0;
    mote_get_lights(game.world, 0, &count);
    EXPECT_EQ(count, 4U);
    const mote_light light = *mote_get_lights(game.world, first, &count);
    EXPECT_EQ(count, 2U);
    EXPECT_EQ(light.kind, MOTE_LIGHT_POINT);
    EXPECT_TRUE(close(vec(light.position), {7, 2, 0}));
    EXPECT_TRUE(close({light.color[0], light.color[1], light.color[2]}, {1, 0.5, 0}));
    EXPECT_NEAR(light.intensity, 6 * 0.5, 1e-3);
    EXPECT_NEAR(light.radius, 6, 1e-4);
}

TEST(GameLights, OnesThatMakeNoSenseAreRefused) {
    const Game game;
    for (const mote_light& light : {mote_light{MOTE_LIGHT_DIRECTIONAL, {1, 1, 1}, 1, {0, 0, 0}, {}, 0},
                                    mote_light{MOTE_LIGHT_POINT, {1, 1, 1}, NAN, {}, {}, 1}})
        EXPECT_EQ(mote_set_lights(game.world, &light, 1), MOTE_BAD_ARGUMENT);
}

TEST(GameLights, AnUprightSpriteIgnoresTheCamerasRollAndShowsFromAbove) {
    Game game;
    game.spawn(game.load(burst() + "'size': [1, 4], 'render': {'facing': 'upright'}"));
    game.play(0.1);
    const auto reach = [&](float degrees, const glm::vec3& axis) {
        const glm::mat4 view = glm::rotate(glm::translate(glm::mat4(1), {0, 0, -10}), glm::radians(degrees), axis);
        std::memcpy(game.camera.view, &view, sizeof view);
        EXPECT_EQ(game.batches().size(), 1U);
        std::size_t count = 0;
        const mote_vertex* vertices = mote_get_vertices(game.world, 0, &count);
        glm::dvec3 most(0);
        for (const mote_vertex& vertex : std::span(vertices, count)) most = glm::max(most, vec(vertex.position));
        return most;
    };
    EXPECT_TRUE(close(reach(70, {0, 0, 1}), {0.5, 2, 0}, 1e-3));
    EXPECT_TRUE(close(reach(90, {1, 0, 0}), {0.5, 0, 2}, 1e-3));
}

}  // namespace
}  // namespace mote
