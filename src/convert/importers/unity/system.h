#pragma once

#include "convert/importers/engines/common.h"
#include "convert/importers/unity/prefab.h"

namespace mote {

/// One ParticleSystem on its way to an emitter.
struct UnitySystem {
    UnitySystem(const Tree& system, const Prefab& owner, UnityAssets& project, Import& into);

    void note(std::string_view part, std::string_view what) const {
        import.note(fmt::format("{}: {}", name, part), what);
    }
    /// Absent if it is off.
    [[nodiscard]] const Tree& module(std::string_view key) const;
    /// One of the main module's values. Where that follows the system's time, each particle picks from all of it.
    [[nodiscard]] Curve start_value(std::string_view key, double otherwise = 0) const;
    /// A module's x, y and z, in the effect's axes and in metres.
    [[nodiscard]] Curve vector_in(const Tree& module) const;

    const Tree& fields;
    const Prefab& prefab;
    UnityAssets& assets;
    Import& import;
    const Tree& initial;
    const Tree& transform;
    const Tree& renderer;
    std::string name;
    Stance stance;
    glm::dvec3 shape_scale{1};
    glm::dvec3 scale{1};  ///< Of sizes and speeds, as the scaling mode has it.
    double metres = 1;    ///< One factor for those three.
    double pace;          ///< The simulation speed.
};

/// A MinMaxCurve of any version, or a plain number.
Curve unity_curve(const Tree& value, double otherwise = 0);
/// A MinMaxGradient, in sRGB.
Curve unity_gradient(const Tree& value);

void read_unity_shape(const UnitySystem& from, Emitter& emitter);
void read_unity_motion(const UnitySystem& from, Emitter& emitter);
void read_unity_look(const UnitySystem& from, Emitter& emitter);
void read_unity_sheet(const UnitySystem& from, Emitter& emitter);

struct UnityMaterial {
    std::string texture{};
    Path image{};
    Blend blend = Blend::Alpha;
    glm::dvec4 tint{1};  ///< In the effect's colour space, like the next.
    glm::dvec3 emission{0};
    bool takes_color = true;  ///< The particles' own.
    bool takes_alpha = true;
    bool is_lit = false;
    bool alpha_from_brightness = false;
    double soft = 0;
    glm::dvec2 tiling{1};
    glm::dvec2 offset{0};
};

UnityMaterial read_unity_material(const UnitySystem& from, const Tree& reference);

}  // namespace mote
