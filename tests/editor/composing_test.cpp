#include "editor/model/arranging.h"
#include "editor/model/library.h"
#include "editor/model/nesting.h"
#include "editor/model/references.h"
#include "editor/model/variant_editing.h"
#include "effect/variants.h"
#include "support.h"

namespace mote {
namespace {

Effect with_ids(const std::string& emitter, const std::string& keys = "") {
    Effect effect = effect_of(emitter, keys);
    give_ids(effect);
    return effect;
}

/// Of every particle, in an order that does not depend on the emitters'.
std::vector<glm::vec4> places_and_sizes(const Effect& effect, const Path& folder) {
    Playing playing(effect, folder);
    std::vector<glm::vec4> all;
    for (std::size_t emitter = 0; emitter < playing.instance.plan().all_emitters.size(); ++emitter) {
        for (const ParticleInfo& p : playing.at(0.9, emitter)) all.emplace_back(p.position, p.size.x);
    }
    std::ranges::sort(all, {}, [](const glm::vec4& one) { return one.w; });
    return all;
}

void expect_same_play(const Effect& first, const Effect& second, const Path& folder) {
    const auto expected = places_and_sizes(first, folder);
    const auto actual = places_and_sizes(second, folder);
    ASSERT_GT(expected.size(), 5U);
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) EXPECT_LT(glm::distance(actual[i], expected[i]), 1e-3);
}

const std::string spray =
    "'name': 'spray', 'emission': {'rate': 9}, 'life': 0.3, 'position': [1, 0, 0], 'shape': {'type': 'sphere'}, "
    "'speed': 2, 'size': {'min': 1, 'max': 2}, 'events': [{'emit': 'drop', 'count': 2}]}, "
    "{'name': 'drop', 'size': {'min': 3, 'max': 4}";

TEST(Composing, UnpackingPlaysTheSame) {
    const std::string once = "'loop': false, 'duration': 2";
    const Folder folder;
    folder.write("c.mote.json", preset_text(spray, once));
    const Effect before = with_ids("'name': 'drop'",
                                   "'effects': [{'path': 'c.mote.json', 'position': [0, 2, 0], 'rotation': [0, 0, 30], "
                                   "'scale': 2, 'start': 0.1}]");
    Effect after = before;
    Diagnostics losses;
    unpack_nested(after, 0, effect_of(spray, once), losses);
    EXPECT_TRUE(after.effects.empty() && losses.all().empty());
    expect_same_play(before, after, folder.path);
}

TEST(Composing, SavingPartsAsAnEffectPlaysTheSame) {
    const Folder folder;
    const Effect before = with_ids(spray + "}, {'name': 'stays'", "'seed': 4");
    Effect after = before;
    const Effect child = split_off(after, std::array{PartRef{}}, "c", "c.mote.json").value();
    folder.write("c.mote.json", write_preset(child));
    EXPECT_EQ(names_of(child.emitters), (std::vector<std::string_view>{"spray", "drop"}));
    EXPECT_EQ(after.emitters.size(), 1U);
    expect_same_play(before, after, folder.path);
}

TEST(Composing, UngroupingLeavesAllInItsPlace) {
    const Effect before =
        with_ids("'group': 'g', " + spray,
                 "'groups': [{'name': 'g', 'position': [1, 2, 3], 'rotation': [10, 20, 30], 'start': 0.1}]");
    Effect after = before;
    ungroup(after, 0);
    EXPECT_TRUE(after.groups.empty());
    expect_same_play(before, after, "");
}

TEST(Composing, AnEditUnderAVariantIsItsOverrideUntilReverted) {
    const Effect base = with_ids("'name': 'e', 'drag': 1", "'variants': {'v': {'/grade/hue': 90}}");
    const Effect shown = with_variant(base, "v");
    Effect draft = shown;
    draft.emitters[0].drag = 2;
    Effect edited = edited_under_variant(base, "v", shown, draft);
    EXPECT_EQ(edited.emitters[0].drag, 1);
    EXPECT_EQ(with_variant(edited, "v").emitters[0].drag, 2);
    EXPECT_THAT(overridden_rows(with_variant(edited, "v"), "v"),
                testing::UnorderedElementsAre("/grade/hue", "/emitters/0/drag"));
    revert_overrides(edited, "v", "/emitters/0/drag");
    EXPECT_EQ(write_preset(edited), write_preset(base));
}

TEST(Composing, OverridesAndBindingsFollowARenameAndGoWithTheirPart) {
    const Effect first = with_ids("'name': 'a'}, {'name': 'b'",
                                  "'parameters': {'p': 1}, 'bindings': {'/emitters/a/drag': 'p'}, "
                                  "'variants': {'v': {'/emitters/a/size': 7}}");
    Effect effect = first;
    rename_part(effect, {}, "c");
    follow_references(first, effect);
    EXPECT_THAT(write_preset(effect), testing::AllOf(HasSubstr("/emitters/c/drag"), HasSubstr("/emitters/c/size")));
    effect = first;
    remove_parts(effect, std::array{PartRef{}});
    follow_references(first, effect);
    EXPECT_THAT(write_preset(effect), testing::Not(HasSubstr("/emitters/")));
}

TEST(Composing, LibraryPresetsAreCopiedBesideTheirParentAndOverwriteNothing) {
    const Folder folder;
    const std::string own = preset_text("'name': 'mine'");
    folder.write("explosion.mote.json", own);
    const Effect& fireball = *std::ranges::find(library_presets(), "Fireball", &Effect::name);
    Effect effect = library_copy(fireball, folder.path);
    ASSERT_TRUE(bring_library_along(effect, folder.path, folder.path / "spell.mote.json"));
    for (const NestedEffect& nested : effect.effects) EXPECT_EQ(nested.path.find('/'), std::string::npos);
    EXPECT_EQ(read_file(folder.path / "explosion.mote.json").value(), own);
    EXPECT_EQ(plan_of(effect, folder.path)->all_emitters.size(),
              plan_of(fireball, library_folder())->all_emitters.size());
}

}  // namespace
}  // namespace mote
