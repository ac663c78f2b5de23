#include "graph/algebra.h"
#include "graph/shader/library.h"
#include "graph/shader/stages.h"
#include "graph/shader/statements.h"
#include "support.h"

namespace mote {
namespace {

class Printing : public testing::Test {
protected:
    Vec vector(const char* name, Rate rate = Rate::Vertex) { return vec_of(graph.read({name, rate, 3})); }
    Num number(const char* name, Rate rate = Rate::Vertex) { return graph.read({name, rate})[0]; }
    void output(const char* name, const Nums& values) {
        for (std::uint32_t part = 0; part < values.size(); ++part) graph.output(name, part, values[part]);
    }

    Recorder graph{Recorder::Purpose::Printing};
};

TEST_F(Printing, NumbersSideBySideBecomeVectors) {
    const Vec side = label("side", cross(vector("a"), vector("b")));
    output("result", nums_of((side - vector("a")) * dot(side, vector("b"))));
    EXPECT_EQ(print_statements(graph.graph()),
              "    vec3 side = cross(a, b);\n    result = (side - a) * dot(side, b);\n");
}

TEST_F(Printing, TruthsAndBracketsKeepTheirMeaning) {
    const Num a = number("a");
    const Num b = number("b");
    output("result", {a - (b - 1), (a < b) * 3, select(a, -b, 1e-20)});
    EXPECT_EQ(print_statements(graph.graph()),
              "    result = vec3(a - (b - 1.0), float(a < b) * 3.0, a != 0.0 ? -b : 1e-20);\n");
}

TEST_F(Printing, APartThatNeedsItsNeighbourIsNotJoinedToIt) {
    const Num first = number("a") * number("b");
    output("result", {first, first * number("c")});
    EXPECT_EQ(print_statements(graph.graph()), "    float v1 = a * b;\n    result = vec2(v1, v1 * c);\n");
}

TEST_F(Printing, RatesDecideWhereAValueIsWorkedOut) {
    const Num gain = number("gain", Rate::Step) * 2;
    const Num glow = sqrt(number("heat", Rate::Particle));
    const Num height = number("height");
    output("position", {height});
    output("color", {floor(per_pixel(height)) * glow + gain});
    const Stages stages = split_into_stages(graph.graph(), "position", "color");
    ASSERT_EQ(stages.varyings.size(), 2U);
    EXPECT_TRUE(!stages.varyings[0].flat && stages.varyings[1].flat);
    EXPECT_EQ(print_statements(stages.vertex),
              "    position = height;\n    passed_smooth = height;\n    passed_flat = sqrt(max(heat, 0.0));\n");
    EXPECT_EQ(print_statements(stages.pixel), "    color = floor(passed_smooth) * passed_flat + gain * 2.0;\n");
}

TEST(ShaderLibrary, GivesOnlyWhatIsCalledAndEachAfterItsNeeds) {
    const auto files = std::to_array<std::string_view>(
        {"// About mote_c.\n\n#define mote_a mote_b\n\n#define mote_b 1\n\n#define mote_c 2\n", "#define mote_b 3\n"});
    EXPECT_EQ(ShaderLibrary(files).pieces_for("x = mote_a + remote_c;"), "#define mote_b 3\n#define mote_a mote_b\n\n");
}

}  // namespace
}  // namespace mote
