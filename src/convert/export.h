#pragma once

#include "output/outputs.h"
#include "sim/plan.h"

namespace mote {

enum class ExportTarget { Bundle, Godot3, Godot4, Cocos };
inline constexpr std::array<std::string_view, 4> export_target_names = {"bundle", "godot3", "godot4", "cocos"};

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
};

/// Writes the target's files, or none if the rules refuse one. Returns them.
tl::expected<std::vector<Path>, Refusal> export_effect(const Plan& plan, const ExportRequest& request,
                                                       const OutputRules& rules);

/// A warning at each parameter that the target drops, or only comes near.
Diagnostics find_losses(const Effect& effect, const ExportStyle& style);

}  // namespace mote
