#include "editor/model/advice.h"
#include "editor/model/arranging.h"
#include "editor/model/borrowing.h"
#include "editor/model/edits.h"
#include "editor/model/library.h"
#include "editor/model/mutate.h"
#include "editor/model/player.h"
#include "editor/model/recovery.h"
#include "editor/model/rescale.h"
#include "editor/model/tab.h"
#include "support.h"

namespace mote {
namespace {

void set_drag(Document& document, double drag) {
    Effect effect = *document.effect();
    effect.emitters[0].drag = drag;
    EXPECT_TRUE(document.edit(effect));
}

TEST(Document, AGestureIsOneNamedStep) {
    Document document(blank_effect(), "");
    for (const double drag : {1, 2, 3}) set_drag(document, drag);
    document.end_gesture();
    ASSERT_EQ(document.steps().size(), 2U);
    EXPECT_EQ(document.steps()[1].name, "Change drag of emitter");
    EXPECT_TRUE(document.unsaved());
    document.go_to(0);
    EXPECT_FALSE(document.unsaved());
    document.go_to(1);
    EXPECT_EQ(document.effect()->emitters[0].drag, 3);
}

TEST(Document, RefusesWhatCouldNotBeOpenedAgain) {
    Document document(blank_effect(), "");
    Effect effect = *document.effect();
    effect.emitters[0].events.push_back({.emit = "emitter"});
    EXPECT_THAT(document.edit(effect).error(), HasSubstr("cycle"));
    EXPECT_EQ(document.steps().size(), 1U);
}

TEST(Document, SaveAsKeepsPathsRightInEveryStep) {
    const Folder folder;
    folder.write("b/c/keep", "");
    Document document(effect_of("'texture': {'path': 'art/a.png'}, 'material': {'mask': 'builtin:glow'}"),
                      folder.path / "a");
    set_drag(document, 1);
    EXPECT_FALSE(document.save_as(folder.path / "missing/x.mote.json"));
    EXPECT_TRUE(document.unsaved() && document.path().empty());
    ASSERT_TRUE(document.save_as(folder.path / "b/c/x.mote.json"));
    EXPECT_THAT(read_file(document.path()).value(),
                testing::AllOf(HasSubstr("\"../../a/art/a.png\""), HasSubstr("\"builtin:glow\"")));
    EXPECT_EQ(document.steps()[0].effect->emitters[0].texture.path, "../../a/art/a.png");
}

TEST(Recovery, TakesOnlyWhatNoRunningEditorHolds) {
    const Folder folder;
    Document document(blank_effect(), folder.path);
    set_drag(document, 4);
    const std::array<const Document*, 1> open = {&document};
    auto first = std::make_unique<Recovery>(folder.path);
    ASSERT_TRUE(first->keep(open));
    Recovery second(folder.path);
    EXPECT_TRUE(second.take_abandoned().empty());
    first.reset();
    const std::vector<Document> recovered = second.take_abandoned();
    ASSERT_EQ(recovered.size(), 1U);
    EXPECT_TRUE(recovered[0].unsaved() && *recovered[0].effect() == *document.effect());
}

TEST(Edits, ARenameKeepsTheParticlesAndADuplicateGetsItsOwn) {
    Effect effect = effect_of(burst() + "'name': 'a', 'speed': 1}, {'name': 'b', 'events': [{'emit': 'a'}]");
    const glm::vec3 velocity = Playing(effect).first(0).velocity;
    rename_part(effect, {.index = 0}, "c");
    EXPECT_EQ(Playing(effect).first(0).velocity, velocity);
    EXPECT_EQ(effect.emitters[1].events[0].emit, "c");
    const std::size_t copy = add_emitter(effect, effect.emitters[0]);
    EXPECT_NE(Playing(effect).first(0, copy).velocity, velocity);
}

TEST(Edits, TypedNumbers) {
    for (const auto& [text, value] : {std::pair("0,5", 0.5),
                                      {"2*3", 6},
                                      {" -1,5 + 1/10 ", -1.4},
                                      {"123456789012", 123456789012},
                                      {"max(1, 2)", 2},
                                      {"1e-3", 0.001}})
        EXPECT_EQ(parse_number(text), value);
    for (const char* text : {"", "two", "1 +", "age", "nan", "1e999"}) EXPECT_FALSE(parse_number(text)) << text;
}

TEST(Library, IsLargeAndAnyOfItsEmittersCanBeBorrowed) {
    EXPECT_GE(library_presets().size(), 30U);
    for (const Effect& source : library_presets()) {
        for (std::size_t i = 0; i < source.emitters.size(); ++i) {
            Effect effect = blank_effect();
            EXPECT_EQ(effect.emitters[borrow_emitter(effect, source, i)].name, source.emitters[i].name);
            EXPECT_EQ(problems_of(write_preset(effect), library_folder()), "") << source.name;
        }
    }
}

TEST(Rescale, KeepsTheLookOfEveryPreset) {
    for (Effect effect : library_presets()) {
        effect.prewarm = 0;
        Effect scaled = rescaled(effect, 4, 2);
        scaled.step_rate /= 2;  // The same steps through the effect, so that even chaotic motion matches.
        Playing before(effect, library_folder());
        Playing after(scaled, library_folder());
        for (std::size_t emitter = 0; emitter < effect.emitters.size(); ++emitter) {
            const auto expected = before.at(0.45, emitter);
            const auto actual = after.at(0.9, emitter);
            SCOPED_TRACE(effect.name + ": " + effect.emitters[emitter].name);
            ASSERT_EQ(actual.size(), expected.size());
            for (std::size_t i = 0; i < actual.size(); i += 7) {
                ASSERT_TRUE(close(actual[i].position / 4.0F, expected[i].position, 2e-3));
                ASSERT_TRUE(close({actual[i].size.x / 4, actual[i].color.a, actual[i].angle / 360},
                                  {expected[i].size.x, expected[i].color.a, expected[i].angle / 360}, 2e-3));
            }
        }
    }
}

TEST(Mutation, LocksHoldAndResultsAreValid) {
    const Effect& fire = library_presets()[1];
    EXPECT_TRUE(mutated(fire, {1, true, true, true}, 3) == fire);
    const Emitter changed = mutated(fire, {1, true, false, true}, 3).emitters[2];
    EXPECT_TRUE(changed.color == fire.emitters[2].color && changed.size == fire.emitters[2].size &&
                changed.life != fire.emitters[2].life);
    for (std::uint32_t i = 0; i < library_presets().size(); ++i)
        EXPECT_EQ(problems_of(write_preset(mutated(library_presets()[i], {1}, i)), library_folder()), "");
}

TEST(Advice, NamesTheUsualTrapsAndSparesTheLibrary) {
    const auto advice = [](const Effect& effect, std::uint64_t dropped = 0) {
        Diagnostics diagnostics;
        advise(effect, std::array{dropped}, diagnostics);
        return diagnostics.all().empty() ? "" : diagnostics.all()[0].message;
    };
    EXPECT_THAT(advice(effect_of("")), HasSubstr("nothing is emitted"));
    EXPECT_THAT(advice(effect_of(burst() + "'alpha': 0")), HasSubstr("transparent"));
    EXPECT_THAT(advice(effect_of(burst()), 3), HasSubstr("cap"));
    for (const Effect& effect : library_presets()) EXPECT_EQ(advice(effect), "") << effect.name;
}

TEST(Tab, TheSelectionFollowsItsEmittersThroughReorderingAndUndo) {
    AssetCache assets;
    Tab tab({effect_of("'name': 'a'}, {'name': 'b'}, {'name': 'c'"), ""});
    const auto settle = [&] {
        EXPECT_TRUE(tab.commit());
        tab.document.end_gesture();
        tab.refresh(assets, false);
    };
    settle();
    tab.select(2);
    tab.select(0, true);
    tab.solo = tab.draft.emitters[0].id;
    tab.move_selected_part(1);
    rename_part(tab.draft, {.index = 1}, "renamed");
    settle();
    EXPECT_THAT(tab.selection.places(tab.draft), testing::ElementsAre(1, 2));
    EXPECT_EQ(tab.soloed(), PartRef{.index = 1});
    tab.document.go_to(0);
    settle();
    EXPECT_THAT(tab.selection.places(tab.draft), testing::ElementsAre(0, 2));
    EXPECT_EQ(tab.selected_emitter()->name, "a");
    EXPECT_EQ(tab.handle, "/emitters/0");
    EXPECT_FALSE(tab.document.unsaved());

    tab.select(add_emitter(tab.draft, tab.draft.emitters[2]));
    settle();
    EXPECT_THAT(tab.selection.places(tab.draft), testing::ElementsAre(3));
    tab.document.go_to(0);
    settle();
    EXPECT_EQ(tab.selected(), 2U);
}

TEST(Tab, TheLastGoodExpressionKeepsPlaying) {
    AssetCache assets;
    Tab tab({effect_of("'updaters': [{'type': 'expression', 'code': 'size = 2'}]"), ""});
    tab.refresh(assets, false);
    std::get<Expression>(tab.draft.emitters[0].updaters[0]).code = "size = 2 *";
    ASSERT_TRUE(tab.commit());
    tab.refresh(assets, false);
    EXPECT_THAT(tab.problems.first_error()->message, HasSubstr("column 11"));
    EXPECT_EQ(std::get<Expression>(tab.plan->effect->emitters[0].updaters[0]).code, "size = 2");
}

TEST(Playhead, AnEffectThatPlaysOnceReplaysAndARangeRepeats) {
    const Effect once = effect_of(burst(1, 1), "'loop': false");
    Playhead playhead{.time = 0.9};
    playhead.advance(*plan_of(once), 0.5);
    EXPECT_EQ(playhead.time, 0);
    playhead.advance(*plan_of(effect_of(burst(1, 9) + "'updaters': [{'type': 'homing', 'time': 1}]", "'loop': false")),
                     1.4);
    EXPECT_EQ(playhead.time, 0);
    playhead = {.time = 0.7, .speed = 2, .range = glm::dvec2(0.5, 0.8)};
    playhead.advance(*plan_of(once), 0.1);
    EXPECT_EQ(playhead.time, 0.5);
    playhead.step(once, -1);
    EXPECT_DOUBLE_EQ(playhead.time, 29 / 60.0);
}

TEST(Player, AnEditShowsOnTheLivingParticlesBeforeTheReplayEnds) {
    Player player;
    const auto first_answer = [&](const Player::Request& request) -> const Player::Frame& {
        while (player.show(request, std::chrono::milliseconds(50)).request != request) std::this_thread::yield();
        return player.frame();
    };
    const std::string emitter = "'emission': {'rate': 2000}, 'size': ";
    const std::size_t alive = first_answer({plan_of(effect_of(emitter + "1")), 605}).alive[0];
    const Player::Frame& edited = first_answer({plan_of(effect_of(emitter + "3")), 600});
    EXPECT_FALSE(edited.exact);
    EXPECT_EQ(edited.alive[0], alive);
    EXPECT_EQ(edited.scene.batches()[0].instances[0].size.x, 3);
}

}  // namespace
}  // namespace mote
