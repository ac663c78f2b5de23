#include "convert/export.h"
#include <algorithm>

#include "convert/exporters/exporters.h"

namespace mote {

Result<OutputFiles> export_effect(const Plan& plan, const Path& folder, std::string_view name,
                                  const ExportStyle& style) {
    const std::string stem = safe_name(name);
    if (style.target == ExportTarget::Bundle) return export_bundle(*plan.effect, folder, stem);
    if (std::ranges::none_of(plan.effect->emitters, is_exported))
        return failure("no emitter makes sprites by a rate or a burst, so there is nothing to export; bake it instead");
    return style.target == ExportTarget::Cocos ? export_cocos(plan, stem) : export_godot(plan, stem, style);
}

Diagnostics find_losses(const Effect& effect, const ExportStyle& style) {
    if (style.target == ExportTarget::Bundle) return {};
    Losses losses(style.target == ExportTarget::Cocos ? "the cocos export" : "the Godot export");
    Effect rows = effect;
    const bool blends_linearly = style.target != ExportTarget::Cocos && !style.flat;
    losses.when(effect.color_space == ColorSpace::Linear && !blends_linearly, "color_space", "blends in sRGB");
    losses.all_but(record(rows), {"name", "tags", "seed", "duration", "loop", "step_rate", "integrator", "color_space",
                                  "pixels_per_meter", "world/gravity", "emitters"});
    for (std::size_t i = 0; i < rows.emitters.size(); ++i) {
        if (!rows.emitters[i].enabled) continue;
        losses.pointer = emitter_pointer(i);
        losses.when(!is_exported(rows.emitters[i]), "emission",
                    "gets nothing of an emitter that makes no sprites by a rate or a burst");
        style.target == ExportTarget::Cocos ? find_cocos_losses(rows, rows.emitters[i], losses)
                                            : find_godot_losses(rows, rows.emitters[i], style.flat, losses);
    }
    return losses.found;
}

}  // namespace mote
