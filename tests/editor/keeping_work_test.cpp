#include "editor/model/borrowing.h"
#include "editor/model/edits.h"
#include "editor/model/parameter_uses.h"
#include "editor/model/recovery.h"
#include "support.h"

namespace mote {
namespace {

Document edited(const Path& file) {
    Diagnostics diagnostics;
    Document document = Document::open(file, diagnostics).value();  // NOLINT(bugprone-unchecked-optional-access)
    Effect effect = *document.effect();
    effect.seed = 7;
    EXPECT_TRUE(document.edit(effect));
    return document;
}

TEST(Saving, KnowsWhenItWouldLoseAnotherProgramsChanges) {
    const Folder folder;
    Document document = edited(folder.write("a.json", "// Mine.\n" + preset_text("")));
    EXPECT_FALSE(document.what_a_save_would_lose());
    folder.write("a.json", preset_text("'life': 2"));
    EXPECT_TRUE(document.what_a_save_would_lose());
    document.keep_own_version();
    EXPECT_FALSE(document.what_a_save_would_lose());
    folder.write("a.json", "{\n<<<<<<< HEAD\n");
    document.keep_own_version();
    EXPECT_THAT(document.what_a_save_would_lose().value_or(""), HasSubstr("a.json:2:1: git's conflict marks"));
    ASSERT_TRUE(document.save_as(document.path()));
    EXPECT_THAT(read_file(document.path()).value(), testing::StartsWith("// Mine."));
}

TEST(Saving, RecoveredWorkRemembersWhatItWasMadeOn) {
    for (const bool changes : {false, true}) {
        const Folder folder;
        const Document document = edited(folder.write("a.json", preset_text("")));
        ASSERT_TRUE(Recovery(folder.path / "kept").keep(std::array{&document}));
        if (changes) folder.write("a.json", preset_text("'life': 2"));
        Document recovered = Recovery(folder.path / "kept").take_abandoned().at(0);
        EXPECT_EQ(recovered.what_a_save_would_lose().has_value(), changes);
        EXPECT_EQ(recovered.changed_on_disk(), changes);
    }
}

TEST(Pasting, BringsWhatAnEmitterNeedsAndKeepsItsFiles) {
    const Effect source = effect_of(
        "'name': 'rocket', 'texture': {'path': 'a.png'}, 'scale_by': {'rate': 'power'}, 'events': [{'emit': 'spark'}, "
        "{'on': 'birth', 'emit': 'spark'}]}, {'name': 'spark', 'life': 3, 'material': {'mask': 'm.png'}, "
        "'updaters': [{'type': 'expression', 'code': 'size = power'}]",
        "'parameters': {'power': 2, 'unused': 1}");
    const std::string copied = copy_emitter(source, 0, "/art/one");

    Effect other = effect_of("'name': 'spark'", "'parameters': {'power': [1, 2, 3]}");
    const Emitter pasted = other.emitters.at(paste_emitter(other, "/art/two", copied, 0).value());
    ASSERT_EQ(other.emitters.size(), 3U);
    EXPECT_EQ(pasted.texture.path, "../one/a.png");
    EXPECT_EQ(pasted.scale_by.rate, "power2");
    for (const EventRule& rule : pasted.events) EXPECT_EQ(rule.emit, "spark 2");
    EXPECT_EQ(other.emitters[2].material.mask, "../one/m.png");
    EXPECT_EQ(std::get<Expression>(other.emitters[2].updaters[0]).code, "size = power2");
    EXPECT_EQ(other.parameters.size(), 2U);

    Effect same = source;
    EXPECT_EQ(paste_emitter(same, "/art/one", copied, 0), 1U);
    ASSERT_EQ(same.emitters.size(), 3U);
    EXPECT_EQ(same.emitters[1].events[0].emit, "spark");

    Emitter from = source.emitters[0];
    Emitter to;
    Diagnostics diagnostics;
    paste_section(copy_section(fields(from.texture), "/art/one"), fields(to.texture), "/art", diagnostics);
    EXPECT_EQ(to.texture.path, "one/a.png");
}

TEST(Renaming, AParametersExpressionsFollowOrTheNameIsRefused) {
    Effect effect =
        effect_of("'updaters': [{'type': 'expression', 'code': 'own = x*max(x, position.x) // x\\nsize = own + x'}]",
                  "'parameters': {'x': 1, 'max': 2}");
    for (const char* name : {"two words", "own", "age", "max", ""})
        EXPECT_FALSE(rename_parameter(effect, 0, name)) << name;
    ASSERT_TRUE(rename_parameter(effect, 0, "power") && rename_parameter(effect, 1, "any words"));
    EXPECT_EQ(std::get<Expression>(effect.emitters[0].updaters[0]).code,
              "own = power*max(power, position.x) // x\nsize = own + power");
}

}  // namespace
}  // namespace mote
