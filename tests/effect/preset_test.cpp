#include "support.h"

namespace mote {
namespace {

TEST(Preset, ErrorsNameThePlaceAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {preset_text("'life': {'min': 2, 'max': 1}"), "file: /emitters/0/life: min (2) is above max (1)"},
        {preset_text("'drag': 'much'"), "/emitters/0/drag: expected a number"},
        {preset_text("'shape': {'type': 'cicle'}"), "did you mean \"circle\""},
        {preset_text("'name': 'a'}, {'name': 'a'"), "/emitters/1/name: another emitter"},
        {preset_text("'updaters': [{'type': 'vortx'}]"), "did you mean \"vortex\""},
        {preset_text("'speed': {'min': 0, 'max': 1, 'distribution': 'gauss'}"), "no distribution is named \"gauss\""},
        {preset_text("'scale_by': {'rate': 'power'}"), "no parameter is named \"power\""},
        {preset_text("'name': 'a', 'events': [{'emit': 'b'}]}, {'name': 'b', 'events': [{'emit': 'a'}]"),
         "cycle: b -> a -> b"},
        {json("{'version': 2}"), "version 2 needs a newer Mote"},
        {json("{'emitters': []}"), "needs \"version\""},
        {json("{'version': 1,\n 'seed': }"), "file:2:"},
        {preset_text("'texture': {'path': 'gone.png'}"), "/emitters/0/texture/path: warning: gone.png"}};
    for (const auto& [text, expected] : cases) EXPECT_THAT(problems_of(text), HasSubstr(expected));
}

TEST(Preset, AnUnknownKeyWarnsAndSurvivesASave) {
    const std::string text = preset_text("'gravty': 2, 'life': {'min': 1, 'max': 2, 'note': [1, {'a': null}]}");
    EXPECT_THAT(problems_of(text), HasSubstr("did you mean \"gravity\""));
    Diagnostics diagnostics;
    const std::string saved = write_preset(read_preset(text, diagnostics).value_or(Effect{}));
    EXPECT_THAT(saved, HasSubstr("\"gravty\": 2"));
    EXPECT_THAT(saved, HasSubstr("\"a\": null"));
}

TEST(Preset, TheSavedFormIsMadeForDiffs) {
    const std::string saved =
        write_preset(effect_of("'size': 0.1, 'drag': 0, 'position': [0.1, 2.0, 1e-7], 'name': 'a'", "'loop': true"));
    EXPECT_THAT(saved, HasSubstr("[0.1, 2, 1e-07]"));
    EXPECT_THAT(saved, testing::Not(testing::AnyOf(HasSubstr("drag"), HasSubstr("loop"))));
    EXPECT_LT(saved.find("name"), saved.find("position"));
    EXPECT_LT(saved.find("position"), saved.find("size"));
}

TEST(Preset, ReadsFilesAsPeopleSaveThem) {
    Diagnostics diagnostics;
    const std::string text = "\xef\xbb\xbf" + json(
                                                  "{\r\n// mine\r\n'version': 1, 'emitters': [{'color': '#ff000080', "
                                                  "'texture': {'path': 'a\\\\b.png'}}]}\r\n");
    const Effect effect = read_preset(text, diagnostics).value_or(Effect{});
    ASSERT_EQ(effect.emitters.size(), 1U);
    EXPECT_EQ(effect.emitters[0].texture.path, "a/b.png");
    EXPECT_NEAR(effect.emitters[0].color.at(0).a, 128 / 255.0, 1e-3);
}

TEST(Preset, SquareAndFreeSizeRangesStayApartThroughASave) {
    for (const char* size :
         {"{'min': 1, 'max': 2}", "{'min': [1, 1], 'max': [2, 2]}", "{'min': 1, 'max': 2, 'linked': false}"}) {
        const Effect effect = effect_of(fmt::format("'size': {}", size));
        Diagnostics diagnostics;
        EXPECT_TRUE(read_preset(write_preset(effect), diagnostics) == effect) << size;
    }
}

TEST(Preset, EveryTruncationIsRefused) {
    const std::string text = preset_text("'life': {'min': 1, 'max': 2}, 'name': 'é'");
    for (std::size_t length = 0; length < text.size(); ++length) {
        Diagnostics diagnostics;
        EXPECT_FALSE(read_preset(text.substr(0, length), diagnostics));
        EXPECT_TRUE(diagnostics.has_errors());
    }
}

}  // namespace
}  // namespace mote
