#include "support.h"

namespace mote {
namespace {

class Nesting : public testing::Test {
protected:
    void save(const std::string& name, const std::string& emitter, const std::string& effect = "") const {
        folder.write(name + ".mote.json", preset_text(emitter, effect));
    }
    /// The keys of an effect that nests "c" as "n".
    static std::string nests(const std::string& keys = "") {
        return "'effects': [{'name': 'n', 'path': 'c.mote.json'" + keys + "}]";
    }
    [[nodiscard]] Playing play(const std::string& emitter, const std::string& effect) const {
        return Playing(emitter, effect, folder.path);
    }

    const std::string once = "'loop': false, 'duration': 1";
    const std::string stream = "'emission': {'rate': 10}, 'life': 99";
    Folder folder;
};

TEST_F(Nesting, AChildPlaysAsItDoesAloneWithItsOwnClockAndSeed) {
    const std::string emitter =
        "'emission': {'rate': 40}, 'shape': {'type': 'sphere'}, 'speed': {'min': 1, 'max': 3}, 'gravity': 1, "
        "'updaters': [{'type': 'turbulence', 'strength': 4}]";
    const std::string keys = "'seed': 5, 'step_rate': 25, 'duration': 0.7";
    save("c", emitter, keys);
    const auto alone = Playing(emitter, keys).at(1.5);
    const auto nested = play("", "'seed': 9, 'duration': 9, " + nests(", 'start': 0.3125")).at(1.8125, 1);
    ASSERT_GT(alone.size(), 30U);
    ASSERT_EQ(nested.size(), alone.size());
    for (std::size_t i = 0; i < alone.size(); ++i) EXPECT_EQ(nested[i].position, alone[i].position);
}

TEST_F(Nesting, IsPlacedTurnedAndScaled) {
    save("c", burst() + "'position': [1, 0, 0], 'velocity': [0, 0, 2], 'size': 0.5");
    const ParticleInfo p =
        play("", nests(", 'position': [0, 0, 5], 'rotation': [0, 0, 90], 'scale': 3, 'start': 0.25")).first(0.75, 1);
    EXPECT_TRUE(close(p.position, {0, 3, 5 + 3 * 2 * 0.5}));
    EXPECT_NEAR(p.size.x, 1.5, 1e-6);
}

TEST_F(Nesting, TheOutermostGravityHoldsAndCollidersAreHitFromWithin) {
    save("c", burst() + "'position': [0, 1, 0], 'gravity': 1, 'collision': {'response': 'stick'}",
         "'world': {'gravity': [9, 9, 9]}");
    Playing playing =
        play("", "'duration': 9, 'world': {'gravity': [0, -2, 0], 'colliders': [{'type': 'plane'}]}, " + nests());
    EXPECT_TRUE(close(playing.first(0.5, 1).position, {0, 0.75, 0}));
    EXPECT_TRUE(close(playing.first(3, 1).position, {0, 0, 0}, 1e-3));
}

TEST_F(Nesting, AOneShotStartsAgainInEachLoopAndALoopStopsWithItsParent) {
    save("c", burst(), once);
    const auto shots = play("", "'duration': 2, " + nests(", 'start': 0.5")).at(5, 1);
    ASSERT_EQ(shots.size(), 3U);
    for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(shots[i].age, 4.5 - 2.0 * static_cast<double>(i), 1e-5);

    save("c", "'emission': {'rate': 10}, 'life': 2", "'duration': 0.3");
    Playing playing = play("", once + ", " + nests());
    EXPECT_EQ(playing.at(1.5, 1).size(), 10U);
    EXPECT_FALSE(playing.instance.finished());
    playing.at(3.1);
    EXPECT_TRUE(playing.instance.finished());
}

TEST_F(Nesting, AnEventPlaysItOnceEachWithItsTimingWholeAndASeedOfItsOwn) {
    save("c", "'emission': {'bursts': [{'time': 0.25, 'count': 1}]}, 'life': 9, 'angle': {'min': 0, 'max': 360}",
         "'duration': 0.5");
    Playing playing =
        play(burst(2, 0.505) + "'velocity': [2, 0, 0], 'events': [{'play': 'n', 'delay': 0.1, 'offset': [0, 3, 0]}]",
             once + ", " + nests());
    EXPECT_TRUE(playing.at(0.85, 1).empty());
    const auto played = playing.at(3, 1);
    ASSERT_EQ(played.size(), 2U);
    EXPECT_NEAR(played[0].age, 3 - 0.855, 1e-5);
    EXPECT_TRUE(close(played[1].position, {1.01, 3, 0}));
    EXPECT_NE(played[0].angle, played[1].angle);
}

TEST_F(Nesting, IsTurnedToTheSurfaceThatWasHit) {
    save("c", burst() + "'velocity': [0, 1, 0]", once);
    Playing playing = play(burst() +
                               "'position': [2, 0, 0], 'velocity': [-4, 0, 0], 'collision': {'response': 'die'}, "
                               "'events': [{'on': 'collision', 'play': 'n', 'align': true}]",
                           once + ", 'world': {'colliders': [{'type': 'plane', 'normal': [1, 0, 0]}]}, " + nests());
    EXPECT_TRUE(close(playing.first(2, 1).position, {1.5, 0, 0}, 2e-3));
}

TEST_F(Nesting, IsCarriedForTheLifeOfItsParticle) {
    save("c", stream, "'duration': 0.2");
    const auto left =
        play(burst(1, 1.95) + "'velocity': [3, 0, 0], 'events': [{'on': 'birth', 'play': 'n', 'carry': true}]",
             once + ", " + nests())
            .at(4, 1);
    ASSERT_EQ(left.size(), 20U);
    for (const ParticleInfo& p : left) EXPECT_TRUE(close(p.position, {3 * (4 - p.age), 0, 0}, 1e-3));
}

TEST_F(Nesting, ParametersAreSetOrFollowTheParents) {
    save("c", burst() + "'updaters': [{'type': 'expression', 'code': 'position = vec3(a, b, c)'}]",
         "'parameters': {'a': 1, 'b': 1, 'c': 1}");
    Playing playing = play("", "'parameters': {'outer': 5}, " + nests(", 'parameters': {'a': 2, 'b': 'outer'}"));
    EXPECT_TRUE(close(playing.first(0.1, 1).position, {2, 5, 1}));
    playing.instance.set_parameter("outer", std::array{7.0F});
    EXPECT_TRUE(close(playing.first(0.2, 1).position, {2, 7, 1}));
}

TEST_F(Nesting, TheBitsAreTheSameAtAnyFrameRateOnAnyThreadsAndAfterScrubbing) {
    for (const char* name : {"fireball", "meteor_shower", "elemental_orbs", "summoning"}) {
        Diagnostics diagnostics;
        const Path presets = MOTE_ROOT "/presets";
        const auto plan =
            plan_of(read_preset_file(presets / fmt::format("{}.mote.json", name), diagnostics).value(), presets);
        const Outcome expected = played(plan, *available_kernels().front(), 1, 1.0 / 60, 2.0071);
        EXPECT_EQ(played(plan, *available_kernels().front(), 3, 0.0137, 2.0071), expected) << name;
        EXPECT_EQ(played(plan, *available_kernels().front(), 1, 9, 2.0071), expected) << name;
        Context context;
        Instance instance(context, plan);
        instance.advance_to(2.5);
        instance.advance_to(1.6);
        Instance checkpoint = instance;
        checkpoint.advance_to(2.0071);
        EXPECT_EQ(outcome(checkpoint), expected) << name;
    }
}

TEST_F(Nesting, AMissingFileIsAWarningAndACycleOrAFloodIsRefusedByName) {
    const auto problems = [&](const std::string& keys) {
        Diagnostics diagnostics;
        AssetCache().load(effect_of("", keys), folder.path, diagnostics);
        return fmt::format("{} {}", diagnostics.has_errors(), describe("file", diagnostics.all().at(0)));
    };
    EXPECT_THAT(problems(nests()), testing::AllOf(HasSubstr("false"), HasSubstr("/effects/0/path")));
    save("c", "", "'effects': [{'path': 'd.mote.json'}]");
    save("d", "", nests());
    EXPECT_THAT(problems(nests()), testing::AllOf(HasSubstr("true"), HasSubstr("d.mote.json"), HasSubstr("cycle")));

    // A million playings from seven small files.
    for (int level = 0; level < 6; ++level) {
        std::string uses;
        for (int i = 0; i < 10; ++i)
            uses += fmt::format("{}{{'name': 'n{}', 'path': '{}.mote.json'}}", i == 0 ? "" : ",", i, level + 1);
        save(level == 0 ? "c" : std::to_string(level), burst(), "'effects': [" + uses + "]");
    }
    save("6", burst());
    EXPECT_THAT(problems(nests()), testing::AllOf(HasSubstr("true"), HasSubstr("limit")));
}

TEST(Groups, MoveTurnDelayAndMuteWhatIsInThem) {
    const std::string emitter = burst() + "'group': 'inner', 'position': [1, 0, 0], 'velocity': [1, 0, 0]";
    const std::string groups =
        "'groups': [{'name': 'inner', 'group': 'outer', 'position': [1, 0, 0], 'start': 0.25}, "
        "{'name': 'outer', 'position': [0, 0, 4], 'rotation': [0, 0, 90], 'start': 0.5";
    EXPECT_TRUE(close(Playing(emitter, groups + "}]").first(1).position, {0, 2.25, 4}));
    EXPECT_TRUE(Playing(emitter, groups + ", 'enabled': false}]").at(1).empty());
}

TEST(Groups, CarryTheirEmittersAlongAPath) {
    const std::string path =
        "'groups': [{'name': 'g', 'path': {'smooth': false, 'keys': [{}, {'time': 2, 'position': [6, 0, 0]}]}}]";
    const auto left = Playing("'group': 'g', 'emission': {'rate': 7}, 'life': 9", path).at(1.5);
    ASSERT_EQ(left.size(), 11U);
    for (const ParticleInfo& p : left) EXPECT_TRUE(close(p.position, {3 * (1.5 - p.age), 0, 0}));
}

TEST(Bindings, MultiplyAnyNumberByAParameterWithinItsRange) {
    Playing playing("'name': 'e', 'emission': {'rate': 1}, 'life': 9, 'velocity': [2, 0, 0], 'position': [0, 1, 0]",
                    "'parameters': {'p': {'value': 3, 'max': 5}, 'q': 4}, "
                    "'bindings': {'/emitters/e/velocity': 'p', '/emitters/e/position': 'q'}");
    EXPECT_TRUE(close(playing.first(0.5).position, {3, 4, 0}));
    playing.instance.set_parameter("p", std::array{99.0F});
    EXPECT_TRUE(close(playing.at(1.5).at(1).velocity, {10, 0, 0}));
}

}  // namespace
}  // namespace mote
