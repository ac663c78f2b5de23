// Unity cannot be run here, so expected values are its documented rules, worked out for single particles.
#include <numbers>

#include "importing.h"

namespace mote {
namespace {

constexpr const char* yaml_start = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

/// Ids run from `first`: the object, its transform, its system and its renderer. Later keys replace earlier ones.
std::string unity_system(const std::string& modules, const std::string& initial = "", const std::string& transform = "",
                         const std::string& renderer = "", int first = 1) {
    return fmt::format(
        "--- !u!1 &{0}\nGameObject: {{m_Name: s{0}}}\n--- !u!4 &{1}\nTransform: {{m_GameObject: {{fileID: {0}}}, "
        "m_Father: {{fileID: 0}}, {4}}}\n"
        "--- !u!198 &{2}\nParticleSystem: {{m_GameObject: {{fileID: {0}}}, serializedVersion: 8, looping: 0, "
        "scalingMode: 1, "
        "InitialModule: {{startLifetime: {{scalar: 2}}, startSpeed: {{scalar: 0}}, {5}}}, "
        "EmissionModule: {{enabled: 1, m_BurstCount: 1, m_Bursts: [{{countCurve: {{scalar: 1}}}}]}}, {6}}}\n"
        "--- !u!199 &{3}\nParticleSystemRenderer: {{m_GameObject: {{fileID: {0}}}, m_Enabled: 1, "
        "m_Materials: [{{fileID: 10301, guid: 0000000000000000f000000000000000}}], {7}}}\n",
        first, first + 1, first + 2, first + 3, transform, initial, modules, renderer);
}

std::string unity_line(double from, double to) {
    return fmt::format(
        "{{minMaxState: 1, scalar: 1, maxCurve: {{m_Curve: [{{time: 0, value: {0}, outSlope: {2}}}, {{time: 1, value: "
        "{1}, inSlope: {2}}}]}}}}",
        from, to, to - from);
}

class Unity : public EngineImport {
protected:
    Effect prefab(const std::string& objects) { return import("Assets/Effects/a.prefab", yaml_start + objects); }
    ParticleInfo at(double time, const std::string& modules, const std::string& initial = "",
                    const std::string& transform = "") {
        Effect effect = prefab(unity_system(modules, initial, transform));
        effect.step_rate = 1000;
        return Playing(effect, folder.path).first(time);
    }
    void asset(const std::string& name, char letter, const std::string& bytes, const std::string& more = "") const {
        folder.write(name, bytes);
        folder.write(name + ".meta", "fileFormatVersion: 2\nguid: " + std::string(32, letter) + "\n" + more);
    }
    static std::string guid(char letter) { return "{fileID: 2100000, guid: " + std::string(32, letter) + "}"; }
};

TEST_F(Unity, ASystemEmitsAlongItsZWhichLeadsAwayFromTheViewer) {
    EXPECT_TRUE(close(at(1, "", "startSpeed: {scalar: 3}").position, {0, 0, -3}));
    // The editor's new system is turned -90° about x, and sprays upward.
    EXPECT_TRUE(close(
        at(1, "", "startSpeed: {scalar: 3}", "m_LocalRotation: {x: -0.7071068, y: 0, z: 0, w: 0.7071068}").position,
        {0, 3, 0}));
    // A quarter turn about y takes forward to the right.
    EXPECT_TRUE(
        close(at(1, "ShapeModule: {enabled: 1, type: 4, angle: 0, radius: 0, m_Rotation: {y: 90}, m_Position: {z: 2}}",
                 "startSpeed: {scalar: 3}")
                  .position,
              {3, 0, -2}));
}

TEST_F(Unity, GravityAndSimulationSpeedScaleAsTimeDoes) {
    const ParticleInfo particle =
        at(0.5, "simulationSpeed: 2", "gravityModifier: {scalar: 0.5}, startSpeed: {scalar: 1}");
    EXPECT_TRUE(close(particle.position, {0, -9.81 / 4, -1}));
    EXPECT_NEAR(particle.life, 1, 1e-6);
}

TEST_F(Unity, RadialVelocityLeadsAwayFromTheSystemAndNotFromItsShape) {
    EXPECT_TRUE(close(at(1,
                         "VelocityModule: {enabled: 1, radial: {scalar: 2}}, ShapeModule: {enabled: 1, type: 0, "
                         "radius: 0, m_Position: {x: 3}}")
                          .position,
                      {5, 0, 0}));
}

TEST_F(Unity, ScalingModesChooseWhatTheTransformScales) {
    const std::string big = "m_LocalScale: {x: 2, y: 2, z: 2}";
    EXPECT_NEAR(at(1, "", "startSpeed: {scalar: 1}", big).position.z, -2, 1e-4);
    EXPECT_NEAR(at(1, "", "", big).size.x, 2, 1e-4);
    const ParticleInfo shape_alone =
        at(0, "scalingMode: 2, ShapeModule: {enabled: 1, type: 0, radius: {value: 1.5}, radiusThickness: 0}", "", big);
    EXPECT_NEAR(glm::length(shape_alone.position), 3, 1e-4);
    EXPECT_NEAR(shape_alone.size.x, 1, 1e-4);
}

TEST_F(Unity, CurvesKeepTheirTangentsAndSteps) {
    const auto size = [](const std::string& keys) {
        return "SizeModule: {enabled: 1, curve: {minMaxState: 1, scalar: 2, maxCurve: {m_Curve: [" + keys + "]}}}";
    };
    const std::string hermite = size("{time: 0, value: 0, outSlope: 2.4}, {time: 1, value: 1, inSlope: 0.3}");
    EXPECT_NEAR(at(1, hermite).size.x, 2 * (0.5 + (2.4 - 0.3) / 8), 1e-3);
    const Track kept = prefab(unity_system(hermite)).emitters[0].size;
    ASSERT_EQ(kept.keys.size(), 2U);
    EXPECT_EQ(kept.keys[0].handles, glm::dvec2(0.8, 0.9));
    // It leaves and comes back to one value, which no single span of Mote's can.
    EXPECT_NEAR(at(1, size("{time: 0, value: 1, outSlope: 4}, {time: 1, value: 1, inSlope: -4}")).size.x, 4, 0.01);
    const std::string step = size("{time: 0, value: 1, outSlope: Infinity}, {time: 0.5, value: 3}");
    EXPECT_NEAR(at(0.99, step).size.x, 2, 1e-4);
    EXPECT_NEAR(at(1.01, step).size.x, 6, 1e-4);
}

TEST_F(Unity, OldFilesPackColoursAndKeepRangesInCurves) {
    const Emitter old =
        prefab(unity_system("serializedVersion: 4, moveWithTransform: 1, EmissionModule: {enabled: 1, rate: {scalar: "
                            "7}, m_BurstCount: 1, cnt0: 5, time0: 0.25}",
                            "startColor: {maxColor: {rgba: 4278223103}}, startLifetime: {minMaxState: 3, scalar: 4, "
                            "minCurve: {m_Curve: [{value: 0.25}]}, maxCurve: {m_Curve: [{value: 1}]}}"))
            .emitters[0];
    EXPECT_EQ(old.life, Value::number(1, 4));
    EXPECT_TRUE(close(old.color.at(0), {1, 128 / 255.0, 0}));
    EXPECT_EQ(old.emission.bursts, (std::vector<Burst>{{0.25, 5}}));
    EXPECT_EQ(old.emission.rate.at(0).x, 7);
    EXPECT_EQ(old.space, Space::Local);
    EXPECT_EQ(prefab(unity_system("moveWithTransform: 1")).emitters[0].space, Space::World);
}

TEST_F(Unity, TheStartColourMultipliesAGradientWhoseAlphaHasItsOwnKeys) {
    const std::string fade =
        "ColorModule: {enabled: 1, gradient: {minMaxState: 1, maxGradient: {key0: {r: 1, g: 1, b: 1, a: 0}, key1: {r: "
        "0, g: 1, b: 1, a: 1}, key2: {a: 0}, "
        "ctime1: 65535, atime1: 16384, atime2: 65535, m_NumColorKeys: 2, m_NumAlphaKeys: 3}}}";
    const glm::dvec4 color = at(1, fade, "startColor: {maxColor: {r: 1, g: 0.5, b: 0, a: 0.6}}").color;
    EXPECT_TRUE(close(color, {0.5, 0.5, 0}, 1e-3));
    EXPECT_NEAR(color.a, 0.4, 1e-3);
}

TEST_F(Unity, PositiveRotationIsClockwise) {
    EXPECT_NEAR(at(1, "RotationModule: {enabled: 1, curve: {scalar: 0.5}}", "startRotation: {scalar: 0.25}").angle,
                -glm::degrees(0.75), 0.01);
    EXPECT_NEAR(at(1, "RotationBySpeedModule: {enabled: 1, range: {x: 0, y: 4}, curve: " + unity_line(0, 2) + "}",
                   "startSpeed: {scalar: 1}")
                    .angle,
                -glm::degrees(0.5), 0.1);
}

TEST_F(Unity, VelocityAndForceOverLifetime) {
    const std::string turned = "m_LocalRotation: {x: 0, y: 0.7071068, z: 0, w: 0.7071068}";
    EXPECT_TRUE(close(at(1, "VelocityModule: {enabled: 1, z: {scalar: 2}}", "", turned).position, {2, 0, 0}));
    EXPECT_TRUE(
        close(at(1, "VelocityModule: {enabled: 1, inWorldSpace: 1, z: " + unity_line(0, 4) + "}", "", turned).position,
              {0, 0, -1}, 0.003));
    EXPECT_TRUE(close(at(1, "VelocityModule: {enabled: 1, radial: {scalar: 1}, speedModifier: {scalar: 3}}",
                         "startSpeed: {scalar: 1}")
                          .position,
                      {0, 0, -6}, 0.01));
    EXPECT_TRUE(close(at(1, "ForceModule: {enabled: 1, x: {scalar: 4}}").position, {2, 0, 0}));
    EXPECT_TRUE(close(at(1, "ForceModule: {enabled: 1, y: " + unity_line(0, 12) + "}").position, {0, 1, 0}, 0.01));
    // As any positive turn about y does, it takes forward to the right.
    const std::string orbit = fmt::format(
        "VelocityModule: {{enabled: 1, orbitalY: {{scalar: {}}}}}, ShapeModule: {{enabled: 1, type: 0, radius: 0, "
        "m_Position: {{z: 1}}}}",
        std::numbers::pi / 2);
    EXPECT_TRUE(close(at(1, orbit).position, {1, 0, 0}, 1e-3));
}

TEST_F(Unity, ALimitTakesItsShareOfTheExcessAndDragSlows) {
    EXPECT_NEAR(
        at(0.1, "ClampVelocityModule: {enabled: 1, magnitude: {scalar: 1}, dampen: 1}", "startSpeed: {scalar: 9}")
            .velocity.z,
        -1, 1e-4);
    EXPECT_NEAR(
        at(0.1, "ClampVelocityModule: {enabled: 1, magnitude: {scalar: 1}, dampen: 0.5}", "startSpeed: {scalar: 9}")
            .velocity.z,
        -2, 0.01);
    EXPECT_NEAR(at(1, "ClampVelocityModule: {enabled: 1, drag: {scalar: 2}}", "startSpeed: {scalar: 9}").velocity.z, -7,
                0.01);
}

TEST_F(Unity, ColourAndSizeBySpeedKeepTheirOwnRanges) {
    const ParticleInfo particle = at(0.5,
                                     "SizeBySpeedModule: {enabled: 1, range: {x: 2, y: 4}, curve: " + unity_line(1, 5) +
                                         "}, ColorBySpeedModule: {enabled: 1, range: {x: 0, y: 12}, "
                                         "gradient: {minMaxState: 1, maxGradient: {key0: {r: 0, g: 0, b: 0}, key1: {r: "
                                         "1, g: 1, b: 1}, ctime1: 65535, m_NumColorKeys: 2}}}",
                                     "startSpeed: {scalar: 3}");
    EXPECT_NEAR(particle.size.x, 3, 1e-3);
    EXPECT_NEAR(particle.color.r, 0.25, 1e-3);
}

TEST_F(Unity, ShapesLieAcrossZ) {
    const auto born = [&](const std::string& shape) {
        return Playing(prefab(unity_system(
                           "EmissionModule: {enabled: 1, m_BurstCount: 1, cnt0: 500}, ShapeModule: {enabled: 1, " +
                               shape + "}",
                           "startSpeed: {scalar: 1}")))
            .at(0);
    };
    for (const ParticleInfo& p : born("type: 2")) ASSERT_LE(p.position.z, 1e-6);
    for (const ParticleInfo& p : born("type: 10, radiusThickness: 0, arc: {value: 90}"))
        ASSERT_TRUE(close(p.position, glm::normalize(glm::abs(glm::dvec3(p.position)) * glm::dvec3(1, 1, 0))));
    for (const ParticleInfo& p : born("type: 12")) ASSERT_TRUE(close(p.velocity, {0, 1, 0}));
    for (const ParticleInfo& p : born("type: 17, donutRadius: 0.1"))
        ASSERT_NEAR(std::hypot(p.position.x, p.position.y), 1, 0.1001);
    EXPECT_NEAR(mean(born("type: 5, m_Scale: {x: 1, y: 2, z: 8}"),
                     [](const ParticleInfo& p) { return std::abs(p.position.z); }),
                2, 0.15);
    EXPECT_NEAR(mean(born("type: 0, radiusThickness: 0, m_Scale: {x: 1, y: 4, z: 1}"),
                     [](const ParticleInfo& p) { return std::abs(p.position.y); }),
                2, 0.15);
}

TEST_F(Unity, APlaneFacesAlongItsTransformsY) {
    const std::string floor =
        "--- !u!4 &9\nTransform: {m_GameObject: {fileID: 8}, m_Father: {fileID: 2}, m_LocalPosition: {y: -1}}\n";
    Playing playing(prefab(unity_system("CollisionModule: {enabled: 1, m_Planes: [{fileID: 9}], m_Bounce: {scalar: "
                                        "0.5}, radiusScale: 0}, VelocityModule: {enabled: 1, y: {scalar: -2}}") +
                           floor));
    EXPECT_TRUE(close(playing.first(1).position, {0, -0.5, 0}, 1e-3));
}

TEST_F(Unity, SubEmittersBurstAtADeathAndEmitThroughALife) {
    const auto children = [&](int type, double time) {
        return Playing(prefab(unity_system(
                                  fmt::format(
                                      "SubModule: {{enabled: 1, subEmitters: [{{emitter: {{fileID: 13}}, type: {}}}]}}",
                                      type),
                                  "startSpeed: {scalar: 1}") +
                              unity_system(
                                  "EmissionModule: {enabled: 1, rateOverTime: {scalar: 10}, m_BurstCount: 1, cnt0: 4}",
                                  "", "m_Father: {fileID: 2}", "", 11)))
            .at(time, 1);
    };
    EXPECT_EQ(children(2, 1.9).size(), 0U);
    EXPECT_EQ(children(2, 2.5).size(), 4U);
    EXPECT_TRUE(close(children(2, 2.5).at(0).position, {0, 0, -2}));
    EXPECT_EQ(children(0, 1.05).size(), 14U);
}

TEST_F(Unity, OneShotsKeepTheirOwnDelaysAndLengths) {
    const std::string steady = "EmissionModule: {enabled: 1, rateOverTime: " + unity_line(40, 0) + "}, ";
    for (const char* other : {"looping: 0", "looping: 1"}) {
        Playing playing(
            prefab(unity_system(steady + "lengthInSec: 1, startDelay: {scalar: 2}", "startLifetime: {scalar: 99}") +
                   unity_system(other, "", "", "", 11)));
        EXPECT_EQ(playing.at(1.9).size(), 0U);
        EXPECT_NEAR(static_cast<double>(playing.at(2.5).size()), 15, 1);
        EXPECT_NEAR(static_cast<double>(playing.at(20).size()), 20, 1);
    }
}

TEST_F(Unity, ACustomShaderKeepsItsOwnBlendingAndItsMaterialsTiling) {
    asset("Assets/dark.png", 'a', encode_png(Image::filled(8, 8, {0, 0, 0, 255})));
    asset(
        "Assets/m.mat", 'b',
        fmt::format(
            "{}--- !u!21 &1\nMaterial: {{m_Shader: {}, m_SavedProperties: {{m_Floats: [{{_From: 2}}, {{_To: 0}}], "
            "m_TexEnvs: [{{_MainTex: {{m_Texture: {}, m_Scale: {{x: 3, y: 1}}, m_Offset: {{x: 0, y: 0.25}}}}}}]}}}}\n",
            yaml_start, guid('c'), guid('a')));
    const auto with = [&](const std::string& line) {
        asset("Assets/own.shader", 'c', "Shader \"Own\" {\r\n  // Blend Zero Zero\r\n\t" + line + "\r\n}");
        return prefab(unity_system("", "", "", "m_Materials: [" + guid('b') + "]")).emitters.at(0);
    };
    EXPECT_EQ(with("Blend One One").render.blend, Blend::Additive);
    EXPECT_FALSE(with("Blend One One").texture.alpha_from_brightness);
    EXPECT_EQ(with("Blend[_From][_To], One One").render.blend, Blend::Multiply);
    const Emitter blended = with("Blend SrcAlpha OneMinusSrcAlpha");
    EXPECT_EQ(blended.render.blend, Blend::Alpha);
    EXPECT_TRUE(blended.texture.alpha_from_brightness);
    // Unity reads at uv × scale + offset, and Mote at uv × tiling − offset.
    const Mapping mapping = blended.material.mapping.value_or(Mapping());
    EXPECT_EQ(glm::dvec2(mapping.tiling.at(0)), glm::dvec2(3, 1));
    EXPECT_EQ(glm::dvec2(mapping.offset.at(0)), glm::dvec2(0, -0.25));
}

TEST_F(Unity, ALightMayBeAPrefabOfItsOwnAndWithNoneNothingIsLit) {
    asset("Assets/lamp.prefab", 'a', yaml_start + std::string("--- !u!108 &5\nLight: {m_Range: 7, m_Intensity: 3}\n"));
    const auto lit_by = [&](const std::string& reference) {
        return prefab(unity_system("LightsModule: {enabled: 1, ratio: 1, light: " + reference + "}"))
            .emitters.at(0)
            .light;
    };
    const ParticleLight light = lit_by(guid('a')).value_or(ParticleLight());
    EXPECT_EQ(notes, "");
    EXPECT_EQ(light.radius.at(0).x, 7);
    EXPECT_EQ(light.intensity.at(0).x, 3);
    EXPECT_FALSE(lit_by("{fileID: 0}"));
}

TEST_F(Unity, MaterialsAndSheetsAreFoundByGuidAndOnlyLiveSlotsCount) {
    asset("Assets/Art/Deep/live.png", 'a', encode_png(Image::filled(8, 8)));
    asset("Assets/Art/dead.png", 'd', encode_png(Image::filled(8, 8)));
    asset("Assets/Art/m.mat", 'b',
          yaml_start + ("--- !u!21 &1\nMaterial:\n  m_Shader: {fileID: 200, guid: 0000000000000000f000000000000000}\n  "
                        "m_SavedProperties:\n"
                        "    m_TexEnvs:\n    - _BaseMap: {m_Texture: " +
                        guid('d') + "}\n    - {first: {name: _MainTex}, second: {m_Texture: " + guid('a') +
                        "}}\n"
                        "    m_Floats: [{_SrcBlend: 1}, {_DstBlend: 0}]\n    m_Colors: [{_TintColor: {r: 1, g: 0.5, b: "
                        "0.25, a: 0.25}}]\n"));
    const Effect effect = prefab(unity_system(
        "UVModule: {enabled: 1, tilesX: 4, tilesY: 2, animationType: 1, rowIndex: 1, cycles: 2, frameOverTime: " +
            unity_line(0, 1) + "}",
        "", "", "m_Materials: [" + guid('b') + "]"));
    const Emitter& emitter = effect.emitters[0];
    EXPECT_EQ(notes, "");
    EXPECT_EQ(emitter.texture.path, "Assets/Art/Deep/live.png");
    EXPECT_EQ(emitter.render.blend, Blend::Additive);
    EXPECT_TRUE(close(emitter.color.at(0) * emitter.material.intensity, {2, 1, 0.5}));
    EXPECT_EQ(emitter.alpha.at(0).x, 0.5);
    Playing playing(effect, folder.path);
    for (const auto& [time, frame] : {std::pair(0.1, 4), {0.8, 7}, {1.3, 5}})
        EXPECT_EQ(playing.first(time).frame, frame);
}

TEST_F(Unity, SpritesAreCutFromTheirSlices) {
    Image sheet = Image::filled(32, 32, Pixel(255, 0, 0, 255));
    paste(Image::filled(4, 6, Pixel(0, 0, 255, 255)), sheet, 8, 26);
    folder.write("Assets/sheet.png", encode_png(sheet));
    folder.write("Assets/sheet.png.meta", read_file(Path(MOTE_ROOT) / "tests/fixtures/atlas/sheet.png.meta").value());
    const Effect effect = prefab(unity_system(
        "UVModule: {enabled: 1, mode: 1, sprites: [{sprite: {fileID: 12, guid: 0123456789abcdef0123456789abcdef}}]}"));
    EXPECT_TRUE(load_atlas(folder.path / effect.emitters[0].texture.path).value().pages[0].image ==
                Image::filled(4, 6, Pixel(0, 0, 255, 255)));
}

TEST_F(Unity, ANestedPrefabTakesItsOverridesAndItsPlace) {
    asset("Assets/inner.prefab", 'c', yaml_start + unity_system(""));
    const auto change = [](int id, const char* path, const char* value) {
        return fmt::format("{{target: {{fileID: {}, guid: c}}, propertyPath: \"{}\", value: {}}}, ", id, path, value);
    };
    const std::string instance = "--- !u!1001 &-77\nPrefabInstance: {m_SourcePrefab: " + guid('c') +
                                 ", m_Modification: {m_TransformParent: {fileID: 2}, m_Modifications: [" +
                                 change(2, "m_LocalPosition.z", "3") + change(1, "m_Name", "inner") +
                                 change(3, "EmissionModule.m_Bursts.Array.data[0].countCurve.scalar", "6") + "]}}\n";
    const Effect effect = prefab(
        unity_system("", "", "m_LocalPosition: {x: 50}, m_LocalRotation: {x: 0, y: 0.7071068, z: 0, w: 0.7071068}") +
        instance);
    EXPECT_EQ(effect.emitters.at(1).name, "inner");
    EXPECT_EQ(Playing(effect).at(0, 1).size(), 6U);
    EXPECT_TRUE(close(Playing(effect).first(0, 1).position, {3, 0, 0}));

    asset("Assets/inner.prefab", 'c', yaml_start + instance + instance);
    EXPECT_THAT(refusal("Assets/outer.prefab", yaml_start + instance), HasSubstr("nest themselves"));
}

TEST_F(Unity, AFileThatIsNoImageOrMeshIsNeverNamed) {
    asset("Assets/secret.png", 'a', "a password");
    asset("Assets/secret.obj", 'e', "a password");
    asset("Assets/m.mat", 'b',
          yaml_start + ("--- !u!21 &1\nMaterial: {m_SavedProperties: {m_TexEnvs: [{_MainTex: {m_Texture: " + guid('a') +
                        "}}]}}\n"));
    const Effect effect = prefab(
        unity_system("", "", "", "m_RenderMode: 4, m_Mesh: " + guid('e') + ", m_Materials: [" + guid('b') + "]"));
    EXPECT_THAT(write_preset(effect), testing::Not(HasSubstr("secret")));
    EXPECT_THAT(notes, testing::AllOf(HasSubstr("secret.png: not a PNG"), HasSubstr("secret.obj: no triangles"),
                                      HasSubstr("custom shader is lost")));
}

TEST_F(Unity, WindowsLineEndsReadAlikeAndFaultsAreNamed) {
    const std::string text = read_file(Path(MOTE_ROOT) / "tests/fixtures/import/sparks.prefab").value();
    std::string saved_on_windows = "\xef\xbb\xbf";
    for (const char letter : text) saved_on_windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    EXPECT_TRUE(import("Assets/a.prefab", text) == import("Assets/a.prefab", saved_on_windows));
    EXPECT_THAT(refusal("b.prefab", std::string("\0\0\x12\x34\0\0\0\x16", 8) + "2019.4"), HasSubstr("Force Text"));
    EXPECT_THAT(refusal("b.prefab", std::string(yaml_start) + "--- !u!198 &1\nParticleSystem:\n  a: 1\n  b: }\n"),
                HasSubstr("f:6:"));
    EXPECT_THAT(refusal("b.prefab",
                        std::string(yaml_start) + "--- !u!198 &1\n" + std::string(100, '[') + std::string(100, ']')),
                HasSubstr("64 deep"));
    EXPECT_THAT(refusal("b.prefab", yaml_start), HasSubstr("no ParticleSystem"));
}

}  // namespace
}  // namespace mote
