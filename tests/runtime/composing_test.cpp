#include "allocations.h"
#include "convert/export.h"
#include "game.h"

namespace mote {
namespace {

const std::string two_sizes = "'variants': {'big': {'/emitters/e/size': 3}}";

TEST(Variants, HaveHandlesThatAreReloadedAndUnloadedWithThePreset) {
    Game game;
    const mote_effect effect = game.load(burst() + "'name': 'e'", two_sizes);
    EXPECT_STREQ(mote_variant_name(game.world, effect, 0), "big");
    EXPECT_EQ(mote_variant_name(game.world, effect, 1), nullptr);
    EXPECT_EQ(mote_get_variant(game.world, effect, "bigg"), 0U);
    EXPECT_THAT(mote_last_message(game.world), HasSubstr("\"big\""));
    const mote_effect big = mote_get_variant(game.world, effect, "big");
    EXPECT_EQ(mote_get_variant(game.world, effect, "big"), big);
    EXPECT_EQ(mote_get_variant(game.world, big, ""), effect);

    const std::array instances = {game.spawn(effect), game.spawn(big)};
    game.play(0.1);
    EXPECT_EQ(game.particles(instances[0]).at(0).size[0], 1);
    EXPECT_EQ(game.particles(instances[1]).at(0).size[0], 3);
    const std::string text = preset_text(burst() + "'name': 'e'", "'variants': {'big': {'/emitters/e/size': 5}}");
    ASSERT_EQ(mote_reload_effect(game.world, effect, text.data(), text.size()), MOTE_OK);
    game.play(0.1);
    EXPECT_EQ(game.particles(instances[1]).at(0).size[0], 5);
    mote_unload_effect(game.world, effect);
    EXPECT_EQ(game.spawn(big), 0U);
}

TEST(Variants, ABadOverrideIsNamed) {
    EXPECT_THAT(problems_of(preset_text("'name': 'e'", "'variants': {'v': {'/emitters/f/size': 3}}")),
                HasSubstr("/variants/v"));
    EXPECT_THAT(problems_of(preset_text("'name': 'e'", "'variants': {'v': {'/emitters/e/life': 'long'}}")),
                HasSubstr("/variants/v"));
}

TEST(Bindings, APlainNumberFollowsOneInstancesParameter) {
    Game game;
    const mote_effect effect = game.load(burst() + "'name': 'e', 'position': [1, 0, 0]",
                                         "'parameters': {'p': {'value': 2, 'min': 0, 'max': 9, 'label': 'Far'}}, "
                                         "'bindings': {'/emitters/e/position': 'p'}");
    mote_parameter_description description{};
    ASSERT_EQ(mote_describe_parameter(game.world, effect, 0, &description), MOTE_OK);
    EXPECT_STREQ(description.label, "Far");
    EXPECT_EQ(description.max, 9);
    const std::array instances = {game.spawn(effect), game.spawn(effect)};
    const float value = 5;
    mote_set_parameter(game.world, instances[1], "p", &value, 1);
    game.play(0.1);
    EXPECT_EQ(game.particles(instances[0]).at(0).position.x, 2);
    EXPECT_EQ(game.particles(instances[1]).at(0).position.x, 5);
}

TEST(EffectColliders, TheFountainKeepsItsBasinWhereverItIs) {
    Game game;
    const mote_instance high = game.spawn(game.load_from_library("fountain"), {3, 20, 0});
    game.play(4);
    ASSERT_GT(game.particles(high).size(), 100U);
    for (const mote_particle& particle : game.particles(high)) ASSERT_GT(particle.position.y, 19.99);
}

TEST(NestedEffects, PlayInACrowdAsAloneAndThenAllocateNothing) {
    Game alone;
    Game crowd;
    const mote_instance single = alone.spawn(alone.load_from_library("fireball"));
    const mote_effect effect = crowd.load_from_library("fireball");
    std::vector<mote_instance> many(5);
    for (mote_instance& instance : many) instance = crowd.spawn(effect);
    alone.play(2);
    crowd.play(2);
    EXPECT_FALSE(alone.particles(single, "explosion/smoke").empty());
    for (const mote_instance instance : many) EXPECT_EQ(crowd.hash(instance), alone.hash(single));

    std::size_t allocated = 0;
    for (int round = 0; round < 4; ++round) {
        const std::size_t before = heap_allocations();
        mote_reset(alone.world, single);
        for (int frame = 0; frame < 120; ++frame) {
            mote_step(alone.world, 1.0 / 60);
            std::ignore = alone.batches();
        }
        allocated = heap_allocations() - before;
    }
    EXPECT_EQ(allocated, 0U);
}

TEST(NestedEffects, AreReadAgainOnAReloadAndTravelInAPack) {
    const Folder folder;
    const auto save_child = [&](int size) {
        folder.write("deep/c.mote.json",
                     preset_text(burst() + fmt::format("'name': 'e', 'size': {}", size), two_sizes));
    };
    save_child(1);
    const std::string keys =
        "'effects': [{'name': 'n', 'path': 'deep/c.mote.json'}], 'variants': {'v': {'/effects/n/variant': 'big'}}";
    Game game;
    const mote_effect effect =
        mote_load_effect(game.world, folder.write("p.mote.json", preset_text("", keys)).string().c_str());
    EXPECT_STREQ(mote_emitter_name(game.world, effect, 1), "n/e");
    const mote_instance instance = game.spawn(effect);
    game.play(0.1);
    save_child(2);
    ASSERT_EQ(mote_reload_effect(game.world, effect, nullptr, 0), MOTE_OK);
    game.play(0.1);
    EXPECT_EQ(game.particles(instance, "n/e").at(0).size[0], 2);
    EXPECT_NEAR(game.particles(instance, "n/e").at(0).age, 0.2, 1e-5);

    const auto written =
        export_effect(*plan_of(effect_of("", keys), folder.path), {folder.path, folder.path, "p", {ExportTarget::Pack}},
                      OutputRules(SourceFiles()));
    const std::string pack = read_file(written.value().at(0)).value();
    std::filesystem::remove_all(folder.path / "deep");
    const mote_effect packed = mote_load_effect_from_memory(game.world, pack.data(), pack.size(), nullptr);
    const std::array instances = {game.spawn(packed), game.spawn(mote_get_variant(game.world, packed, "v"))};
    game.play(0.1);
    EXPECT_EQ(game.particles(instances[0], "n/e").at(0).size[0], 2);
    EXPECT_EQ(game.particles(instances[1], "n/e").at(0).size[0], 3);
}

TEST(Grade, OfOneInstanceReachesItsPlainVerticesAndNoOthers) {
    Game game;
    const mote_effect effect = game.load(burst() + "'color': [1, 0, 0, 1]");
    game.spawn(effect);
    ASSERT_EQ(mote_set_grade(game.world, game.spawn(effect, {5, 0, 0}), 120, 1, 1), MOTE_OK);
    game.play(0.1);
    std::set<std::tuple<bool, long, long>> found;
    for (std::size_t batch = 0; batch < game.batches().size(); ++batch) {
        std::size_t count = 0;
        const mote_vertex* vertices = mote_get_vertices(game.world, batch, &count);
        for (const mote_vertex& v : std::span(vertices, count))
            found.emplace(v.position.x > 2, std::lround(255 * v.color[0]), std::lround(255 * v.color[1]));
    }
    EXPECT_THAT(found, testing::ElementsAre(std::tuple(false, 255, 0), std::tuple(true, 0, 255)));
}

}  // namespace
}  // namespace mote
