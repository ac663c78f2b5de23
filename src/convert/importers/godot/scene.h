#pragma once

// A scene's nodes, with those of the scenes that it instances, in Mote's metres and axes.
#include "artwork/godot_project.h"
#include "convert/importers/engines/common.h"

namespace mote {

struct GodotNode {
    std::string path;  ///< From the root, which is ".".
    std::string name;
    int parent = -1;
    GodotObject object{};

    // With what it inherits.
    glm::dmat4 transform{1};
    glm::dvec4 modulate{1};
    int z_index = 0;
    bool visible = true;
    int texture_filter = 0;
    GodotObject canvas_material{};

    [[nodiscard]] const std::string& place() const { return parent < 0 ? name : path; }
    [[nodiscard]] bool is_particles() const;
    [[nodiscard]] bool is_2d() const { return object.type.ends_with("2D"); }
};

/// Parents come before their children.
std::vector<GodotNode> read_godot_nodes(const GodotFile& file, Import& import);

/// Where a NodePath leads from the node at `from`.
std::string node_path_from(const std::string& from, std::string_view path);

/// A Curve or a Gradient, or the texture that wraps one.
std::optional<Curve> godot_curve(const GodotObject& resource, double missing = 0);

}  // namespace mote
