#include <fmt/core.h>

#include <algorithm>

#include "convert/exporters/exporters.h"
#include "draw/variant.h"
#include "effect/text.h"

namespace mote {

Exported export_shaders(const Plan& plan, const ExportRequest& request, const OutputRules& rules) {
    const std::string stem = safe_name(request.name);
    const std::uint32_t options = option::scene_depth | option::scene_color |
                                  (plan.effect->color_space == ColorSpace::Linear ? option::linear : 0U);
    std::vector<Output> outputs;
    for (const auto& [language, folder] : {std::pair(Language::Glsl330, "glsl330"), {Language::Essl300, "essl300"}}) {
        ExportFiles files(request.to / folder, "shaders " + stem);
        for (const EmitterPlan* emitter : plan.all_emitters) {
            for (const auto& draw : {emitter->trail_draw, emitter->particle_draw}) {
                const std::optional<DrawVariant> variant = draw ? make_variant(*draw, language, options) : std::nullopt;
                if (!variant) continue;
                std::string name = fmt::format("{}_{}{}", stem, safe_name(draw->emitter),
                                               draw->geometry == Geometry::Strip ? "_trail" : "");
                std::ranges::replace(name, ' ', '_');
                files.add(name, ".vert", variant->vertex_shader);
                files.add(name, ".frag", variant->fragment_shader);
            }
        }
        std::ranges::move(files.outputs, std::back_inserter(outputs));
    }
    if (outputs.empty()) return tl::unexpected(Refusal{stem + ": no emitter draws anything, so there are no shaders"});
    std::vector<Path> paths(outputs.size());
    std::ranges::transform(outputs, paths.begin(), &Output::path);
    return rules.write(outputs).map([&] { return paths; });
}

}  // namespace mote
