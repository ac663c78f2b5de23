#include "support.h"

namespace mote {
namespace {

std::string stage(const char* list, const std::string& code) {
    return fmt::format("'{}': [{{'type': 'expression', 'code': '{}'}}], ", list, code);
}

TEST(Expressions, MatchTheCLibrary) {
    const std::vector<std::pair<const char*, double (*)(double)>> cases = {
        {"sin(x * 5)", [](double x) { return std::sin(x * 5); }},
        {"cos(x * 5)", [](double x) { return std::cos(x * 5); }},
        {"tan(x / 2)", [](double x) { return std::tan(x / 2); }},
        {"exp(x)", [](double x) { return std::exp(x); }},
        {"log(x + 2.01)", [](double x) { return std::log(x + 2.01F); }},
        {"pow(x + 3, 1.7)", [](double x) { return std::pow(x + 3, 1.7); }},
        {"pow(x, 3)", [](double x) { return x * x * x; }},
        {"asin(x / 2.1)", [](double x) { return std::asin(x / 2.1); }},
        {"acos(x / 2.1)", [](double x) { return std::acos(x / 2.1); }},
        {"atan(x, -0.5)", [](double x) { return std::atan2(x, -0.5); }},
        {"tanh(x)", [](double x) { return std::tanh(x); }},
        {"x % 0.75", [](double x) { return x - 0.75 * std::floor(x / 0.75); }},
        {"1 - 2 * -x / 4 - 3", [](double x) { return 1 - 2 * -x / 4 - 3; }},
        {"x > 1 || !(x > -1) && x != -2 ? ceil(x) : x < 0 ? 7 : sign(x)",
         [](double x) {
             return x > 1 || (x <= -1 && x != -2) ? std::ceil(x) : x < 0 ? 7.0 : x > 0 ? 1.0 : 0.0;
         }},
        {"length(cross(vec3(x, 0, 0), vec3(0, 3, 4)))", [](double x) { return std::abs(5 * x); }},
        {"dot(normalize(vec2(3, 4)).yx, vec2(x, 0))", [](double x) { return 0.8 * x; }},
        {"smoothstep(-2, 2, x) + mix(1, 3, clamp(x, 0, 1))",
         [](double x) { return 0.5 + 3 * x / 8 - x * x * x / 32 + 1 + 2 * std::clamp(x, 0.0, 1.0); }}};
    for (const auto& [code, expected] : cases) {
        for (const ParticleInfo& p :
             Playing(burst(257) + stage("initializers", fmt::format("x = id / 64 - 2; y = {}", code))).at(0)) {
            ASSERT_NEAR(p.custom[1], expected(p.custom[0]), 2e-6 * (1 + std::abs(p.custom[1])))
                << code << " at " << p.custom[0];
        }
    }
}

TEST(Expressions, ReadAndWriteTheParticle) {
    Playing playing(
        burst(1, 4) + "'spin': 10, 'fade_out': 4, 'color': {'start': '#ff0000', 'end': '#0000ff'}, " +
            stage("initializers", "fade = 1 / life\\nvelocity.zx = aim.xy; angle = 5") +
            stage("updaters",
                  "lived += dt; steps = steps + 1; clock = time + t; color.g = fade; size = age; position.y = 2"),
        "'parameters': {'aim': [1, 2, 3]}");
    const ParticleInfo p = playing.first(2);
    EXPECT_THAT(p.custom, testing::Pointwise(testing::FloatNear(1e-4F), std::vector<float>{0.25, 2, 120, 2.5}));
    EXPECT_TRUE(close(p.position, {4, 2, 2}));
    EXPECT_EQ(p.color, glm::vec4(0.5, 0.25, 0.5, 0.5));
    EXPECT_EQ(p.size, glm::vec2(2));
    EXPECT_NEAR(p.angle, 25, 1e-4);
}

TEST(Expressions, SwappingAttributesLosesNeither) {
    const ParticleInfo p =
        Playing(burst() + stage("initializers", "a = 1; b = 2") + stage("updaters", "c = a; a = b; b = c"))
            .first(1 / 60.0);
    EXPECT_EQ(p.custom, (std::vector<float>{2, 1, 1}));
}

TEST(Expressions, RandomAndNoiseHaveTheirRanges) {
    Playing playing(burst(10000) + stage("updaters", "old = a; a = random(); b = random(); n = noise(id * 0.37, 5)"));
    const auto all = playing.at(1);
    EXPECT_NEAR(mean(all, [](const ParticleInfo& p) { return p.custom[0] * p.custom[1] * p.custom[2]; }), 0.125, 0.005);
    EXPECT_EQ(mean(all, [](const ParticleInfo& p) { return std::abs(p.custom[3]) > 1; }), 0);
    EXPECT_GT(mean(all, [](const ParticleInfo& p) { return std::abs(p.custom[3]); }), 0.2);
}

TEST(Expressions, NaNNeverEntersTheState) {
    EXPECT_EQ(Playing(burst() + stage("updaters", "position.x = id / id")).first(1).position.x, 0);
}

TEST(Expressions, ErrorsGiveTheirColumn) {
    for (const auto& [code, message] : std::vector<std::pair<std::string, std::string>>{
             {"a = 1 +* 2", "line 1, column 8: expected a value"},
             {"a = 1\\nb = lfe", "line 2, column 5: nothing is named \"lfe\" (did you mean \"life\"?)"},
             {"age = 1", "column 1: \"age\" can be read"},
             {"life = position", "a vec3 cannot be assigned to a number"},
             {"a = sin(1, 2)", "sin takes 1 argument"},
             {"a = size.z", "column 10: a vec2 has no"},
             {"a = (1", "expected \")\""},
             {"a = " + std::string(5000, '('), "nested too deeply"}}) {
        EXPECT_THAT(problems_of(preset_text(stage("updaters", code))),
                    testing::AllOf(HasSubstr("/emitters/0/updaters/0/code"), HasSubstr(message)));
    }
}

TEST(Registry, StagesAndDistributionsRunInTheirPlaceInTheList) {
    Registry registry;
    registry.distributions["top"] = [](float) { return 1.0F; };
    registry.stages["double"] = [](const CustomType&) {
        return CustomStage{[](const Particles& p) {
                               for (float& value : p.attribute("n")) value *= 2;
                           },
                           {"n"}};
    };
    Playing playing(burst() +
                        "'size': {'min': 1, 'max': 4, 'distribution': 'top'}, 'initializers': [{'type': 'expression', "
                        "'code': 'n = 3'}, {'type': 'double'}, {'type': 'expression', 'code': 'n += 1'}]",
                    "", "", registry);
    EXPECT_EQ(playing.first(0).custom, std::vector<float>{7});
    EXPECT_EQ(playing.first(0).size.x, 4);
}

TEST(Expression, OnlyAssigningToLifeMakesItsLengthUnknown) {
    const auto problems = [](const std::string& code) {
        return problems_of(preset_text(
            "'emission': {'rate': 1000}, 'max_particles': 30000000, 'updaters': [{'type': 'expression', 'code': '" +
            code + "'}]"));
    };
    EXPECT_EQ(problems("size = life"), "");
    EXPECT_THAT(problems("life += dt"), HasSubstr("particles alive"));
}

}  // namespace
}  // namespace mote
