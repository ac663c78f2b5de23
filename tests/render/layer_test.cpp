// Each layer, against values worked out from its definition.

#include <numbers>

#include "drawing.h"

namespace mote {
namespace {

/// A white square from -1 to 1, whose uv is 0.5 + (x, y) / 2. It lives for 4 s.
class Layers : public Drawing {
protected:
    Layers() {
        center_on_a_pixel();
        texture("grey.png", Image::filled(2, 2, {102, 102, 102, 255}));
        texture("half_red.png", Image::filled(2, 2, {255, 0, 0, 128}));
        Image quarters = Image::filled(32, 32, red);
        paste(Image::filled(16, 16, green), quarters, 16, 0);
        paste(Image::filled(16, 16, blue), quarters, 0, 16);
        paste(Image::filled(16, 16, white), quarters, 16, 16);
        texture("quarters.png", quarters);
    }

    Image layered(const std::string& layers, double time = 0, const std::string& keys = square,
                  const std::string& effect = "") {
        return draw(burst(1, 4) + keys + "'size': 2, 'material': {'layers': [" + layers + "]}", effect, time);
    }
    Image coded(const std::string& code, double time = 0, const std::string& keys = square,
                const std::string& effect = "") {
        return layered("{'type': 'expression', 'code': '" + code + "', 'textures': {'map': 'quarters.png'}}", time,
                       keys, effect);
    }

