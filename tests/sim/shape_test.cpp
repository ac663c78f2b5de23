#include "support.h"

namespace mote {
namespace {

std::vector<ParticleInfo> born(const std::string& keys, int count = 20000, const Path& folder = "") {
    return Playing(burst(count) + keys, "", folder).at(0);
}

using P = const ParticleInfo&;

TEST(Shapes, CirclesAreEvenByAreaInTheirPlane) {
    for (const auto& [plane, normal] : {std::pair("xy", 2), {"xz", 1}, {"yz", 0}}) {
        const auto all = born(fmt::format(
            "'speed': 1, 'shape': {{'type': 'circle', 'plane': '{}', 'radius': 2, 'inner_radius': 1}}", plane));
        EXPECT_NEAR(mean(all, [](P p) { return glm::dot(p.position, p.position); }), (4 + 1) / 2.0, 0.03);
        EXPECT_EQ(mean(all, [axis = normal](P p) { return std::abs(p.position[axis]); }), 0);
        EXPECT_NEAR(mean(all, [](P p) { return glm::dot(p.velocity, glm::normalize(p.position)); }), 1, 1e-5);
    }
}

TEST(Shapes, SolidsAreEvenByVolume) {
    EXPECT_NEAR(mean(born("'shape': {'type': 'sphere', 'radius': 2}"), [](P p) { return glm::length(p.position); }),
                1.5, 0.01);
    EXPECT_NEAR(
        mean(born("'shape': {'type': 'box', 'size': [1, 6, 1]}"), [](P p) { return p.position.y * p.position.y; }),
        36 / 12.0, 0.06);
    EXPECT_NEAR(mean(born("'speed': 1"), [](P p) { return p.velocity.z * p.velocity.z; }), 1 / 3.0, 0.01);
}

TEST(Shapes, ConesAndLaunchesAreEvenByAngle) {
    EXPECT_NEAR(mean(born("'speed': 1, 'shape': {'type': 'cone', 'angle': 60}"), [](P p) { return p.velocity.y; }),
                0.75, 0.005);
    EXPECT_NEAR(
        mean(born("'speed': 1, 'launch': {'direction': [0, 0, 2], 'spread': 60}"), [](P p) { return p.velocity.z; }),
        0.75, 0.005);
    EXPECT_NEAR(mean(born("'speed': 1, 'launch': {'direction': [1, 0, 0], 'spread': 90, 'flat': true}"),
                     [](P p) { return p.velocity.x + std::abs(p.velocity.z); }),
                0.6366, 0.01);
}

TEST(Shapes, EvenPlacesAndArcs) {
    EXPECT_TRUE(close(born("'shape': {'type': 'circle', 'inner_radius': 1, 'even': 4}", 9)[5].position, {0, 1, 0}));
    EXPECT_TRUE(close(born("'shape': {'type': 'circle', 'inner_radius': 1, 'arc': 180, 'even': 3}", 3)[2].position,
                      {-1, 0, 0}));
    EXPECT_TRUE(close(born("'shape': {'type': 'line', 'length': 4, 'even': 5}", 5)[3].position, {1, 0, 0}));
}

TEST(Shapes, AFlatEllipseRimIsEvenByLength) {
    EXPECT_NEAR(mean(born("'shape': {'type': 'ellipse', 'size': [4, 0.001], 'rim': true}"),
                     [](P p) { return std::abs(p.position.x); }),
                1, 0.02);
    EXPECT_NEAR(
        mean(born("'shape': {'type': 'ellipse', 'size': [4, 1]}"), [](P p) { return p.position.x * p.position.x; }), 1,
        0.03);
}

TEST(Shapes, MeshesAreEvenByArea) {
    const Folder folder;
    folder.write("two.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 3 0 1\nv 0 1 1\nf 1 2 3\nf 4 5 6\n");
    const auto all = born("'speed': 1, 'shape': {'type': 'mesh', 'path': 'two.obj'}", 20000, folder.path);
    EXPECT_NEAR(mean(all, [](P p) { return p.position.z; }), 0.75, 0.01);
    EXPECT_NEAR(mean(all, [](P p) { return p.position.y; }), 1 / 3.0, 0.01);
    EXPECT_TRUE(close(all[0].velocity, {0, 0, 1}));
}

TEST(Shapes, AGltfSceneKeepsItsTransforms) {
    const Folder folder;
    const std::array<float, 9> corners = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    folder.write("a.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    folder.write(
        "a.gltf",
        json("{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'translation': [0, 0, 5], "
             "'children': [1]}, {'mesh': 0, 'scale': [3, 3, 3]}], "
             "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'accessors': [{'bufferView': 0, "
             "'componentType': 5126, 'count': 3, 'type': 'VEC3'}], "
             "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'a.bin', 'byteLength': 36}]}"));
    const auto all = born("'shape': {'type': 'mesh', 'path': 'a.gltf'}", 20000, folder.path);
    EXPECT_NEAR(mean(all, [](P p) { return p.position.x + p.position.z; }), 1 + 5, 0.02);
}

TEST(Shapes, AnImageEmitsFromItsOpaquePixels) {
    const Folder folder;
    Image image = Image::filled(4, 2);
    image.at(3, 0) = Pixel(255);
    folder.write("dot.png", encode_png(image));
    for (P p : born("'shape': {'type': 'image', 'path': 'dot.png', 'width': 4}", 200, folder.path))
        EXPECT_TRUE(close(p.position, {1.5, 0.5, 0}, 0.71));
}

TEST(Draws, EachDistributionHasItsVariance) {
    // A normal distribution cut at three sigma keeps 0.9733 of its variance.
    for (const auto& [name, variance] : {std::pair("uniform", 3.0), {"triangular", 1.5}, {"normal", 0.9733}}) {
        const auto all =
            born(fmt::format("'velocity': {{'min': [-3, 0, 0], 'max': [3, 0, 0], 'distribution': '{}'}}", name), 50000);
        EXPECT_NEAR(mean(all, [](P p) { return p.velocity.x * p.velocity.x; }), variance, variance * 0.02);
        EXPECT_EQ(mean(all, [](P p) { return std::abs(p.velocity.x) > 3; }), 0);
    }
}

TEST(Draws, ComponentsAreIndependentUnlessLinked) {
    const auto product = [](P p) { return p.velocity.x * p.velocity.y; };
    EXPECT_NEAR(mean(born("'velocity': {'min': [0, 0, 0], 'max': [1, 1, 1]}"), product), 0.25, 0.005);
    EXPECT_NEAR(mean(born("'velocity': {'min': [0, 0, 0], 'max': [1, 1, 1], 'linked': true}"), product), 1 / 3.0,
                0.007);
    EXPECT_EQ(mean(born("'size': {'min': 1, 'max': 2}"), [](P p) { return p.size.x == p.size.y; }), 1);
    EXPECT_NEAR(mean(born("'color': {'palette': ['#ff0000', '#00ff00', '#0000ff', '#0000ff']}"),
                     [](P p) { return p.color == glm::vec4(0, 0, 1, 1); }),
                0.5, 0.015);
}

TEST(Draws, AnEditReshufflesNothingElse) {
    const std::string motion = "'name': 'a', 'speed': {'min': 1, 'max': 2}, 'shape': {'type': 'sphere'}, ";
    const ParticleInfo plain = born(motion, 9)[8];
    EXPECT_EQ(born(motion + "'color': {'min': '#000000', 'max': '#ffffff'}", 9)[8].velocity, plain.velocity);
    EXPECT_EQ(Playing(burst(5) + "'speed': 1}, {" + burst(9) + motion).at(0, 1)[8].velocity, plain.velocity);
    const ParticleInfo rerolled =
        born("'name': 'a', 'speed': {'min': 1, 'max': 2, 'seed': 1}, 'shape': {'type': 'sphere'}", 9)[8];
    EXPECT_EQ(rerolled.position, plain.position);
    EXPECT_NE(rerolled.velocity, plain.velocity);
}

}  // namespace
}  // namespace mote
