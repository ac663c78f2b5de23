// Expected values are the formats' own rules and worked examples, in metres.
#include "convert/import.h"

#include <fmt/core.h>

#include "support.h"

namespace mote {
namespace {

std::string fixture(const char* name) {
    return read_file(Path(MOTE_ROOT) / "tests/fixtures/import" / name).value();
}

/// The libGDX fixture, with the lines of some sections replaced or added.
std::string libgdx(const std::map<std::string, std::string>& sections) {
    std::string text = fixture("jet.p");
    for (auto [title, lines] : sections) {
        std::ranges::replace(lines, ';', '\n');
        const std::string heading = "- " + title + " -";
        if (text.find(heading) == std::string::npos) text.insert(text.find("- Options"), heading + "\n");
        const std::size_t start = text.find('\n', text.find(heading)) + 1;
        text.replace(start, text.find("\n- ", start - 1) + 1 - start, lines + "\n");
    }
    return text;
}

class Importing : public testing::Test {
protected:
    Importing() { image("dot.png", 8, 4); }

    Effect import(const std::string& text) {
        Imported imported = import_preset(folder.write("source", text)).value();
        notes.clear();
        for (const Diagnostic& note : imported.notes.all()) notes += describe("", note) + "\n";
        EXPECT_TRUE(place_files(imported, folder.path, folder.path, "made", folder.path));
        return imported.effect;
    }
    std::vector<ParticleInfo> play(const std::string& text, double time) {
        return Playing(import(text), folder.path).at(time);
    }
    std::vector<ParticleInfo> cocos(const std::string& keys, double time) {
        return play(json("{'maxParticles': 1, 'particleLifespan': 2, 'duration': -1, 'blendFuncSource': 1, "
                         "'blendFuncDestination': 771, " +
                         keys + "}"),
                    time);
    }
    std::vector<ParticleInfo> pex(const std::string& elements, double time) {
        return play(
            "<particleEmitterConfig><maxParticles value='2'/><particleLifeSpan value='2'/><blendFuncSource "
            "value='1'/><blendFuncDestination value='771'/>" +
                elements + "</particleEmitterConfig>",
            time);
    }
    std::string error(const std::string& text) const {
        return describe("f", import_preset(folder.write("source", text)).error().diagnostic);
    }
    void image(const std::string& name, int width, int height) const {
        folder.write(name, encode_png(Image::filled(width, height, Pixel(255))));
    }

