// Pixels against values worked out from the blend equations and from geometry.

#include "drawing.h"
#include "editor/model/library.h"

namespace mote {
namespace {

TEST_F(Drawing, OutlinesChangeNoPixelAndCoverLess) {
    shot.size = {320, 320};
    shot.camera.center.y = 1.5;
    for (const Effect& effect : library_presets()) {
        if (effect.name != "Smoke" && effect.name != "Explosion" && effect.name != "Hearts") continue;
        const auto both = [&] {
            renderer.outlines = false;
            const Image quads = draw(effect, 0.6);
            renderer.outlines = true;
            return std::pair(quads, draw(effect, 0.6));
        };
        shot.overdraw = false;
        const auto [quads, outlined] = both();
        for (std::size_t i = 0; i < quads.pixels.size(); ++i)
            ASSERT_TRUE(close(glm::dvec3(outlined.pixels[i]), glm::dvec3(quads.pixels[i]), 1.75)) << effect.name;
        shot.overdraw = true;
        const auto [all_layers, fewer_layers] = both();
        const Pixel bare(0, 0, 0, 255);
        EXPECT_GE(std::ranges::count(fewer_layers.pixels, bare),
                  std::ranges::count(all_layers.pixels, bare) + (effect.name == "Smoke" ? 1000 : 0));
    }
}

TEST_F(Drawing, WhatReachesIntoTheViewFromOutsideIsDrawn) {
    EXPECT_TRUE(shows(draw(burst() + square + "'position': [3, 0, 0], 'size': 3"), {1, 1, 1}, 1.8));
    EXPECT_TRUE(shows(draw(burst() + square + "'position': [9, 0, 0], 'render': {'pivot': [9, 0]}"), {1, 1, 1}));
    EXPECT_GT(at(draw(burst() + "'position': [-5, 0, 0], 'trail': {'mode': 'beam', 'to': [10, 0, 0], 'points': 2}")).r,
              0.9);
}

TEST_F(Drawing, BatchesThatAreCutAcrossDataTexturesDrawAlike) {
    const Effect effect = effect_of(
        "'emission': {'rate': 3000}, 'speed': 2, 'size': 0.05, 'render': {'facing': "
        "'velocity'}, 'trail': {'length': 0.1, 'points': 3}");
    Renderer in_pieces(1);
    for (int frame = 1; frame < 8; ++frame) {  // The data grows.
        const Image whole = draw(effect, frame * 0.15);
        Playing playing(effect);
        playing.at(frame * 0.15);
        Scene scene;
        scene.show(playing.instance);
        scene.sort(shot.view().forward());
        EXPECT_TRUE(canvas.paint(in_pieces, effect, scene.batches(), shot));
        ASSERT_TRUE(canvas.read() == whole) << frame;
    }
}

TEST_F(Drawing, BlendModesFollowTheirEquations) {
    const glm::dvec3 s(0.8, 0.4, 0.2);
    const glm::dvec3 d(0.2, 0.4, 0.6);
    const double a = 0.5;
    shot.backdrop.color = {d, 1};
    const std::vector<std::pair<const char*, glm::dvec3>> cases = {
        {"'blend': 'alpha'", s * a + d * (1 - a)},
        {"'blend': 'premultiplied'", s * a + d * (1 - a)},
        {"'blend': 'additive'", d + s * a},
        {"'blend': 'multiply'", d * (s * a + 1.0 - a)},
        {"'blend': 'screen'", 1.0 - (1.0 - d) * (1.0 - s * a)},
        {"'glow': 0.5", s * a + d * (1 - a / 2)}};
    for (const auto& [render, expected] : cases)
        EXPECT_TRUE(shows(
            draw(burst() + square + fmt::format("'color': [0.8, 0.4, 0.2, 0.5], 'render': {{{}}}", render)), expected))
            << render;
    EXPECT_TRUE(shows(draw(burst() + square + "'render': {'draw': 'none'}"), d));
}

TEST_F(Drawing, TexturesAreMultipliedOnceAndBlackCanBeClear) {
    texture("half.png", Image::filled(2, 2, {128, 0, 0, 128}));
    texture("black.png", Image::filled(2, 2, {128, 0, 0, 255}));
    shot.backdrop.color = {0, 1, 0, 1};
    EXPECT_TRUE(shows(draw(burst() + "'texture': {'path': 'half.png'}"), {0.25, 0.5, 0}));
    EXPECT_TRUE(
        shows(draw(burst() + "'texture': {'path': 'half.png'}, 'render': {'blend': 'premultiplied'}"), {0.5, 0.5, 0}));
    EXPECT_TRUE(
        shows(draw(burst() + "'texture': {'path': 'black.png', 'alpha_from_brightness': true}"), {0.5, 0.5, 0}));
}

TEST_F(Drawing, LinearLightAndTransparentBackgrounds) {
    EXPECT_TRUE(shows(draw(burst() + square + "'alpha': 0.5", "'color_space': 'linear'"),
                      glm::dvec3(1.055 * std::pow(0.5, 1 / 2.4) - 0.055)));
    shot.backdrop.color = glm::vec4(0);
    for (const auto& [blend, expected] :
         {std::pair("alpha", glm::dvec4(0.8, 0.4, 0, 0.5)), {"additive", {1, 0.5, 0, 0.4}}}) {
        EXPECT_LT(
            glm::distance(at(draw(burst() + square +
                                  fmt::format("'color': [0.8, 0.4, 0, 0.5], 'render': {{'blend': '{}'}}", blend))),
                          expected),
            0.01);
    }
}

TEST_F(Drawing, AnSrgbEffectKeepsItsLookWhereLightIsBlendedLinearly) {
    shot.blends_linearly = true;
    const glm::dvec3 behind(0.2, 0.4, 0.6);
    shot.backdrop.color = {behind, 1};
    EXPECT_TRUE(shows(draw(burst() + square + "'color': [1, 0, 0, 0.5]"), {0.6, 0.2, 0.3}));
    EXPECT_TRUE(shows(draw(burst() + square + "'alpha': 0.25, 'render': {'blend': 'additive'}"), behind + 0.25));
    // Merely switching the space would leave 0.53 of it.
    EXPECT_TRUE(close(at(draw(burst(2) + square + "'color': [0, 0, 0, 0.5]")), behind * 0.25, 0.04));
}

TEST_F(Drawing, OrderFollowsDepthAgeAndTheDrawOrder) {
    const std::string two =
        burst(2) + square +
        "'initializers': [{'type': 'expression', 'code': 'position.z = -id; color.rgb = vec3(1 - id, id, 0)'}], ";
    EXPECT_TRUE(shows(draw(two), {1, 0, 0}));
    EXPECT_TRUE(shows(draw(two + "'render': {'sort': 'newest_on_top'}"), {0, 1, 0}));
    EXPECT_TRUE(shows(draw(two + "'render': {'sort': 'oldest_on_top'}"), {1, 0, 0}));
    EXPECT_TRUE(shows(draw(two + "'drag': 0}, {" + burst() + square + "'position': [0, 0, -5]"), {1, 1, 1}));
    EXPECT_TRUE(shows(draw(two + "'render': {'order': 1}}, {" + burst() + square), {1, 0, 0}));
}

TEST_F(Drawing, SpritesStandTurnFlipAndPivotAsAsked) {
    texture("corners.png", {2, 2, {red, green, blue, white}});
    const std::string sprite = burst() + "'size': 2, 'texture': {'path': 'corners.png', 'filter': 'nearest'}, ";
    for (const auto& [keys, red_at] : std::vector<std::pair<std::string, glm::dvec2>>{
             {"", {-0.1, 0.1}},
             {"'angle': 90", {-0.5, -0.5}},
             {"'render': {'flip': [1, 0]}", {0.5, 0.5}},
             {"'render': {'pivot': [0, -0.5]}", {-0.5, 1.5}},
             {"'velocity': [1, 0, 0], 'render': {'facing': 'velocity', 'stretch': 2}", {1.8, 0.5}},
             {"'render': {'facing': 'axis', 'axis': [-1, 0, 0]}", {-0.5, -0.5}},
             {"'render': {'facing': 'fixed', 'tilt': [180, 0, 0]}", {-0.5, -0.5}}}) {
        EXPECT_TRUE(shows(draw(sprite + keys), {1, 0, 0}, red_at.x, red_at.y)) << keys;
    }
    EXPECT_TRUE(shows(draw(sprite + "'velocity': [0.01, 0, 0], 'drag': 1000, 'render': {'facing': 'velocity'}", "", 3),
                      {1, 0, 0}, 0.5, 0.5));
}

TEST_F(Drawing, ARotatedTrimmedFrameLooksLikeItsOriginal) {
    Image original = Image::filled(8, 8);
    paste({2, 1, {red, green}}, original, 5, 2);
    texture("original.png", original);
    texture("page.png", {2, 2, {red, white, green, white}});
    folder.write("a.xml",
                 "<TextureAtlas imagePath='page.png'><SubTexture name='a' width='1' height='2' rotated='true' "
                 "frameX='-5' frameY='-2' frameWidth='8' frameHeight='8'/></TextureAtlas>");
    const Image expected = draw(burst() + "'size': 3, 'angle': 20, 'texture': {'path': 'original.png'}");
    EXPECT_GT(std::ranges::count_if(expected.pixels, [](Pixel p) { return p.r > 99; }), 9);
    EXPECT_TRUE(draw(burst() + "'size': 3, 'angle': 20, 'texture': {'path': 'a.xml'}") == expected);
}

TEST_F(Drawing, AnAtlasGivesPivotsAndMayBePremultiplied) {
    texture("page.png", Image::filled(4, 4, {128, 0, 0, 128}));
    folder.write("a.atlas", "page.png\npma: true\na\nbounds: 0, 0, 4, 4\n");
    EXPECT_TRUE(shows(draw(burst() + "'texture': {'path': 'a.atlas'}"), {0.5, 0, 0}));
    // The second frame inherits the first one's pivot, at its bottom left.
    folder.write("a.xml",
                 "<TextureAtlas imagePath='page.png'><SubTexture name='a0000' width='4' height='4' pivotX='0' "
                 "pivotY='4'/><SubTexture name='a0001' width='4' height='4'/></TextureAtlas>");
    const Image picture = draw(burst() + "'texture': {'path': 'a.xml'}, 'animation': {'first': 1}");
    EXPECT_TRUE(shows(picture, {0.25, 0, 0}, 0.9, 0.9));
    EXPECT_TRUE(shows(picture, {0, 0, 0}, -0.2, -0.2));
}

TEST_F(Drawing, NoNeighbourBleedsInAndNoFringeIsDarkAtAnySize) {
    Image sheet = Image::filled(301, 301, red);
    paste(Image::filled(99, 99), sheet, 101, 101);
    paste(Image::filled(50, 99, green), sheet, 101, 101);
    texture("sheet.png", sheet);
    shot.backdrop.color = {0, 1, 0, 1};
    for (const double size : {9.0, 3.0, 0.7, 0.2, 0.07}) {
        const Image picture = draw(burst() + fmt::format("'size': {}, 'angle': 30, 'texture': {{'path': 'sheet.png', "
                                                         "'columns': 3, 'rows': 3}}, 'animation': {{'first': 4}}",
                                                         size));
        EXPECT_EQ(std::ranges::count(picture.pixels, green), 64 * 64) << size;
    }
}

TEST_F(Drawing, MipmapsAverageFinePatterns) {
    Image stripes = Image::filled(256, 256, {0, 0, 0, 255});
    for (int x = 0; x < 256; x += 4) paste(Image::filled(1, 256, white), stripes, x, 0);
    texture("stripes.png", stripes);
    EXPECT_TRUE(shows(draw(burst() + "'size': 0.6, 'texture': {'path': 'stripes.png'}"), glm::dvec3(0.25)));
}

TEST_F(Drawing, FramesCrossFadeAndFollowMotionVectors) {
    texture("pair.png", {2, 1, {red, blue}});
    EXPECT_TRUE(shows(
        draw(
            burst() +
                "'texture': {'path': 'pair.png', 'columns': 2}, 'animation': {'mode': 'loop', 'fps': 1, 'blend': true}",
            "", 0.25),
        {0.75, 0, 0.25}));
    // A bar that moves half a frame to the right is, half way there, whole and in the middle.
    Image bars = Image::filled(32, 16);
    for (const int left : {2, 26}) paste(Image::filled(4, 16, white), bars, left, 0);
    texture("bars.png", bars);
    texture("right.png", Image::filled(32, 16, {255, 128, 0, 255}));
    const Image picture =
        draw(burst() +
                 "'size': 4, 'texture': {'path': 'bars.png', 'columns': 2}, 'animation': {'mode': 'loop', 'fps': 1, "
                 "'blend': true, 'motion_vectors': 'right.png', 'motion_scale': 0.5}",
             "", 0.5);
    EXPECT_TRUE(shows(picture, {1, 1, 1}));
    EXPECT_TRUE(shows(picture, {0, 0, 0}, -1));
}

TEST_F(Drawing, MaterialsRampErodeScrollAndMask) {
    texture("grey.png", Image::filled(2, 2, {64, 64, 64, 255}));
    texture("thin.png", {2, 1, {{255, 255, 255, 64}, {255, 255, 255, 204}}});
    texture("pair.png", {2, 1, {red, blue}});
    EXPECT_TRUE(shows(draw(burst() + "'texture': {'path': 'grey.png'}, 'material': {'ramp': {'gradient': {'start': "
                                     "'#ff0000', 'end': '#0000ff'}}}"),
                      {0.75, 0, 0.25}));
    const Image eroded = draw(
        burst() + "'size': 4, 'texture': {'path': 'thin.png'}, 'material': {'erosion': 0.5, 'erosion_softness': 0.01}");
    EXPECT_TRUE(shows(eroded, glm::dvec3(0), -1.5));
    EXPECT_TRUE(shows(eroded, glm::dvec3(0.8), 1.5));
    EXPECT_TRUE(shows(draw(burst() + "'size': 4, 'texture': {'path': 'pair.png', 'filter': 'nearest'}, 'material': "
                                     "{'scroll': [0.25, 0], 'mask': 'thin.png'}",
                           "", 1),
                      {0, 0, 0.25}, -1.5));
}

TEST_F(Drawing, TheSceneSoftensHidesAndCarriesParticles) {
    const std::string wall = "'world': {'colliders': [{'type': 'box', 'center': [2, 0, -0.5], 'size': [4, 9, 1]}]}";
    EXPECT_TRUE(
        shows(draw(burst() + square + "'position': [1, 0, 0.25], 'material': {'soft': 1}", wall), glm::dvec3(0.25), 1));
    EXPECT_TRUE(shows(draw(burst() + square + "'position': [1, 0, -3]", wall), glm::dvec3(0), 1));
    for (const auto& [x, share] : {std::pair(-1.0, 1.0), {0.0, 0.5}, {1.0, 0.0}}) {
        EXPECT_NEAR(at(draw(burst() + square +
                                fmt::format("'size': 9, 'position': [{}, 0, -3], 'material': {{'occlusion': 0.5}}", x),
                            wall),
                       1.5)
                        .r,
                    share, 0.09);
    }
    // Seen from the side, a decal that lies flat on the wall is half as wide at 60 degrees.
    shot.camera = {.center = {2, 0, 0}, .yaw = 60};
    const Image decal = draw(burst() + square +
                                 "'size': 2, 'position': [2, 0, 1], 'velocity': [0, 0, -9], 'collision': {'response': "
                                 "'stick'}, 'render': {'facing': 'surface'}",
                             wall, 1);
    EXPECT_EQ(std::ranges::count(decal.pixels, white), 16 * 32);
}

TEST_F(Drawing, BloomSpreadsOnlyLightAboveItsThreshold) {
    const auto beside = [&](double intensity) {
        return at(draw(burst() + square + fmt::format("'material': {{'intensity': {}}}", intensity), "'bloom': {}"),
                  0.8)
            .r;
    };
    EXPECT_EQ(beside(1), 0);
    EXPECT_GT(beside(8), 0.05);
    const glm::dvec4 hot =
        at(draw(burst() + square + "'color': [1, 0, 0, 1], 'material': {'intensity': 4}", "'tone_mapping': 'filmic'"));
    EXPECT_TRUE(hot.r > 0.9 && hot.r < 1 && hot.g > 0.1);
}

TEST_F(Drawing, DistortionShiftsWhatIsBehindByNoMoreThanItsAmount) {
    const std::string behind = burst() + square + "'size': 2";
    const Image picture = draw(behind + "}, {" + burst() + square + "'size': 4, 'material': {'distortion': 0.3}");
    EXPECT_FALSE(picture == draw(behind));
    for (int i = -6; i <= 6; ++i)
        EXPECT_TRUE(shows(picture, glm::dvec3(1), 0.6, i / 10.0) && shows(picture, glm::dvec3(0), 1.4, i / 10.0));
}

TEST_F(Drawing, MeshesAndTrailsHaveTheirShapes) {
    const Image ring = draw(burst() + square + "'size': 4, 'render': {'draw': 'mesh', 'mesh': 'builtin:ring'}");
    EXPECT_NEAR(static_cast<double>(std::ranges::count(ring.pixels, white)), 3.1416 * (32 * 32 - 22.4 * 22.4), 30);
    const Image trail = draw(burst() +
                                 "'position': [-2, 0, 0], 'velocity': [3, 0, 0], 'size': 0.5, 'render': {'draw': "
                                 "'none'}, 'trail': {'length': 0.5, 'texture': 'builtin:square'}",
                             "", 1);
    EXPECT_EQ(std::ranges::count(trail.pixels, white), 24 * 8);
}

TEST_F(Drawing, EveryOneOfManyInstancesIsDrawn) {
    const Image picture = draw(burst(1000) + square +
                               "'size': 0.0625, 'initializers': [{'type': 'expression', 'code': 'position.xy = "
                               "(vec2(id % 50, floor(id / 50)) - 19.5) / 16'}]");
    EXPECT_EQ(std::ranges::count(picture.pixels, white), 1000);
}

TEST_F(Drawing, EveryPresetShowsSomething) {
    shot.camera = {.center = {0, 1.5, 0}, .extent = 8, .pitch = 15};
    shot.size = {160, 160};
    for (const Effect& effect : library_presets()) {
        EXPECT_GT(std::ranges::count_if(draw(library_copy(effect, folder.path), 0.21).pixels,
                                        [](Pixel p) { return p.r + p.g + p.b > 30; }),
                  10)
            << effect.name;
    }
}

TEST_F(Drawing, AMeshShowsItsNearFacesAndWithNoTextureIsSolid) {
    // Two closed wedges, one behind the other. Only the nearer one's front is red.
    folder.write(
        "m.obj", "vt 0.25 0.5\nvt 0.75 0.5\n" + [] {
            std::string text;
            for (const int z : {0, -3}) {
                text += fmt::format("v -1 -1 {0}\nv 1 -1 {0}\nv 0 1 {0}\nv 0 0 {1}\n", z, z - 1);
                text += fmt::format("f -4/{0} -3/{0} -2/{0}\nf -3/2 -4/2 -1/2\nf -2/2 -3/2 -1/2\nf -4/2 -2/2 -1/2\n",
                                    z == 0 ? 1 : 2);
            }
            return text;
        }());
    texture("two.png", {2, 1, {red, green}});
    const std::string mesh = burst() + "'render': {'draw': 'mesh', 'mesh': 'm.obj', 'facing': 'fixed', ";
    const std::string painted = "}, 'texture': {'path': 'two.png', 'filter': 'nearest'}";
    EXPECT_TRUE(shows(draw(mesh + "'flip': [0, 0]" + painted), {1, 0, 0}));
    EXPECT_TRUE(shows(draw(mesh + "'flip': [0, 1]" + painted), {1, 0, 0}));
    EXPECT_TRUE(shows(draw(mesh + "'tilt': [0, 180, 0]" + painted), {0, 1, 0}));
    EXPECT_TRUE(shows(draw(burst() + "'size': 3, 'render': {'draw': 'mesh', 'facing': 'fixed', 'tilt': [90, 0, 0]}"),
                      {1, 1, 1}, 1.1));
}

TEST_F(Drawing, ATaperingTrailsTextureRunsStraight) {
    texture("halves.png", {1, 2, {red, blue}});
    const Image picture =
        draw(burst() + "'position': [-2, 0, 0], 'velocity': [4, 0, 0], 'size': 3, 'render': {'draw': 'none'}, " +
                 "'trail': {'length': 1, 'points': 2, 'width': {'start': 1, 'end': 0}, 'texture': 'halves.png'}",
             "", 1);
    for (int x = 16; x < 64; ++x) {
        EXPECT_NEAR(picture.at(x, 31).b, picture.at(x, 32).r, 2) << x;
        EXPECT_GT(picture.at(x, 31).b, picture.at(x, 31).r) << x;
    }
}

}  // namespace
}  // namespace mote
