#pragma once

#include "convert/output.h"
#include "sim/plan.h"

namespace mote {

enum class ExportTarget { Bundle, Godot3, Godot4, Cocos };
inline constexpr std::array<std::string_view, 4> export_target_names = {"bundle", "godot3", "godot4", "cocos"};

struct ExportStyle {
    ExportTarget target = ExportTarget::Bundle;
    bool flat = false;  ///< Godot's 2D nodes, not its 3D ones.
    bool operator==(const ExportStyle&) const = default;
};

/// The target's files, named after `name`. `folder` holds the preset.
Result<OutputFiles> export_effect(const Plan& plan, const Path& folder, std::string_view name,
                                  const ExportStyle& style);

/// A warning at each parameter that the target drops, or only comes near.
Diagnostics find_losses(const Effect& effect, const ExportStyle& style);

}  // namespace mote
