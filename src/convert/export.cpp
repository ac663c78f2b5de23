#include "convert/export.h"
#include <algorithm>

#include "asset/preset_file.h"
#include "convert/exporters/exporters.h"
#include "convert/exporters/shipped_files.h"
#include "effect/text.h"

namespace mote {

namespace {

Exported export_pack(const Effect& effect, const ExportRequest& request, const OutputRules& rules) {
    const std::string name = safe_name(request.name) + ".motepack";
    const Mark mark("pack", name);
    Result<std::string> bytes = make_pack(effect, request, mark);
    if (!bytes) return tl::unexpected(Refusal{bytes.error()});
    const std::array outputs{Output{request.to / path_from(name), Output::Claim::Own, mark, *std::move(bytes)}};
    return rules.write(outputs).map([&] { return std::vector{outputs[0].path}; });
}

}  // namespace

std::optional<Path> godot_project_of(const Path& folder) {
    for (Path above = real_path(folder); above.has_relative_path(); above = above.parent_path()) {
        if (std::error_code unreadable; std::filesystem::exists(above / "project.godot", unreadable)) return above;
    }
    return std::nullopt;
}

Exported export_effect(const Plan& plan, const ExportRequest& request, const OutputRules& rules) {
    const ExportTarget target = request.style.target;
    const std::string stem = safe_name(request.name);
    if (target == ExportTarget::GodotProject && !godot_project_of(request.to))
        return tl::unexpected(
            Refusal{text_of(request.to) + ": it is not in a Godot project, as no folder above it has a project.godot"});
    if (target == ExportTarget::Bundle || target == ExportTarget::GodotProject)
        return export_bundle(*plan.source, request, rules);
    if (target == ExportTarget::Pack) return export_pack(*plan.source, request, rules);
    if (target == ExportTarget::Shaders) return export_shaders(plan, request, rules);
    if (std::ranges::none_of(plan.effect->emitters, is_exported))
        return tl::unexpected(Refusal{
            stem + ": no emitter makes sprites by a rate or a burst, so there is nothing to export; bake it instead"});
    ExportFiles files(request.to, (target == ExportTarget::Cocos ? "cocos " : "godot ") + stem);
    target == ExportTarget::Cocos ? export_cocos(plan, stem, files) : export_godot(plan, stem, request.style, files);
    std::vector<Path> paths(files.outputs.size());
    std::ranges::transform(files.outputs, paths.begin(), &Output::path);
    return rules.write(files.outputs).map([&] { return paths; });
}

Diagnostics find_losses(const Effect& effect, const ExportStyle& style) {
    if (style.target == ExportTarget::Shaders) return {};
    if (is_exact(style.target))
        return find_unshipped_files(effect, style.target == ExportTarget::Pack ? "pack" : "bundle");
    Losses losses(style.target == ExportTarget::Cocos ? "the cocos export" : "the Godot export");
    Effect rows = effect;
    const bool blends_linearly = style.target != ExportTarget::Cocos && !style.flat;
    losses.when(effect.color_space == ColorSpace::Linear && !blends_linearly, "color_space", "blends in sRGB");
    losses.all_but(record(rows), {"name", "tags", "seed", "duration", "loop", "step_rate", "integrator", "color_space",
                                  "pixels_per_meter", "world/gravity", "emitters", "variants"});
    for (std::size_t i = 0; i < rows.emitters.size(); ++i) {
        if (!rows.emitters[i].enabled) continue;
        losses.pointer = emitter_pointer(i);
        losses.when(!is_exported(rows.emitters[i]), "emission",
                    "gets nothing of an emitter that makes no sprites by a rate or a burst");
        style.target == ExportTarget::Cocos ? find_cocos_losses(rows, rows.emitters[i], losses)
                                            : find_godot_losses(rows, rows.emitters[i], style, losses);
    }
    return losses.found;
}

}  // namespace mote
