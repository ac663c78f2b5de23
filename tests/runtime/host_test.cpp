// What a game supplies, and what it gets to draw.
#include "game.h"

namespace mote {
namespace {

/// A floor at y = 0 and a wall at x = 1.
void trace_corner(void* /*user*/, const mote_ray* rays, mote_hit* hits, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        double nearest = 1;
        for (const glm::dvec4 plane : {glm::dvec4(0, 1, 0, 0), glm::dvec4(-1, 0, 0, 1)}) {
            const double from = glm::dot(plane, {vec(rays[i].from), 1}) - rays[i].radius;
            const double to = glm::dot(plane, {vec(rays[i].to), 1}) - rays[i].radius;
            if (from < 0 || to >= 0 || from / (from - to) > nearest) continue;
            nearest = from / (from - to);
            const glm::vec3 place =
                glm::mix(vec(rays[i].from), vec(rays[i].to), nearest) - glm::dvec3(plane) * double{rays[i].radius};
            const glm::vec3 normal = plane;
            hits[i] = {{place.x, place.y, place.z}, {normal.x, normal.y, normal.z}};
        }
    }
}

mote_world_def with_corner() {
    mote_world_def def{};
    def.trace = trace_corner;
    return def;
}

TEST(GameTrace, ABallBouncesAsItShouldAndTheGameHearsOfIt) {
    Game game(with_corner());
    const mote_instance instance =
        game.spawn(game.load(burst() + "'name': 'ball', 'position': [0, 5.1, 0], 'gravity': 1, 'collision': {'radius': "
                                       "0.1}, 'events': [{'on': 'collision'}]",
                             "'world': {'gravity': [0, -10, 0]}"));
    mote_step(game.world, 1.5);
    EXPECT_TRUE(close(vec(game.particles(instance).at(0).position), {0, 0.1 + 5 * 0.5 * 0.5, 0}, 1e-3));
    std::size_t count = 0;
    const mote_event* event = mote_get_events(game.world, &count);
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(std::tuple(event->instance, std::string(event->emitter), event->kind),
              std::tuple(instance, "ball", MOTE_EVENT_COLLISION));
    EXPECT_NEAR(event->time, 1, 1e-4);
    EXPECT_TRUE(close(vec(event->normal), {0, 1, 0}));
    game.play(4);
    EXPECT_TRUE(close(vec(game.particles(instance).at(0).position), {0, 0.1, 0}, 1e-3));
}

TEST(GameTrace, NothingLeaksThroughACornerAtAnyMoment) {
    for (const char* more : {"", ", 'updaters': [{'type': 'expression', 'code': 'position += vec3(9, -9, 0) * dt'}]"}) {
        Game game(with_corner());
        const mote_instance instance =
            game.spawn(game.load(burst(600) +
                                 "'position': [0, 1, 0], 'speed': {'min': 1, 'max': 200}, 'gravity': 1, "
                                 "'acceleration': [8, 0, 0], 'collision': {'friction': 0.2}" +
                                 more));
        for (int frame = 0; frame < 150; ++frame) {
            mote_step(game.world, 0.0211);
            for (const mote_particle& p : game.particles(instance))
                ASSERT_TRUE(p.position.y >= 0 && p.position.x <= 1) << frame << more;
        }
    }
}

TEST(GameThreads, ChangeNoBits) {
    int calls = 0;
    const mote_world_def def = with_threads(calls);
    const std::string many = burst(30000) + "'speed': 2, 'updaters': [{'type': 'turbulence'}]";
    Game game(def);
    const mote_instance instance = game.spawn(game.load(many));
    game.play(0.2);
    Playing alone(many);
    alone.at(0.2);
    std::uint64_t hash = 0;
    mote_get_hash(game.world, instance, &hash);
    EXPECT_EQ(hash, alone.instance.hash());
    EXPECT_GT(calls, 0);
}

TEST(GameFiles, ServeThePresetAndItsTexture) {
    std::map<std::string, std::string> archive = {
        {"fx/a.mote.json", preset_text(burst() + "'texture': {'path': '../art/red.png'}")},
        {"art/red.png", encode_png(Image::filled(3, 2, {255, 0, 0, 51}))}};
    mote_world_def def{};
    def.user = &archive;
    def.read_file = [](void* user, const char* path, std::size_t* size) -> const void* {
        const std::string& bytes = (*static_cast<decltype(archive)*>(user))[path];
        *size = bytes.size();
        return bytes.empty() ? nullptr : bytes.data();
    };
    Game game(def);
    EXPECT_EQ(mote_load_effect(game.world, "fx/b.mote.json"), 0U);
    game.spawn(mote_load_effect(game.world, "fx/a.mote.json"));
    game.play(0.1);
    ASSERT_EQ(game.batches().size(), 1U);
    mote_texture texture;
    ASSERT_EQ(mote_get_texture(game.world, 0, &texture), MOTE_OK);
    EXPECT_EQ(std::tuple(texture.width, texture.height, texture.pixels[0], texture.pixels[3]),
              std::tuple(3, 2, 51, 51));
    EXPECT_EQ(mote_get_texture(game.world, 1, &texture), MOTE_BAD_ARGUMENT);
}

/// Each batch as its emitter's name and its count.
std::string draws(const Game& game) {
    game.play(1.0 / 60);
    std::string text;
    for (const mote_batch& batch : game.batches()) text += batch.emitter + std::to_string(batch.count) + " ";
    return text;
}

TEST(SharedDraws, InstancesJoinUnlessSomethingMustComeBetween) {
    const auto arrange = [](const std::string& first, const std::string& second, float gap) {
        Game game;
        const mote_effect a = game.load(burst() + first);
        const mote_effect b = game.load(burst() + second);
        game.spawn(a, {0, 0, 3});
        game.spawn(b, {gap, 0, 2});
        game.spawn(a, {0, 0, 1});
        game.spawn(a, {50, 0, 1});
        return draws(game);
    };
    const std::string adds = "'render': {'blend': 'additive'}, ";
    EXPECT_EQ(arrange("'name': 'a'", "'name': 'b'", 0), "a1 b1 a1 ");
    EXPECT_EQ(arrange("'name': 'a'", "'name': 'b'", 4), "a2 b1 ");
    EXPECT_EQ(arrange(adds + "'name': 'a'", "'name': 'b'", 0), "a1 b1 a1 ");
    EXPECT_EQ(arrange(adds + "'name': 'a'", adds + "'name': 'b'", 0), "a3 b1 ");
}

TEST(SharedDraws, LayeredEffectsJoinOnlyWhereTheyAreApart) {
    for (const auto& [gap, expected] : {std::pair(0.5F, "under1 over1 under1 over1 "), {4.0F, "under2 over2 "}}) {
        Game game;
        const mote_effect layered = game.load(burst() + "'name': 'under'}, {" + burst() + "'name': 'over'");
        game.spawn(layered);
        game.spawn(layered, {gap, 0, 1});
        EXPECT_EQ(draws(game), expected);
    }
}

}  // namespace
}  // namespace mote
