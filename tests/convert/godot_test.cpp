// How scenes are put together, and what is refused. scripts/check/godot-imports compares the motion with the engine's.
#include "importing.h"

namespace mote {
namespace {

class GodotScenes : public EngineImport {
protected:
    GodotScenes() { folder.write("game/project.godot", "config_version=5\n"); }

    Effect scene(const std::string& text, int format = 3) {
        return import("game/fx/a.tscn", json(fmt::format("[gd_scene format={}]\n{}", format, text)));
    }
    Emitter node(const std::string& properties, int format = 3) {
        return scene("[node name='P' type='CPUParticles2D']\n" + properties, format).emitters.at(0);
    }
};

TEST_F(GodotScenes, EachVersionHasItsOwnDefaultsAndNumbers) {
    EXPECT_EQ(node("").gravity, 1);
    EXPECT_EQ(node("", 2).acceleration, Value::vector({0, -0.98, 0}));
    EXPECT_EQ(node("").space, Space::World);
    EXPECT_EQ(node("", 2).space, Space::Local);
    EXPECT_EQ(node("emission_shape = 3").shape, node("emission_shape = 2", 2).shape);
    EXPECT_EQ(node("initial_velocity = 200\ninitial_velocity_random = 0.25", 2).speed, Value::number(1.5, 2));
    EXPECT_EQ(node("initial_velocity_max = 200").speed, Value::number(0, 2));
    EXPECT_EQ(node("initial_velocity_min = 200").speed, Value::number(2));
}

TEST_F(GodotScenes, ATexturesMissingCurvesAreOneOrZeroAsInTheEngine) {
    const auto with = [&](const std::string& key) {
        return scene(
                   "[sub_resource type='CurveXYZTexture' id='c']\n[sub_resource type='ParticleProcessMaterial' "
                   "id='m']\n" +
                   key + "_min = 1\n" + key +
                   "_curve = SubResource('c')\n[node name='P' type='GPUParticles3D']\nprocess_material = "
                   "SubResource('m')")
            .emitters.at(0);
    };
    EXPECT_EQ(with("orbit_velocity").updaters.size(), 3U);
    EXPECT_EQ(with("directional_velocity").updaters.size(), 0U);
    EXPECT_EQ(with("scale").size.at(0.5).x, 1);
}

TEST_F(GodotScenes, ANodeThatIsNotEmittingPlaysAndAOneShotPlaysOnce) {
    Playing playing(
        scene("[node name='P' type='CPUParticles2D']\nemitting = false\none_shot = true\namount = 20\nlifetime = "
              "2\nexplosiveness = 0.5"));
    EXPECT_EQ(playing.at(0.49).size(), 10U);
    EXPECT_EQ(playing.at(1.5).size(), 20U);
    EXPECT_EQ(playing.at(3.1).size(), 0U);
}

TEST_F(GodotScenes, InstancedScenesAndResourcesKeepTheirOwnIdsAndTakeOverrides) {
    folder.write("game/art/m.tres",
                 json("[gd_resource type='ParticleProcessMaterial' format=3]\n[resource]\ninitial_velocity_min = "
                      "300\nspread = 0\ngravity = Vector3(0, 0, 0)"));
    folder.write("game/inner.tscn", json("[gd_scene format=3]\n[ext_resource type='Material' path='res://art/m.tres' "
                                         "id='1']\n[node name='Root' type='Node2D']\n"
                                         "[node name='P' type='GPUParticles2D' parent='.']\nposition = Vector2(100, "
                                         "0)\nprocess_material = ExtResource('1')"));
    const Effect effect = scene(
        "[ext_resource type='PackedScene' path='res://inner.tscn' id='1']\n[node name='Top' type='Node2D']\n"
        "[node name='A' parent='.' instance=ExtResource('1')]\n[node name='B' parent='.' "
        "instance=ExtResource('1')]\nrotation = 1.5707963\n"
        "[node name='P' parent='B' index='0']\nlifetime = 4.0");
    EXPECT_EQ(notes, "");
    EXPECT_EQ(names_of(effect.emitters), (std::vector<std::string_view>{"A P", "B P"}));
    EXPECT_EQ(effect.emitters[1].life, Value::number(4));
    EXPECT_TRUE(close(Playing(effect).first(0.5, 0).position, {2.5, 0, 0}));
    EXPECT_TRUE(close(Playing(effect).first(0.5, 1).position, {0, -2.5, 0}));  // Godot turns clockwise.
}

TEST_F(GodotScenes, RadialVelocityLeadsAwayFromTheNodeAndNotFromItsShape) {
    Playing playing(
        scene("[sub_resource type='ParticleProcessMaterial' id='m']\nemission_shape_offset = Vector3(0, 3, 0)\n"
              "radial_velocity_min = 2\ngravity = Vector3(0, 0, 0)\n[node name='P' type='GPUParticles3D']\namount = "
              "1\nprocess_material = SubResource('m')"));
    EXPECT_TRUE(close(playing.first(0.5).position, {0, 4, 0}));
}

TEST_F(GodotScenes, ABirthOnAColliderIsNamed) {
    const auto is_named = [&](double height) {
        scene(fmt::format(
            "[sub_resource type='ParticleProcessMaterial' id='m']\ninitial_velocity_min = 6\ncollision_mode = 1\n"
            "[node name='Top' type='Node3D']\n[node name='Floor' type='GPUParticlesCollisionBox3D' parent='.']\n"
            "[node name='P' type='GPUParticles3D' parent='.']\nposition = Vector3(0, {}, 0)\n"
            "collision_base_size = 0.1\nprocess_material = SubResource('m')",
            height));
        return notes.find("born touching") != std::string::npos;
    };
    EXPECT_FALSE(is_named(1.2));
    EXPECT_TRUE(is_named(1.1));
}

TEST_F(GodotScenes, AFurtherDrawPassRidesOnTheSameParticles) {
    Playing playing(
        scene("[sub_resource type='QuadMesh' id='q']\n[sub_resource type='BoxMesh' id='b']\n[sub_resource "
              "type='ParticleProcessMaterial' id='m']\ninitial_velocity_max = 5\n"
              "[node name='P' type='GPUParticles3D']\nprocess_material = SubResource('m')\ndraw_passes = "
              "2\ndraw_pass_1 = SubResource('q')\ndraw_pass_2 = SubResource('b')"));
    EXPECT_EQ(playing.first(0.5, 0).position, playing.first(0.5, 1).position);
}

TEST_F(GodotScenes, WhatIsLostIsNamed) {
    scene(
        "[sub_resource type='ShaderMaterial' id='s']\n[sub_resource type='ParticleProcessMaterial' "
        "id='m']\nof_the_future = 1\n[ext_resource type='Texture2D' path='res://gone.png' id='1']\n"
        "[node name='P' type='GPUParticles2D']\nmaterial = SubResource('s')\nprocess_material = "
        "SubResource('m')\ntexture = ExtResource('1')");
    EXPECT_THAT(notes, testing::AllOf(HasSubstr("P: material: warning: its custom shader is lost"),
                                      HasSubstr("of_the_future"), HasSubstr("gone.png")));
    scene(
        "[sub_resource type='Curve' id='c']\n_data = [Vector2(0, 1), 0, 0, 0, 0, Vector2(1, 0), 0, 0, 0, 0]\n"
        "[sub_resource type='QuadMesh' id='q']\n[node name='P' type='CPUParticles3D']\nmesh = SubResource('q')\n"
        "particle_flag_rotate_y = true\nangle_min = 90\nangle_curve = SubResource('c')");
    EXPECT_THAT(notes, HasSubstr("follow no curve"));
}

TEST_F(GodotScenes, AFileThatIsNoImageOrMeshIsNeverNamed) {
    for (const char* name : {"secret.png", "secret.obj", "secret.json"}) {
        folder.write(name, "{}");
        const std::string outside = fmt::format("[ext_resource type='Resource' path='res://../{}' id='1']\n", name);
        EXPECT_THAT(
            write_preset(scene(outside + "[node name='P' type='CPUParticles2D']\ntexture = ExtResource('1')\n[node "
                                         "name='Q' type='CPUParticles3D' parent='.']\nmesh = ExtResource('1')")),
            testing::Not(HasSubstr("secret")));
        EXPECT_THAT(notes, HasSubstr(name));
    }
}

TEST_F(GodotScenes, FaultsAreNamedWithTheirPlace) {
    const auto fault = [&](const std::string& text) {
        return refusal("game/a.tscn", json("[gd_scene format=3]\n" + text));
    };
    EXPECT_THAT(fault("[node name='P' type='Node']\nposition = Vector2(1,"),
                HasSubstr("f:3:22: the file is truncated"));
    EXPECT_THAT(fault("<<<<<<< HEAD\n"), HasSubstr("f:2:1: a merge conflict"));
    EXPECT_THAT(fault("a = " + std::string(100, '[')), HasSubstr("64 deep"));
    EXPECT_THAT(fault("[node name='P' type='Node']"), HasSubstr("no particle nodes"));
    EXPECT_THAT(
        fault(
            "[ext_resource type='PackedScene' path='res://a.tscn' id='1']\n[node name='P' instance=ExtResource('1')]"),
        HasSubstr("instance themselves"));
    EXPECT_THAT(refusal("a.scn", "RSRC"), HasSubstr("save it in Godot as .tscn"));
    EXPECT_THAT(refusal("a.efkefc", "EFKE...."), HasSubstr("Effekseer project, which Mote does not read"));
    EXPECT_THAT(refusal("a.tscn", "version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
}

}  // namespace
}  // namespace mote
