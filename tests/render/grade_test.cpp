#include "drawing.h"

namespace mote {
namespace {

// Orange is hue 30°, at full saturation and value. The expected colours are HSV's, worked by hand.
const std::string orange = "'color': [1, 0.5, 0, 1], ";

TEST_F(Drawing, AGradeWorksInHsvInEitherColorSpace) {
    const std::string emitter = burst() + square + orange;
    for (const char* space : {"srgb", "linear"}) {
        for (const auto& [grade, expected] : {std::pair("'hue': 180", glm::dvec3(0, 0.5, 1)),
                                              {"'hue': -90", {1, 0, 1}},
                                              {"'saturation': 0.5", {1, 0.75, 0.5}},
                                              {"'hue': 60, 'brightness': 0.5", {0.25, 0.5, 0}}}) {
            const std::string keys = fmt::format("'color_space': '{}', 'grade': {{{}}}", space, grade);
            EXPECT_TRUE(shows(draw(emitter, keys), expected)) << keys;
        }
    }
}

TEST_F(Drawing, GradesOfEachLevelAddUpAndReachTextures) {
    texture("red.png", Image::filled(2, 2, red));
    folder.write("c.mote.json",
                 preset_text(burst() + "'texture': {'path': 'red.png'}, 'grade': {'hue': 20}", "'grade': {'hue': 40}"));
    EXPECT_TRUE(shows(draw("", "'grade': {'hue': 100}, 'effects': [{'path': 'c.mote.json', 'grade': {'hue': 80}}]"),
                      {0, 0, 1}));
}

}  // namespace
}  // namespace mote
