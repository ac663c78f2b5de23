#pragma once

#include "convert/importers/godot/scene.h"

namespace mote {

/// One particle node, of any of Godot's eight kinds, on its way to an emitter.
struct GodotParticles {
    GodotParticles(const GodotNode& from, GodotProject& owner, Import& into);

    void note(std::string_view key, std::string_view what) const {
        import.note(fmt::format("{}: {}", node.place(), key), what);
    }
    /// Notes one that cannot be read.
    [[nodiscard]] GodotObject resource(const GodotObject& owner, std::string_view key) const;
    [[nodiscard]] std::optional<Curve> curve(std::string_view key) const;
    /// Notes each key that nothing has asked for, unless it starts with one of `harmless`.
    void note_unread(const GodotObject& object, std::span<const std::string_view> harmless) const;

    /// A random number without its curve: `NAME_min` to `NAME_max`, or in Godot 3 `NAME` times a share of itself that
    /// `NAME_random` may take as low as `least_share`.
    [[nodiscard]] Curve amount(const std::string& name, double otherwise = 0, double least_share = 0) const;
    /// With `NAME_curve`, which Godot 3 adds and Godot 4 multiplies.
    [[nodiscard]] Curve setting(const std::string& name, double least_share = 0) const;
    [[nodiscard]] bool flag(std::string_view name) const;
    /// A vector of the node's own space, along Mote's axes. In 2D those are half a turn about x away.
    [[nodiscard]] glm::dvec3 aligned(const glm::dvec3& v) const { return is_2d ? glm::dvec3(v.x, -v.y, -v.z) : v; }
    /// In metres, for each unit of the space in which particles move.
    [[nodiscard]] double metres() const { return unit * (is_local ? stance.mean_scale() : 1); }

    const GodotNode& node;
    GodotProject& project;
    Import& import;
    bool is_2d, is_cpu, is_old, is_local;
    GodotObject rules;  ///< The process material, or a CPU node itself.
    Stance stance;
    double unit;  ///< In metres.
    double pace;  ///< Its speed_scale.
    double lifetime;
    glm::dvec3 gravity{0};  ///< As saved.
    bool is_flat = false;
};

/// Its place, shape and first velocity. A sub-emitter is born where its parent is.
void read_godot_birth(const GodotParticles& from, bool is_sub_emitter, Emitter& emitter);
void read_godot_forces(const GodotParticles& from, Emitter& emitter);
/// `mesh` is one of a 3D node's draw passes.
void read_godot_look(const GodotParticles& from, const GodotObject& mesh, Emitter& emitter);

/// Names a file, or makes one of a texture that has none.
Import::NamedImage godot_texture(const GodotParticles& from, std::string_view key, const GodotObject& texture);

/// The triangles of an ArrayMesh, in either version's layout.
Mesh godot_array_mesh(const GodotObject& mesh);
const Tree& first_godot_surface(const GodotObject& mesh);

}  // namespace mote