    Folder folder;
    std::string notes;
};

const std::string pulled = "'speed': 100, 'gravityy': -200, 'radialAcceleration': 20, 'tangentialAcceleration': 40";
const std::string circling = "'emitterType': 1, 'maxRadius': 100, 'minRadius': 20, 'angle': 30, 'rotatePerSecond': 90";

TEST_F(Importing, CocosFollowsItsWorkedExamples) {
    EXPECT_TRUE(close(cocos(pulled, 0.5).at(0).position, {0.5311, -0.2144, 0}));
    EXPECT_TRUE(close(cocos(pulled + ", 'yCoordFlipped': -1, 'radialAcceleration': 0, 'tangentialAcceleration': 0", 0.5)
                          .at(0)
                          .position,
                      {-0.5, 2 * 465 / 3600.0, 0}));
    EXPECT_TRUE(close(cocos(circling, 0.5).at(0).position, {-0.2071, -0.7727, 0}));
    EXPECT_TRUE(close(cocos(circling + ", 'yCoordFlipped': -1", 0.5).at(0).position, {-0.2071, 0.7727, 0}));
    EXPECT_NEAR(
        glm::length(cocos(circling + ", 'minRadius': -1, 'maxRadius': '100,9', 'configName': 'a'", 0.5).at(0).position),
        1, 1e-5);
}

TEST_F(Importing, CocosTurnsClockwiseAndDrawsSquares) {
    image("wide.png", 64, 32);
    const ParticleInfo p = cocos(
                               "'rotationStart': 10, 'rotationEnd': 90, 'startParticleSize': 30, 'finishParticleSize': "
                               "-1, 'textureFileName': 'art/WIDE.png'",
                               1)
                               .at(0);
    EXPECT_NEAR(p.angle, -50, 1e-3);
    EXPECT_EQ(p.size, glm::vec2(0.3F));
    EXPECT_EQ(notes, "");
    EXPECT_NEAR(cocos("'speed': 1, 'angle': 40, 'rotationIsDir': true", 1).at(0).angle, 40, 1e-3);
}

TEST_F(Importing, CocosHoldsDrawsAtTheirBoundsAndDerivesItsRate) {
    const std::vector<ParticleInfo> born = cocos(
        "'maxParticles': 20000, 'particleLifespan': 1, 'particleLifespanVariance': 10, 'startColorRed': 1, "
        "'startColorVarianceRed': 0.5, 'finishColorRed': 9",
        0.1);
    EXPECT_NEAR(static_cast<double>(born.size()), 2000 * 0.55, 60);
    EXPECT_NEAR(mean(born, [](const ParticleInfo& p) { return p.color.r; }), 0.875, 0.02);
    EXPECT_EQ(cocos("'maxParticles': 20, 'duration': 0.45", 1).size(), 4U);
    EXPECT_EQ(cocos("'maxParticles': 30, 'particleLifespan': 0, 'particleLifespanVariance': 9", 0.5).size(), 30U);
}

TEST_F(Importing, BlendFunctionsBecomeTheirEqualOrAreNamed) {
    const auto blend = [this](int source, int destination) {
        const Emitter e =
            import(
                json(fmt::format(
                    "{{'maxParticles': 1, 'startColorAlpha': 0.5, 'blendFuncSource': {}, 'blendFuncDestination': {}}}",
                    source, destination)))
                .emitters.at(0);
        return std::tuple(e.render.blend, e.texture.dark_edges, e.color.at(0).a,
                          notes.find("blend function") != std::string::npos);
    };
    EXPECT_EQ(blend(1, 771), std::tuple(Blend::Alpha, false, 0.5, false));
    EXPECT_EQ(blend(770, 771), std::tuple(Blend::Alpha, true, 0.5, false));
    EXPECT_EQ(blend(770, 1), std::tuple(Blend::Additive, true, 0.5, false));
    EXPECT_EQ(blend(1, 1), std::tuple(Blend::Additive, false, 1.0, false));
    EXPECT_EQ(blend(775, 1), std::tuple(Blend::Screen, false, 1.0, false));
    EXPECT_EQ(blend(1, 772), std::tuple(Blend::Additive, false, 1.0, true));
}

TEST_F(Importing, StarlingIsUpsideDownUnlessFlipped) {
    image("wide.png", 64, 32);
    const std::string same =
        "<speed value='100'/><gravity x='0' y='-200'/><radialAcceleration value='20'/><tangentialAcceleration "
        "value='40'/>"
        "<startParticleSize value='32'/><FinishParticleSize value='32'/><rotationEnd value='80'/><texture "
        "name='wide.png'/>";
    const ParticleInfo down = pex(same, 0.5).at(0);
    EXPECT_TRUE(close(down.position, {0.5311, 0.2144, 0}));
    EXPECT_TRUE(close({down.size, down.angle}, {0.32, 0.16, -20}));
    EXPECT_TRUE(close(pex(same + "<yCoordFlipped value='1'/>", 0.5).at(0).position, {0.5311, -0.2144, 0}));
    EXPECT_EQ(pex("<maxParticles value='21'/>", 0.95).size(), 10U);
}

TEST_F(Importing, StarlingHoldsColoursAfterMixingAndMayApplyAlphaTwice) {
    const std::string colors = "<startColor red='4' alpha='1'/><finishColor red='-2' alpha='0'/>";
    EXPECT_FLOAT_EQ(pex(colors, 1).at(0).color.r, 1);
    EXPECT_FLOAT_EQ(
        pex(colors + "<blendFuncSource value='SOURCE_ALPHA'/><blendFuncDestination value='ONE'/>", 1).at(0).color.a,
        0.25);
    EXPECT_EQ(play(fixture("flame.pex"), 0.1).size(), 6U);
    EXPECT_EQ(decode_image(read_file(folder.path / "made.png").value())->at(1, 0), Pixel(255, 128, 0, 255));
}

TEST_F(Importing, LibgdxFollowsItsWorkedExample) {
    const std::vector<ParticleInfo> all = play(fixture("jet.p"), 0.5);
    EXPECT_EQ(all.size(), 6U);
    EXPECT_TRUE(close(all.at(0).position, {0.1, 0.992, 0}, 5e-4));
    EXPECT_TRUE(close({all[0].size, 0}, {0.32, 0.16, 0}));
    EXPECT_EQ(all[0].color, glm::vec4(0.5, 0, 0.5, 0.5));
    EXPECT_EQ(notes, "");
    EXPECT_EQ(play(libgdx({{"Velocity", "active: false"}}), 0.5).at(0).position, glm::vec3(0));
}

TEST_F(Importing, LibgdxCyclesWaitRepeatAndDrawOnce) {
    const std::string repeating = libgdx({{"Delay", "active: true;lowMin: 3000;lowMax: 3000"},
                                          {"Options", "continuous: true"},
                                          {"Life", "highMin: 500;highMax: 1500"}});
    EXPECT_TRUE(play(repeating, 2.9).empty());
    const std::vector<ParticleInfo> first = play(repeating, 3.45);
    const std::vector<ParticleInfo> second = play(repeating, 8.45);
    ASSERT_EQ(std::pair(first.size(), second.size()), std::pair(std::size_t{5}, std::size_t{5}));
    EXPECT_EQ(second[0].life, second[4].life);
    EXPECT_NE(first[0].life, second[0].life);

    const std::vector<ParticleInfo> own =
        play(libgdx({{"Life", "highMin: 500;highMax: 1500;independent: true"}}), 0.45);
    EXPECT_NE(own.at(0).life, own.at(4).life);
    const std::string shortening =
        "lowMin: 200;lowMax: 200;highMin: 1000;highMax: 1000;scalingCount: 2;scaling0: 1;scaling1: 0;timelineCount: "
        "2;timeline0: 0;timeline1: 1";
    EXPECT_NEAR(play(libgdx({{"Life", shortening}}), 1).back().life, 0.6, 1e-5);
    EXPECT_EQ(play(libgdx({{"Count", "min: 30;max: 30"}}), 1.5).size(), 30U);
}

TEST_F(Importing, LibgdxRimsAimTheirParticles) {
    const std::string rim = libgdx({{"Spawn Shape", "shape: ellipse;edges: true;side: top"},
                                    {"Spawn Width", "highMin: 200;highMax: 200"},
                                    {"Spawn Height", "highMin: 200;highMax: 200"},
                                    {"Velocity", "active: true;highMin: 100;highMax: 100"},
                                    {"Wind", "active: false"},
                                    {"Gravity", "active: false"},
                                    {"Options", "aligned: true"}});
    for (const ParticleInfo& p : play(rim, 0.95)) {
        EXPECT_LE(p.position.y, 0);
        EXPECT_NEAR(glm::length(p.position), 1 + p.age, 1e-4);
        EXPECT_NEAR(p.angle, glm::degrees(std::atan2(p.position.y, p.position.x)), 0.01);
    }
}

TEST_F(Importing, LibgdxAnimatesSeveralImagesOfOneWidth) {
    image("a.png", 8, 8);
    image("b.png", 4, 16);
    const std::vector<ParticleInfo> all =
        play(libgdx({{"Options", "spriteMode: animated"}, {"Image Path", "/x/a.png;\xff\xfe\\b.png"}}), 0.6);
    EXPECT_TRUE(close({all.front().size, all.front().frame}, {0.32, 1.28, 1}));
    EXPECT_TRUE(close({all.back().size, all.back().frame}, {0.32, 0.32, 0}));
}

TEST_F(Importing, PixiFollowsItsWorkedExample) {
    image("dot.png", 40, 20);
    const std::string ends =
        "'speed': {'start': 200, 'end': '100'}, 'startRotation': {'min': 270, 'max': 270}, 'scale': {'start': 1, "
        "'end': 0.5}";
    const Path source = folder.write(
        "old.json",
        json("{'lifetime': {'min': 1, 'max': 1}, 'frequency': 0.1, 'emitterLifetime': 0.31, 'emit': false, " + ends +
             "}"));
    EXPECT_TRUE(import_preset(source)->wants_texture);
    const std::vector<ParticleInfo> all =
        Playing(import_preset(source, folder.path / "dot.png")->effect, folder.path).at(0.5);
    EXPECT_EQ(all.size(), 3U);
    EXPECT_TRUE(close(all.at(0).position, {0, 0.8708, 0}));
    EXPECT_TRUE(close({all[0].size, all[0].angle}, {0.3, 0.15, -270}));
}

TEST_F(Importing, PixiImagesKeepTheirOwnSizesAndAFormulaStaysAFormula) {
    image("a.png", 10, 10);
    image("b.png", 40, 20);
    const auto with = [](const std::string& behavior) {
        return json("{'frequency': 0.01, 'behaviors': [" + behavior + "]}");
    };
    for (const ParticleInfo& p :
         play(with("{'type': 'textureRandom', 'config': {'textures': ['a.png', 'b.png']}}"), 0.2))
        EXPECT_TRUE(close({p.size, 0}, p.frame == 0 ? glm::dvec3(0.1, 0.1, 0) : glm::dvec3(0.4, 0.2, 0)));
    EXPECT_EQ(
        play(with("{'type': 'movePath', 'config': {'path': '0)); life = ((0'}}, {'type': 'teleport'}"), 0.2).size(),
        21U);
    EXPECT_THAT(notes, testing::AllOf(HasSubstr("formula"), HasSubstr("\"teleport\" is left out")));
}

TEST_F(Importing, WhatIsNotAPresetIsToldWhatItSeemsToBe) {
    for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
             {"", "empty"},
             {encode_png(Image::filled(1, 1)), "an image"},
             {R"({"frames": {}})", "a texture atlas"},
             {"bplist00", "binary property list"},
             {"<html/>", "<html>"},
             {preset_text(""), "a Mote preset"},
             {"<plist><dict><key>a", "f:1:19: the XML is truncated"},
             {R"({"maxParticles": "many"})", "f: maxParticles: expected a number, found \"many\""},
             {libgdx({{"Duration", "lowMin: soon"}}), "f:5:1: Duration, lowMin: expected a number"},
             {fixture("jet.p").substr(0, 400), "f:"}})
        EXPECT_THAT(error(text), HasSubstr(words));
}

TEST_F(Importing, EveryTruncationImportsOrSaysWhy) {
    for (const char* name : {"jet.p", "sparks.plist", "flame.pex", "pixi_waves.json"}) {
        const std::string whole = fixture(name);
        for (std::size_t length = 0; length < whole.size(); length += 7) {
            const auto imported =
                import_preset("f", {}, {[&](const Path& path) {
                                  return path == "f" ? Result<std::string>(whole.substr(0, length)) : failure("absent");
                              }});
            EXPECT_TRUE(imported ? imported->effect.emitters.size() == 1
                                 : !imported.error().diagnostic.message.empty());
        }
    }
}

}  // namespace
}  // namespace mote
