// Lights and solids, against Lambert's law and the documented falloff.

#include "drawing.h"

namespace mote {
namespace {

class Lit : public Drawing {
protected:
    Lit() { center_on_a_pixel(); }

    /// Something white and 2 m across, at the origin.
    Image lit(const std::string& lights, const std::string& lighting = "", const std::string& keys = square,
              const std::string& effect = "") {
        return draw(burst() + keys + "'size': 2, 'material': {'lighting': {" + lighting + "}}",
                    effect + "'world': {'lights': [" + lights + "]}");
    }
    static std::string sun(const std::string& direction) {
        return "{'type': 'directional', 'direction': [" + direction + "]}";
    }
    static std::string mesh(const std::string& path, const std::string& keys = "") {
        return "'render': {" + keys + "'draw': 'mesh', 'facing': 'fixed', 'mesh': '" + path + "'}, ";
    }

    const std::string solid = "'blend': 'opaque', ";
};

TEST_F(Lit, AmbientDirectionalAndPointLightsAddUp) {
    const std::string ambient = "{'type': 'ambient', 'color': '#ff0000', 'intensity': 0.2}";
    EXPECT_TRUE(shows(lit(ambient), {0.2, 0, 0}));
    EXPECT_TRUE(shows(lit(ambient + ", " + sun("4, 0, -3")), {0.8, 0.6, 0.6}));
    EXPECT_TRUE(shows(lit(ambient + ", " + sun("0, 0, 1")), {0.2, 0, 0}));
    const Image lamp = lit("{'type': 'point', 'position': [0, 0, 1], 'radius': 2.5, 'intensity': 2}");
    EXPECT_TRUE(shows(lamp, glm::dvec3(2 * 0.6 * 0.6)));
    EXPECT_TRUE(shows(lamp, glm::dvec3(2 * 0.5 * 0.5 * 0.8), 0.75));
    EXPECT_TRUE(shows(lit(""), glm::dvec3(0.35 + 0.9 * 0.5 / glm::length(glm::dvec3(0.45, 0.75, 0.5)))));
    EXPECT_TRUE(shows(lit(sun("4, 0, -3"), "", square, "'color_space': 'linear', "),
                      glm::dvec3(1.055 * std::pow(0.6, 1 / 2.4) - 0.055)));
}

TEST_F(Lit, RoundnessAndNormalMapsLeanTheNormal) {
    EXPECT_TRUE(shows(lit(sun("-1, 0, 0"), "'roundness': 1"), glm::dvec3(0.75), 0.75));
    EXPECT_TRUE(shows(lit(sun("-1, 0, 0"), "'roundness': 1, 'steps': 2"), glm::dvec3(1), 0.75));
    // Its alpha must not darken it.
    texture("up.png", Image::filled(2, 2, {128, 205, 230, 9}));
    const std::string map = "'normal_map': 'up.png'";
    EXPECT_TRUE(shows(lit(sun("0, -1, 0"), map), glm::dvec3(0.6)));
    EXPECT_TRUE(shows(lit(sun("1, 0, 0"), map, square + "'angle': 90, "), glm::dvec3(0.6)));
    EXPECT_TRUE(shows(lit(sun("0, 1, 0"), map, square + "'render': {'flip': [0, 1]}, "), glm::dvec3(0.6)));
    EXPECT_TRUE(shows(lit(sun("0, -1, 0"), map, mesh("builtin:cube", solid)), glm::dvec3(0.6)));
}

TEST_F(Lit, SixWayMapsAreWeighedByTheSquareOfTheDirection) {
    texture("positive.png", Image::filled(2, 2, {255, 204, 153, 255}));
    texture("negative.png", Image::filled(2, 2, {102, 51, 25, 0}));
    for (const auto& [direction, expected] : {std::pair("-1, 0, 0", 1.0),
                                              {"0, -1, 0", 0.8},
                                              {"0, 0, 1", 0.6},
                                              {"1, 0, 0", 0.4},
                                              {"0, 1, 0", 0.2},
                                              {"0, 0, -1", 0.1},
                                              {"-3, 4, 0", 0.36 * 1 + 0.64 * 0.2}})
        EXPECT_TRUE(
            shows(lit(sun(direction), "'model': 'six_way', 'positive': 'positive.png', 'negative': 'negative.png'"),
                  glm::dvec3(expected)))
            << direction;
}

TEST_F(Lit, ParticlesLightOthersInTheirOwnColourUpToTheirNumber) {
    const std::string lamps = "'drag': 0}, {" + burst(9) +
                              "'position': [0, 0, 1], 'color': [1, 0.5, 0, 1], 'render': {'draw': 'none'}, 'light': "
                              "{'intensity': 0.5, 'radius': 2, 'max': 3}}, {" +
                              burst() + square;
    EXPECT_TRUE(shows(lit("{'type': 'ambient', 'intensity': 0}", "", "'enabled': false, " + lamps),
                      glm::dvec3(1, 0.5, 0) * (3 * 0.5 * 0.25)));
}

TEST_F(Lit, MeshesHaveTheirFilesNormalsAndColoursOnlyWhenAsked) {
    folder.write("a.obj", "v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 0 1 0 1 0 0\nvn 0.8 0 0.6\nf 1//1 2//1 3//1\n");
    EXPECT_TRUE(shows(lit(sun("0, 0, -1"), "", mesh("a.obj")), glm::dvec3(0.6)));
    EXPECT_TRUE(shows(lit(sun("0, 0, -1"), "", mesh("a.obj", "'normals': 'flat', ")), {1, 1, 1}));
    EXPECT_TRUE(shows(lit(sun("0, 0, -1"), "", mesh("a.obj", "'vertex_colors': true, ")), {0.6, 0, 0}));
    EXPECT_TRUE(shows(draw(burst() + mesh("a.obj", "'tilt': [0, 180, 0], ")), {1, 1, 1}));
    EXPECT_TRUE(shows(draw(burst() + mesh("a.obj", "'tilt': [0, 180, 0], 'cull_back': true, ")), {0, 0, 0}));
    EXPECT_TRUE(shows(draw(burst() + mesh("a.obj", "'cull_back': true, ")), {1, 1, 1}));
}

TEST_F(Lit, AStretchedMeshHasItsEllipsoidsNormals) {
    // On x² + 4y² = 1 - z², the normal is along (x, 4y, z).
    const glm::dvec3 normal = glm::normalize(glm::dvec3(0, 4 * 0.25, std::sqrt(0.75)));
    const Image picture =
        lit(sun("0, -1, 0"), "",
            mesh("builtin:sphere", solid + "'scale': [1, 0.5, 1], 'mesh_settings': {'segments': 96}, "));
    EXPECT_TRUE(shows(picture, glm::dvec3(normal.y), 0, 0.25));
    EXPECT_TRUE(shows(picture, {0, 0, 0}, 0, 0.625));
}

TEST_F(Lit, SmokeGoesBehindAndInFrontOfWhatIsOpaque) {
    const auto picture = [&](double smoke_z, double alpha) {
        return draw(burst() + square + fmt::format("'color': [0, 0, 1, 0.5], 'position': [0, 0, {}]}}, {{", smoke_z) +
                    burst() + mesh("builtin:cube", solid) + fmt::format("'color': [1, 0, 0, {}]", alpha));
    };
    EXPECT_TRUE(shows(picture(1, 0.6), {0.5, 0, 0.5}));
    EXPECT_TRUE(shows(picture(-1, 0.6), {1, 0, 0}));
    EXPECT_TRUE(shows(picture(-1, 0.4), {0, 0, 0.5}));
}

TEST_F(Lit, EachParticlePicksOneOfTheMeshes) {
    folder.write("high.obj", "v -1 2 0\nv 1 2 0\nv 0 6 0\nf 1 2 3\n");
    const Image row = draw(burst(16) + mesh("builtin:cube", "'other_meshes': [{'path': 'high.obj'}], ") +
                           "'size': 0.2, 'initializers': [{'type': 'expression', 'code': 'position.x = id / 4 - 2'}]");
    int cubes = 0;
    for (int i = 0; i < 16; ++i) {
        EXPECT_EQ(at(row, i / 4.0 - 2).r + at(row, i / 4.0 - 2, 0.5).r, 1) << i;
        cubes += at(row, i / 4.0 - 2).r > 0 ? 1 : 0;
    }
    EXPECT_THAT(cubes, testing::AllOf(testing::Gt(2), testing::Lt(14)));
}

TEST_F(Lit, BuiltInMeshesAreLitFromOutside) {
    for (const std::string name : {"sphere", "dome", "cylinder", "torus", "spiral", "slash", "cube", "rock", "shard"}) {
        shot.camera.pitch = 30;
        const auto light = [&](const std::string& keys) {
            double sum = 0;
            for (const Pixel pixel : lit(sun("0, -1, -1"), "", mesh("builtin:" + name, solid + keys)).pixels)
                sum += pixel.r;
            return sum;
        };
        const bool is_closed =
            name == "sphere" || name == "torus" || name == "cube" || name == "rock" || name == "shard";
        const double both_sides = light("");
        EXPECT_GT(both_sides, 2000) << name;
        EXPECT_GT(light("'cull_back': true, "), both_sides * (is_closed ? 0.99 : 0.15)) << name;
    }
}

}  // namespace
}  // namespace mote
