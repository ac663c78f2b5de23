// Motion far from the origin, against the same formulas that hold at it. 100 km out, a float's steps are 8 mm.

#include "game.h"

namespace mote {
namespace {

constexpr double float_step = 0.008;
const glm::vec3 far_away(100000, 0, -100000);

TEST(FarOut, SlowParticlesKeepTheirPace) {
    const std::string slow = "'velocity': [0.02, 0, 0]";
    const std::string there = "'position': [100000, 0, 0], ";
    const std::array emitters = {
        burst() + there + slow, burst() + there + "'space': 'local', " + slow,
        burst() + there + "'updaters': [{'type': 'expression', 'code': 'position.x += 0.02 * dt'}]",
        burst() + there + slow +
            ", 'updaters': [{'type': 'expression', 'code': 'position = origin + (position - origin)'}]",
        "'life': 99, " + slow + "}, {'name': 'parent', " + burst() + there +
            "'events': [{'on': 'birth', 'emit': 'emitter'}]"};
    for (const std::string& emitter : emitters) {
        Playing playing("'name': 'emitter', " + emitter);
        EXPECT_NEAR(playing.first(10.004).position.x, 100000.2, float_step) << emitter;
    }
}

TEST(FarOut, ExpressionsAndRegisteredStagesSeeTheWorld) {
    Registry registry;
    registry.stages["look"] = [](const CustomType&) {
        return CustomStage{
            [](const Particles& all) { std::ranges::copy(all.position(0), all.attribute("theirs").begin()); },
            {"theirs"}};
    };
    Playing playing(burst() + "'position': [5000, 0, 0], 'velocity': [0.002, 0, 0], 'updaters': [{'type': 'look'}, " +
                        "{'type': 'expression', 'code': 'ours = position.x; position.y = 7'}]",
                    "", "", registry);
    EXPECT_THAT(playing.first(10).custom, testing::Pointwise(testing::FloatNear(1e-3F), {5000.02, 5000.02}));
    EXPECT_TRUE(close(playing.first(10).position, {5000.02, 7, 0}, 1e-3));
}

TEST(FarOut, ParticlesLeftBehindAndThoseEmittedElsewhereAreAsFine) {
    Game game;
    game.def.flags = MOTE_KEEP;
    const mote_instance source = game.spawn(game.load(burst() + "'velocity': [0.02, 0, 0]", "'loop': false"));
    game.play(1);
    const mote_pose out{{far_away.x, 0, 0}, {}};
    const mote_pose home{{1, 0, 0}, {}};
    mote_teleport(game.world, source, &out);
    for (const mote_pose* pose : {&out, &home}) mote_emit(game.world, source, nullptr, 1, pose);
    game.play(10);
    const std::vector<mote_particle> all = game.particles(source);
    ASSERT_EQ(all.size(), 3U);
    EXPECT_NEAR(all[0].position.x, 0.22, 1e-5);
    EXPECT_NEAR(all[1].position.x, 100000.2, float_step);
    EXPECT_NEAR(all[2].position.x, 1.2, 1e-4);
    EXPECT_EQ(game.batches()[0].sprites[1].position.x, all[1].position.x);
}

TEST(FarOut, ParticlesRestOnWhatTheyHit) {
    const std::string rock = "'world': {'colliders': [{'type': 'box', 'center': [100000, -0.5, -100000]}]}";
    for (const char* space : {"world", "local"}) {
        Game game;
        const mote_instance drop = game.spawn(
            game.load(
                burst() + fmt::format("'position': [0, 1, 0], 'gravity': 1, 'collision': {{}}, 'space': '{}'", space),
                rock),
            far_away);
        game.play(4);
        EXPECT_TRUE(close(vec(game.particles(drop).at(0).position), far_away, 1e-4)) << space;
    }
}

TEST(FarOut, AGamesWallStopsASlowParticle) {
    mote_world_def def{};
    def.trace = [](void*, const mote_ray* rays, mote_hit* hits, std::size_t count) {
        constexpr float wall = 100000.25F;
        for (std::size_t i = 0; i < count; ++i) {
            if (rays[i].from.x < wall && rays[i].to.x >= wall)
                hits[i] = {{wall, rays[i].to.y, rays[i].to.z}, {-1, 0, 0}};
        }
    };
    Game game(def);
    const mote_instance pushed =
        game.spawn(game.load(burst() + "'acceleration': [0.05, 0, 0], 'collision': {'bounce': 0}"), far_away);
    game.play(20);
    EXPECT_NEAR(game.particles(pushed).at(0).position.x, 100000.24, 2 * float_step);
}

TEST(FarOut, ShiftingTheOriginMovesEverythingAndChangesNoMotion) {
    const std::string emitter =
        "'emission': {'rate': 30}, 'life': 3, 'speed': 1, 'gravity': 0.5, 'collision': {}, 'updaters': "
        "[{'type': 'turbulence'}, {'type': 'attractor', 'center': 'goal', 'strength': 1}]";
    const std::string effect =
        "'parameters': {'goal': [1, 1, 0]}, 'world': {'colliders': [{'type': 'plane', 'point': [0, -1, 0]}]}";
    const mote_vec3 shift{40, 3, -8};
    std::array<std::vector<mote_particle>, 2> ends;
    for (const bool shifts : {false, true}) {
        Game game;
        game.def.scale = 2;
        const mote_instance instance = game.spawn(game.load(emitter, effect));
        game.play(1);
        if (shifts) mote_shift_origin(game.world, &shift);
        game.play(0.5);
        ends[shifts ? 1 : 0] = game.particles(instance);
    }
    ASSERT_EQ(ends[1].size(), ends[0].size());
    for (std::size_t i = 0; i < ends[0].size(); ++i)
        ASSERT_TRUE(close(vec(ends[1][i].position) + vec(shift), vec(ends[0][i].position), 1e-3));
}

}  // namespace
}  // namespace mote
