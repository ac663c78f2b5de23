#include <numbers>
#include <random>

#include "asset/builtin_mesh.h"
#include "asset/formats/gltf.h"
#include "support.h"

namespace mote {
namespace {

Result<Mesh> mesh_from(const std::string& text) {
    const Folder folder;
    return load_mesh(folder.write("mesh", text));
}

// Triangles that cover a face exactly all turn its way, and their areas add up to the shoelace formula's.
TEST(Obj, ConcaveFacesAreCoveredExactly) {
    std::mt19937 random(1);
    for (int corners = 4; corners < 300; corners += 1 + corners / 8) {
        for (int round = 0; round < 8; ++round) {
            std::vector<glm::dvec2> points;
            std::string text;
            std::string face = "f";
            for (int i = 0; i < corners; ++i) {
                const double angle = 2 * std::numbers::pi * i / corners;
                const double x = round % 2 == 0 ? std::cos(angle) : std::cos(angle) + 1.9 * std::abs(std::sin(angle));
                points.push_back(glm::dvec2(x, std::sin(angle)) *
                                     (round % 2 == 0 ? 1.0 + static_cast<double>(random() % 9) : 1) +
                                 30.0);
                text += fmt::format("v {} {} 0\n", points.back().x, points.back().y);
                face += fmt::format(" {}", (i + round) % corners - corners);
            }
            double expected = 0;
            for (std::size_t i = 0; i < points.size(); ++i)
                expected += glm::determinant(glm::dmat2(points[i], points[(i + 1) % points.size()]));
            const std::vector<MeshVertex> v = mesh_from(text + face + " # 1 a comment\n").value().vertices;
            double covered = 0;
            for (std::size_t i = 0; i < v.size(); i += 3)
                covered +=
                    glm::length(glm::cross(v[i + 1].position - v[i].position, v[i + 2].position - v[i].position));
            ASSERT_NEAR(covered / expected, 1, 1e-4) << corners << " corners";
        }
    }
}

TEST(Obj, DecimalCommasAreRefusedByLine) {
    EXPECT_THAT(mesh_from("# 1,5\r\nv 0 0 0\r\nv 1,5 0 0\r\nv 0 1 0\r\nf 1 2 3").error(),
                HasSubstr("line 3: a number has a decimal comma"));
}

class Gltf : public testing::Test {
protected:
    /// Accessor 0 is a triangle whose second corner is at x = 1, and accessor 1 moves that corner by 4.
    Result<Mesh> load(const std::string& first_accessor, const std::string& mesh = "", const std::string& node = "",
                      const std::string& top = "") const {
        constexpr std::array<float, 22> numbers = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0,
                                                   0, 4, 0, 0, 0, 0, 0, 5, 0, 0, 0x1p-149F};
        folder.write("a+b é.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
        const std::string three = "'componentType': 5126, 'count': 3, 'type': 'VEC3'";
        return load_mesh(folder.write(
            "m.gltf",
            json(fmt::format(
                "{{{4} 'asset': {{'version': '2.0'}}, 'scenes': [{{'nodes': [0]}}], 'nodes': [{{{3} 'mesh': 0}}], "
                "'meshes': [{{{2} 'primitives': [{{'attributes': {{'POSITION': 0}}, 'targets': [{{'POSITION': "
                "1}}]}}]}}], "
                "'accessors': [{{{1}, {0}}}, {{'bufferView': 0, 'byteOffset': 36, {0}}}], "
                "'bufferViews': [{{'buffer': 0, 'byteLength': 88}}], 'buffers': [{{'uri': 'a+b%20%C3%A9.bin', "
                "'byteLength': 88}}]}}",
                three, first_accessor, mesh, node, top))));
    }

    Folder folder;
};

TEST_F(Gltf, SparseAccessorsAndMorphTargetsMoveVertices) {
    const std::string view = "'bufferView': 0";
    const std::string sparse =
        "'sparse': {'count': 1, 'indices': {'bufferView': 0, 'byteOffset': 84, 'componentType': 5125}, "
        "'values': {'bufferView': 0, 'byteOffset': 72}}";
    const auto moved = [](const Result<Mesh>& mesh) { return mesh.value().vertices[1].position.x; };
    EXPECT_EQ(moved(load(view)), 1);
    EXPECT_EQ(moved(load(view + ", " + sparse)), 5);
    EXPECT_EQ(moved(load(sparse)), 5);
    EXPECT_EQ(moved(load(view, "'weights': [1],")), 5);
    EXPECT_EQ(moved(load(view, "'weights': [1],", "'weights': [0.5],")), 3);
}

TEST_F(Gltf, CompressionIsRefusedByName) {
    EXPECT_THAT(load("'name': ''", "", "", "'extensionsRequired': ['KHR_draco_mesh_compression'],").error(),
                HasSubstr("Draco"));
}

TEST_F(Gltf, AWrittenOneReadsBackToTheBit) {
    const Mesh cone = builtin_mesh("cone").value();
    EXPECT_TRUE(mesh_from(write_glb(cone)).value() == cone);
}

}  // namespace
}  // namespace mote