    const std::string grey = "'texture': {'path': 'grey.png'}, ";
    const std::string ball =
        "'render': {'draw': 'mesh', 'mesh': 'builtin:sphere', 'facing': 'fixed', 'cull_back': true, 'mesh_settings': "
        "{'segments': 96}}, ";
};

TEST_F(Layers, ATextureMultipliesAddsMasksOrBlends) {
    shot.backdrop.color = {0, 0, 1, 1};
    for (const auto& [keys, expected] :
         std::vector<std::pair<std::string, glm::dvec3>>{{"'mode': 'multiply'", {0.2, 0, 0.5}},
                                                         {"'mode': 'add'", {0.9, 0.4, 0.4}},
                                                         {"'mode': 'add', 'strength': 0.5", {0.65, 0.4, 0.4}},
                                                         {"'mode': 'mask'", {0.2, 0.2, 0.7}},
                                                         {"'mode': 'blend'", {0.7, 0.2, 0.2}},
                                                         {"'mode': 'blend', 'color': [0.4, 1, 1, 1]", {0.4, 0.2, 0.2}},
                                                         {"'enabled': false", {0.4, 0.4, 0.4}}})
        EXPECT_TRUE(shows(layered("{'type': 'texture', 'path': 'half_red.png', " + keys + "}", 0, grey), expected))
            << keys;
    EXPECT_TRUE(shows(layered("{'type': 'shape'}, {'type': 'texture', 'path': 'half_red.png', 'mode': 'over'}"),
                      {0.5, 0, 0.5}));
}

TEST_F(Layers, MappingsMoveALayerAndTheMainTextureAlike) {
    struct Case {
        std::string mapping;
        glm::dvec2 red_at;
    };
    // Red is where the mapped place is (0.25, 0.75).
    for (const auto& [mapping, red_at] : std::vector<Case>{{"", {-0.5, 0.5}},
                                                           {"'tiling': 2", {0.25, -0.25}},
                                                           {"'offset': [0.5, 0]", {0.5, 0.5}},
                                                           {"'scroll': [0, -0.25]", {-0.5, -0.5}},
                                                           {"'scroll': {'start': 0, 'end': [1, 0]}", {0.5, 0.5}},
                                                           {"'turn': 90", {-0.5, -0.5}},
                                                           {"'polar': true", {0.5, 0.5}}}) {
        const std::string keys = "'mapping': {" + mapping + "}";
        EXPECT_TRUE(shows(layered("{'type': 'texture', 'path': 'quarters.png', " + keys + "}", 2), {1, 0, 0}, red_at.x,
                          red_at.y))
            << mapping;
        EXPECT_TRUE(shows(
            draw(burst(1, 4) + "'size': 2, 'texture': {'path': 'quarters.png'}, 'material': {" + keys + "}", "", 2),
            {1, 0, 0}, red_at.x, red_at.y))
            << mapping;
    }
}

TEST_F(Layers, NoiseIsMiddleGreyOnItsLatticeRepeatsAndEvolves) {
    const auto noise = [&](const std::string& keys, double time = 0) {
        return layered("{'type': 'noise', 'octaves': 1, " + keys + "}", time);
    };
    const Image still = noise("'cells': 4");
    for (const double x : {-0.5, 0.0, 0.5}) EXPECT_TRUE(shows(still, glm::dvec3(0.5), x, -x));
    EXPECT_GT(std::ranges::count_if(still.pixels, [](Pixel p) { return p.r > 180; }), 50);
    const Image tiled = noise("'mapping': {'tiling': 2}");
    EXPECT_TRUE(shows(tiled, at(tiled, -0.6875, -0.375), 0.3125, 0.625));
    EXPECT_TRUE(noise("'cells': 4", 1) == still);
    EXPECT_FALSE(noise("'evolution': 1", 1) == still);
}

TEST_F(Layers, GradientsRunAlongWhatTheyName) {
    for (const auto& [along, share] : {std::pair("x", 0.5), {"y", 0.875}, {"radius", 0.75}, {"angle", 0.25}})
        EXPECT_TRUE(shows(
            layered(fmt::format(
                "{{'type': 'gradient', 'along': '{}', 'gradient': {{'start': '#ff0000', 'end': '#0000ff'}}}}", along)),
            {1 - share, 0, share}, 0, 0.75))
            << along;
}

TEST_F(Layers, ShapesHaveTheAreasOfGeometry) {
    const double pi = std::numbers::pi;
    for (const auto& [keys, area] : std::vector<std::pair<std::string, double>>{
             {"'shape': 'ring', 'thickness': 0.3", pi * (0.8 * 0.8 - 0.5 * 0.5)},
             {"'shape': 'ring', 'filled': true", pi * 0.8 * 0.8},
             {"'shape': 'polygon', 'points': 6, 'filled': true", 3 * 0.8 * 0.8 * std::sin(pi / 3)},
             {"'shape': 'star', 'points': 5, 'inner': 0.5, 'filled': true", 5 * 0.8 * 0.4 * std::sin(pi / 5)}}) {
        double covered = 0;
        for (const Pixel pixel : layered("{'type': 'shape', 'radius': 0.8, " + keys + "}").pixels)
            covered += pixel.r / 255.0 / 256;
        EXPECT_NEAR(covered, area, area * 0.02) << keys;
    }
    const Image triangle = layered("{'type': 'shape', 'shape': 'polygon', 'points': 3, 'filled': true}");
    EXPECT_TRUE(shows(triangle, {1, 1, 1}, 0, 0.625));
    EXPECT_TRUE(shows(triangle, {0, 0, 0}, 0, -0.625));
}

TEST_F(Layers, AShapesEdgeIsOnePixelWideAtAnySize) {
    const Image picture =
        draw(burst() + square +
             "'size': 200, 'position': [-90, 0, 0], 'material': {'layers': [{'type': 'shape', 'filled': true}]}");
    EXPECT_TRUE(shows(picture, {1, 1, 1}, -0.0625));
    EXPECT_TRUE(shows(picture, {0, 0, 0}, 0.0625));
}

TEST_F(Layers, AWarpMovesOnlyWhatIsBeforeIt) {
    texture("right.png", Image::filled(2, 2, {192, 128, 0, 255}));
    const std::string warp = "{'type': 'warp', 'path': 'right.png', 'amount': 0.5}";
    const std::string ramp = "{'type': 'expression', 'code': 'color.rgb = vec3(uv, 0)'}";
    EXPECT_TRUE(shows(layered(ramp + ", " + warp), {0.25, 0.5, 0}));
    EXPECT_TRUE(shows(layered(warp + ", " + ramp), {0.5, 0.5, 0}));
    EXPECT_TRUE(shows(layered(warp, 0, "'texture': {'path': 'quarters.png'}, "), {1, 0, 0}, 0.25, 0.5));
}

TEST_F(Layers, ADissolveTakesTheDarkFirstBehindAHotEdge) {
    const std::string dissolve =
        "{'type': 'dissolve', 'path': 'grey.png', 'edge_color': [0.5, 0.25, 0, 1], 'edge': 0.25}";
    // The front runs from -0.25 to 1 in 4 s, and the map is 0.4. The edge's nearer half is at full heat.
    EXPECT_TRUE(shows(layered(dissolve, 1), {1, 1, 1}));
    EXPECT_TRUE(shows(layered(dissolve, 2), {1, 0.5, 0}));
    EXPECT_TRUE(shows(layered(dissolve, 2.2), {0, 0, 0}));
    EXPECT_TRUE(layered("{'type': 'dissolve', 'amount': 0}") == layered(""));
    EXPECT_TRUE(layered("{'type': 'dissolve', 'amount': 1}") == draw(""));
}

TEST_F(Layers, StepsLeaveFlatLevels) {
    EXPECT_TRUE(shows(layered("{'type': 'steps', 'count': 3}", 0, grey), glm::dvec3(1 / 3.0)));
    EXPECT_TRUE(shows(
        layered("{'type': 'steps', 'count': 2, 'ramp': {'gradient': {'start': '#ff0000', 'end': '#0000ff'}}}", 0, grey),
        {0.5, 0, 0.5}));
    const Image cut = layered("{'type': 'gradient'}, {'type': 'steps', 'cut': 0.25}");
    EXPECT_TRUE(shows(cut, {1, 1, 1}, 0, 0.375));
    EXPECT_TRUE(shows(cut, {0, 0, 0}, 0, 0.625));
}

TEST_F(Layers, FresnelFollowsABallsSlant) {
    const double facing = std::sqrt(1 - 0.75 * 0.75);
    for (const std::string& keys : {square, ball}) {
        EXPECT_TRUE(
            shows(layered("{'type': 'fresnel', 'power': 2}", 0, keys), glm::dvec3(std::pow(1 - facing, 2)), 0.75));
        EXPECT_TRUE(
            shows(layered("{'type': 'fresnel', 'power': 1, 'invert': true}", 0, keys), glm::dvec3(facing), 0.75));
    }
}

TEST_F(Layers, ContactGlowsNearTheScene) {
    const std::string glow = "{'type': 'contact', 'distance': 1, 'color': '#ff0000'}";
    const std::string wall = "'world': {'colliders': [{'type': 'box', 'center': [0, 0, -1], 'size': [9, 9, 1]}]}";
    EXPECT_TRUE(shows(layered(glow, 0, square, wall), {1, 0.75, 0.75}));
    EXPECT_TRUE(shows(layered(glow), {1, 1, 1}));
}

TEST_F(Layers, ANumberIsACurveARandomPickOrAParameter) {
    const auto intensity = [&](const std::string& amount) {
        return layered("{'type': 'intensity', 'amount': " + amount + "}", 1, grey, "'parameters': {'power': 0.5}");
    };
    EXPECT_TRUE(shows(intensity("{'start': 2, 'end': 0}"), glm::dvec3(0.6)));
    EXPECT_TRUE(shows(intensity("{'parameter': 'power', 'times': 4}"), glm::dvec3(0.8)));
    const Image row = draw(burst(16) + grey +
                           "'size': 0.25, 'initializers': [{'type': 'expression', 'code': 'position.x = id / 4 - 2'}], "
                           "'material': {'layers': [{'type': 'intensity', 'amount': {'palette': [1, 2]}}]}");
    std::set<long> levels;
    for (int i = 0; i < 16; ++i) levels.insert(std::lround(at(row, i / 4.0 - 2).r * 255));
    EXPECT_THAT(levels, testing::ElementsAre(102, 204));
}

TEST_F(Layers, RefractionShiftsWhatIsBehindAndCanKeepItsColour) {
    texture("slope.png", Image::filled(2, 2, {192, 128, 238, 255}));
    const std::string keys = "'position': [1, 0, -1], 'size': 0.5, 'color': '#ff0000', " + square + "'drag': 0}, {" +
                             burst() + square + "'color': '#0000ff', ";
    const std::string glass = "{'type': 'refraction', 'path': 'slope.png', 'amount': 2, 'keep': ";
    EXPECT_TRUE(shows(layered(glass + "0}", 0, keys), {1, 0, 0}));
    EXPECT_TRUE(shows(layered(glass + "0.25}", 0, keys), {0.75, 0, 0.25}));
}

TEST_F(Layers, DisplacingSwellsAMeshAlongItsNormals) {
    // The radius is 2 * (0.5 + 0.4 * 0.625).
    const Image picture = layered("{'type': 'displace', 'path': 'grey.png', 'amount': 0.625}", 0, ball);
    EXPECT_TRUE(shows(picture, {1, 1, 1}, 1.4375));
    EXPECT_TRUE(shows(picture, {0, 0, 0}, 1.5625));
}

TEST_F(Layers, CodeReadsThePixelTheParticleAndTheEffect) {
    EXPECT_TRUE(shows(coded("color.rgb = vec3(uv, t)", 1), {0.75, 0.25, 0.25}, 0.5, -0.5));
    EXPECT_TRUE(shows(coded("color.rgb = position"), {0.5, 0.25, 0}, 0.5, 0.25));
    EXPECT_TRUE(shows(coded("color.rgb = vec3(normal.z, view.z / 2, age / life)", 3), {1, 0.5, 0.75}));
    EXPECT_TRUE(shows(coded("color.rgb = normal", 0, ball), {0.5, 0.5, std::sqrt(0.5)}, 0.5, 0.5));
    EXPECT_TRUE(shows(coded("color = sample(map, uv + 7)"), {0, 1, 0}, 0.5, 0.5));
    EXPECT_TRUE(shows(coded("k = sample(sprite, 1 - uv); color = k", 0, "'texture': {'path': 'quarters.png'}, "),
                      {0, 0, 1}, 0.5, 0.5));
    EXPECT_TRUE(shows(
        coded("color.rgb = vec3(power, heat, time)", 0.5,
              square + "'color': [0.5, 1, 1, 1], 'initializers': [{'type': 'expression', 'code': 'heat = 0.75'}], ",
              "'parameters': {'power': 0.5}"),
        {0.25, 0.75, 0.5}));
    EXPECT_TRUE(shows(coded("color.r = sqrt(-uv.x); color.g = 1 / (uv.x - uv.x)"), {0, 1, 1}));
}

TEST_F(Layers, ATrailsUvRunsFromHeadToTail) {
    const Image picture = draw(burst() +
                                   "'position': [-1, 0, 0], 'velocity': [2, 0, 0], 'render': {'draw': 'none'}, "
                                   "'trail': {'length': 1, 'width': 1, 'color': '#ffffff'}, 'material': {'layers': "
                                   "[{'type': 'expression', 'code': 'color = vec4(uv.x, t * 50, 0, 1)'}]}",
                               "", 1);
    EXPECT_TRUE(shows(picture, {0.25, 0.5, 0}, 0.5));
}

TEST(LayerCode, MistakesAndLimitsAreNamedWithTheirPlace) {
    const auto problems = [](const std::string& code) {
        return problems_of(
            preset_text("'material': {'layers': [{'type': 'steps'}, {'type': 'expression', 'code': '" + code + "'}]}"));
    };
    const auto repeated = [](const std::string& statement, int times) {
        std::string code;
        while (times-- > 0) code += statement;
        return code;
    };
    EXPECT_THAT(problems("color.r = uvv.x"), testing::ContainsRegex("/material/layers/1/code.*11.*uvv"));
    EXPECT_THAT(problems("age = 1"), HasSubstr("not assigned"));
    EXPECT_THAT(problems("color = sample(map, uv)"), HasSubstr("no texture is named"));
    EXPECT_THAT(problems(repeated("color = sample(sprite, color.xy);", 60)), HasSubstr("limit of 48"));
    EXPECT_THAT(problems(repeated("color = tan(color.yzwx);", 600)), HasSubstr("limit of 6000"));
}

}  // namespace
}  // namespace mote
