#include "sim/compile/draws.h"

#include <fmt/core.h>

#include <algorithm>

namespace mote {
namespace {

std::shared_ptr<const std::vector<OrderedTriangle>> order_for(const std::shared_ptr<const Mesh>& mesh,
                                                              const Plan* previous) {
    for (std::size_t i = 0; previous != nullptr && i < previous->emitters.size(); ++i) {
        const auto& draw = previous->emitters[i].particle_draw;
        if (!draw || !draw->mesh) continue;
        const auto& known = std::get<MeshRecipe>(draw->mesh->recipe);
        if (const auto found = std::ranges::find(known.meshes, mesh); found != known.meshes.end())
            return known.orders[static_cast<std::size_t>(found - known.meshes.begin())];
    }
    return std::make_shared<const std::vector<OrderedTriangle>>(blending_order(*mesh));
}

std::shared_ptr<const Resource> mesh_table_for(const EmitterPlan& plan, const Plan* previous) {
    if (plan.assets.meshes.empty()) return nullptr;
    MeshRecipe recipe{plan.assets.meshes, {}, plan.emitter->render.normals == Normals::Flat};
    for (const auto& mesh : recipe.meshes) recipe.orders.push_back(order_for(mesh, previous));
    return resource_for(std::move(recipe));
}

}  // namespace

void compile_draws(const Effect& effect, const PlanOptions& options, EmitterPlan& plan, const std::string& pointer,
                   const Plan* previous, Diagnostics& diagnostics) {
    const Emitter& emitter = *plan.emitter;
    DrawRequest request{.effect = effect,
                        .emitter = emitter,
                        .assets = plan.assets,
                        .mesh = mesh_table_for(plan, previous),
                        .normals = options.normals,
                        .instance_grade = options.graded};
    for (const Attribute& attribute : plan.layout.attributes()) {
        if (attribute.custom) request.attributes[attribute.name] = attribute.width;
    }
    if (emitter.render.draw != Draw::None) plan.particle_draw = compile_draw(request);
    request.strip = true;
    if (emitter.trail) plan.trail_draw = compile_draw(request);

    std::map<std::size_t, std::string> causes;
    for (const auto& draw : {plan.particle_draw, plan.trail_draw}) {
        if (!draw) continue;
        for (const LayerError& error : draw->errors) causes.try_emplace(error.layer, error.cause);
    }
    for (const auto& [layer, cause] : causes) {
        const bool is_code = std::holds_alternative<ExpressionLayer>(emitter.material.layers[layer]);
        diagnostics.error(fmt::format("{}/material/layers/{}{}", pointer, layer, is_code ? "/code" : ""), cause);
    }
}

}  // namespace mote
