#include "support.h"

namespace mote {
namespace {

std::vector<int> frames(const std::string& animation, int count, double apart = 0.1, double life = 100) {
    Playing playing(burst(1, life) + "'texture': {'columns': 4, 'rows': 2}, 'animation': {" + animation + "}");
    std::vector<int> shown(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < shown.size(); ++i) shown[i] = playing.first(static_cast<double>(i) * apart).frame;
    return shown;
}

TEST(Tracks, AlphaFallsEvenly) {
    EXPECT_NEAR(Playing(burst(1, 2) + "'color': {'start': [1, 1, 1, 1], 'end': [1, 1, 1, 0]}").first(0.05).color.a,
                0.975, 1e-6);
}

TEST(Tracks, FadesAndAlphaMultiply) {
    Playing playing(burst(1, 2) + "'fade_in': 0.4, 'fade_out': 1, 'alpha': 0.5");
    EXPECT_NEAR(playing.first(0.1).color.a, 0.125, 1e-6);
    EXPECT_NEAR(playing.first(1.5).color.a, 0.25, 1e-6);
}

TEST(Tracks, AnEaseShapesTheSpanAfterItsKey) {
    for (const auto& [ease, share] :
         {std::pair("linear", 0.25), {"step", 0.0}, {"smooth", 0.15625}, {"in", 0.0625}, {"out", 0.4375}}) {
        Playing playing(
            burst(1, 1) +
            fmt::format("'size': {{'keys': [{{'t': 0.2, 'value': 1, 'ease': '{}'}}, {{'t': 0.6, 'value': [3, 5]}}]}}",
                        ease));
        EXPECT_EQ(playing.first(0.1).size.x, 1);
        EXPECT_NEAR(playing.first(0.3).size.y, 1 + 4 * share, 1e-5);
        EXPECT_NEAR(playing.first(0.6).size.x, 3, 1e-5);
    }
}

TEST(Tracks, ALinkedTrackBlendsBetweenTwoCurves) {
    Playing playing(burst(50, 2) +
                    "'size': {'start': {'min': 0, 'max': 1}, 'end': {'min': 0, 'max': 5}, 'linked': true}");
    const auto before = playing.at(0);
    for (const ParticleInfo& p : playing.at(1)) EXPECT_NEAR(p.size.x, 3 * before[p.id].size.x, 1e-5);
}

TEST(Tracks, SpinIsIntegrated) {
    EXPECT_NEAR(Playing(burst(1, 2) + "'angle': 10, 'spin': {'start': 100, 'end': 0}").first(1).angle, 10 + 75, 1e-3);
}

TEST(Animation, EachModeFollowsTheContract) {
    const auto played = [](const char* mode) {
        return frames(fmt::format("'mode': '{}', 'first': 2, 'last': 4, 'fps': 10", mode), 7);
    };
    EXPECT_EQ(played("static"), (std::vector{2, 2, 2, 2, 2, 2, 2}));
    EXPECT_EQ(played("once"), (std::vector{2, 3, 4, 4, 4, 4, 4}));
    EXPECT_EQ(played("loop"), (std::vector{2, 3, 4, 2, 3, 4, 2}));
    EXPECT_EQ(played("reverse"), (std::vector{4, 3, 2, 4, 3, 2, 4}));
    EXPECT_EQ(played("ping_pong"), (std::vector{2, 3, 4, 3, 2, 3, 4}));
    EXPECT_THAT(played("random"), testing::AnyOf(testing::Each(2), testing::Each(3), testing::Each(4)));
}

TEST(Animation, OverLifeEveryFrameGetsItsShare) {
    EXPECT_EQ(frames("'mode': 'once', 'last': 3", 8, 0.125, 1), (std::vector{0, 0, 1, 1, 2, 2, 3, 3}));
    EXPECT_EQ(frames("'mode': 'loop', 'last': 1, 'speed': 2", 4, 0.25, 1), (std::vector{0, 1, 0, 1}));
    EXPECT_EQ(
        frames("'mode': 'loop', 'timing': 'curve', 'curve': {'keys': [{'t': 0, 'value': 0.5}, {'t': 0.5, 'value': 1}]}",
               4, 0.25, 1),
        (std::vector{4, 6, 7, 7}));
}

TEST(Animation, RandomChoicesAreEven) {
    const auto share_of_frame = [](const std::string& animation, int frame) {
        return mean(
            Playing(burst(8000) + "'texture': {'columns': 4, 'rows': 2}, 'animation': {" + animation + "}").at(0.1),
            [&](const ParticleInfo& p) { return p.frame == frame; });
    };
    EXPECT_NEAR(share_of_frame("'mode': 'random'", 7), 1 / 8.0, 0.015);
    EXPECT_NEAR(share_of_frame("'mode': 'loop', 'fps': 10, 'random_start': true", 0), 1 / 8.0, 0.015);
    EXPECT_NEAR(share_of_frame("'mode': 'loop', 'fps': 10, 'random_row': true", 5), 0.5, 0.02);
}

TEST(Animation, AnAtlasKeepsItsOwnDurationsAndProportions) {
    const Folder folder;
    folder.write("a.png", encode_png(Image::filled(8, 8)));
    folder.write("a.json", json("{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 8}, 'duration': 100}, {'frame': "
                                "{'x': 4, 'y': 0, 'w': 4, 'h': 2}, 'duration': 300}]}"));
    Playing playing(
        burst() +
            "'size_mode': 'aspect', 'texture': {'path': 'a.json'}, 'animation': {'mode': 'loop', 'timing': 'atlas'}",
        "", folder.path);
    for (const auto& [time, frame] : {std::pair(0.099, 0), {0.1, 1}, {0.399, 1}, {0.4, 0}, {0.5, 1}}) {
        EXPECT_EQ(playing.first(time).frame, frame) << time;
        EXPECT_EQ(playing.first(time).size.y, frame == 0 ? 2 : 0.5);
    }
}

std::vector<StripVertex> strip_of(Playing& playing, double time) {
    playing.at(time);
    Scene scene;
    scene.show(playing.instance);
    return {scene.batches()[0].vertices.begin(), scene.batches()[0].vertices.end()};
}

TEST(Trails, ReachBackTheirLengthAndNoFurtherThanBirth) {
    Playing playing(burst() +
                    "'velocity': [2, 0, 0], 'size': 0.4, 'trail': {'length': 0.5, 'width': {'start': 1, 'end': 0}}");
    EXPECT_TRUE(close(strip_of(playing, 0.2).back().position, {0, 0, 0}));
    const auto vertices = strip_of(playing, 2.01);
    EXPECT_TRUE(close(vertices.front().position, {4.02, 0, 0}));
    EXPECT_TRUE(close(vertices.back().position, {3.02, 0, 0}));
    EXPECT_NEAR(vertices.front().half_width, 0.2, 1e-6);
    EXPECT_NEAR(vertices.back().half_width, 0, 1e-6);
}

TEST(Trails, ARibbonRunsFromTheNewestAndTilesByLength) {
    Playing playing(
        "'emission': {'rate': 10}, 'life': 9, 'velocity': [3, 0, 0], 'trail': {'mode': 'ribbon', 'tile': 0.5}");
    const auto vertices = strip_of(playing, 1);
    EXPECT_TRUE(close(vertices.back().position, {3, 0, 0}));
    EXPECT_NEAR(vertices.back().uv.x, 6, 1e-4);
}

TEST(Trails, AFastSwingIsAnArc) {
    Playing playing("'emission': {'rate': 120}, 'trail': {'mode': 'span', 'from': 'hilt', 'to': 'tip', 'smoothing': 8}",
                    "'parameters': {'hilt': [0, 0, 0], 'tip': [1, 0, 0]}");
    for (int frame = 0; frame < 4; ++frame) {
        playing.instance.set_parameter(
            "tip", std::array<float, 2>{static_cast<float>(std::cos(frame)), static_cast<float>(std::sin(frame))});
        playing.at(frame / 60.0);
    }
    const auto vertices = strip_of(playing, 3 / 60.0);
    EXPECT_GT(vertices.size(), 48U);
    for (const StripVertex& vertex : vertices)
        EXPECT_NEAR(glm::length(vertex.position), vertex.uv.y == 0 ? 1 : 0, 1e-5);
}

TEST(Trails, ABeamKeepsItsEndsAndStraysWithinItsNoise) {
    Playing playing(burst() + "'trail': {'mode': 'beam', 'to': [5, 0, 0], 'points': 40, 'noise': 0.3}");
    const auto vertices = strip_of(playing, 1);
    EXPECT_TRUE(close(vertices.front().position, {0, 0, 0}));
    EXPECT_TRUE(close(vertices.back().position, {5, 0, 0}));
    float farthest = 0;
    for (const StripVertex& vertex : vertices) farthest = std::max(farthest, std::abs(vertex.position.y));
    EXPECT_THAT(farthest, testing::AllOf(testing::Gt(0.05), testing::Le(0.3)));
}

TEST(Scene, SortsBackToFrontAndKeepsEqualsInOrder) {
    Playing playing(
        burst(3000) +
        "'initializers': [{'type': 'expression', 'code': 'position = vec3(id, 0, floor(random(-20, 20)))'}]");
    playing.at(0);
    Scene scene;
    scene.show(playing.instance);
    scene.sort({0, 0, -1});
    const auto& sprites = scene.batches()[0].instances;
    ASSERT_EQ(sprites.size(), 3000U);
    EXPECT_TRUE(std::ranges::is_sorted(sprites, {},
                                       [](const SpriteInstance& s) { return std::pair(s.position.z, s.position.x); }));
}

TEST(Bounds, HoldAMeshAndASpriteThatHangsFromItsPivot) {
    const Folder folder;
    folder.write("long.obj", "v 0 0 0\nv 0 1 0\nv 3 0 0\nf 1 2 3\n");
    folder.write("a.png", encode_png(Image::filled(2, 2, Pixel(255))));
    folder.write("a.json",
                 json("{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 2}, 'pivot': {'x': 0, 'y': 0.5}}]}"));
    for (const auto& [look, right_edge] :
         {std::pair("'render': {'draw': 'mesh', 'mesh': 'long.obj'}", 6), {"'texture': {'path': 'a.json'}", 2}}) {
        Playing playing(burst() + "'size': 2, " + look, "", folder.path);
        playing.at(0);
        Scene scene;
        scene.show(playing.instance);
        EXPECT_FLOAT_EQ(scene.bounds(Roll::None).high.x, static_cast<float>(right_edge)) << look;
    }
}

TEST(Tracks, HandlesMakeABezierCurveThatIsAlsoIntegrated) {
    const std::string curve = "{'keys': [{'t': 0, 'value': 2, 'handles': [1.5, -0.5]}, {'t': 1, 'value': 6}]}";
    Playing playing(burst(1, 1) + "'size': " + curve + ", 'spin': " + curve);
    for (const double u : {0.25, 0.5, 0.9}) {
        const double bernstein = 3 * u * (1 - u) * (1 - u) * 1.5 + 3 * u * u * (1 - u) * -0.5 + u * u * u;
        EXPECT_NEAR(playing.first(u).size.x, 2 + 4 * bernstein, 1e-4);
    }
    // The area under a Bézier curve is the mean of its four heights.
    EXPECT_NEAR(playing.first(0.9999).angle, 2 + 4 * (0 + 1.5 - 0.5 + 1) / 4, 2e-3);
}

}  // namespace
}  // namespace mote
