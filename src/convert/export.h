#pragma once

#include "output/outputs.h"
#include "sim/plan.h"

namespace mote {

enum class ExportTarget { Bundle, Pack, GodotProject, Godot3, Godot4, Cocos, Shaders };
inline constexpr std::array<std::string_view, 7> export_target_names = {"bundle", "pack",  "godot-project", "godot3",
                                                                        "godot4", "cocos", "shaders"};

/// Whether Mote's own runtime plays it, so that nothing is lost.
inline bool is_exact(ExportTarget target) {
    return target == ExportTarget::Bundle || target == ExportTarget::Pack || target == ExportTarget::GodotProject ||
           target == ExportTarget::Shaders;
}

struct ExportStyle {
    ExportTarget target = ExportTarget::Bundle;
    bool flat = false;  ///< Godot's 2D nodes, not its 3D ones.
    bool operator==(const ExportStyle&) const = default;
};

struct ExportRequest {
    Path from;  ///< The folder that holds the preset.
    Path to;
    std::string name;  ///< That the files are named after.
    ExportStyle style;
    const AssetCache* loaded = nullptr;  ///< Needed if the effect came from a pack.
};

using Exported = tl::expected<std::vector<Path>, Refusal>;

/// Writes the target's files, or none if the rules refuse one. Returns them.
Exported export_effect(const Plan& plan, const ExportRequest& request, const OutputRules& rules);

/// The folder with a project.godot that `folder` is in, or is.
std::optional<Path> godot_project_of(const Path& folder);

/// A warning at each parameter that the target drops, or only comes near.
Diagnostics find_losses(const Effect& effect, const ExportStyle& style);

}  // namespace mote
