#include "draw/draw_plan.h"

#include <algorithm>

#include "draw/material.h"
#include "draw/plain.h"

namespace mote {
namespace {

void plan_indices(const DrawRequest& request, DrawPlan& plan) {
    using Item = IndexRecipe::Item;
    if (plan.geometry == Geometry::Strip) {
        plan.indices = resource_for(IndexRecipe{Item::StripTriangle, 1, 1024});
    } else if (plan.geometry == Geometry::Sprites) {
        plan.indices = resource_for(IndexRecipe{Item::Quad, 4});
        if (plan.facing == Facing::Camera && keeps_within_its_frame(request))
            plan.outline_indices = resource_for(IndexRecipe{Item::Octagon, 8});
    } else if (const auto& mesh = request.assets.mesh) {
        const auto corners = static_cast<std::uint32_t>(mesh->vertices.size() * (plan.orders_faces ? 2 : 1));
        plan.indices = resource_for(IndexRecipe{Item::Mesh, corners, std::clamp(1024 / corners, 1U, 256U)});
        plan.mesh = resource_for(MeshRecipe{mesh, request.mesh_order});
    }
}

}  // namespace

bool needs_extras(const Emitter& emitter) {
    const Facing facing = emitter.render.facing;
    const Material& material = emitter.material;
    return (facing != Facing::Camera && facing != Facing::Axis) || emitter.render.glow.highest().x != 0 ||
           material.erosion.highest().x != 0 || emitter.animation.blend || material.scroll != glm::dvec2(0) ||
           material.distortion > 0;
}

std::shared_ptr<const DrawPlan> compile_draw(const DrawRequest& request) {
    const Emitter& emitter = request.emitter;
    const Render& render = emitter.render;
    const bool strip = request.strip;
    const bool meshes = !strip && render.draw == Draw::Mesh;
    const auto plan = std::make_shared<DrawPlan>(
        DrawPlan{.emitter = emitter.name,
                 .geometry = strip    ? Geometry::Strip
                             : meshes ? Geometry::Meshes
                                      : Geometry::Sprites,
                 .blend = render.blend,
                 .facing = render.facing,
                 .has_extras = !strip && needs_extras(emitter),
                 .distorts = !strip && emitter.material.distortion > 0,
                 .is_flare = !strip && emitter.material.occlusion > 0,
                 .orders_faces = meshes && (render.blend == Blend::Alpha || render.blend == Blend::Premultiplied),
                 .flipbook = strip ? request.assets.trail : request.assets.sprites,
                 .ramp = emitter.material.ramp,
                 .nearest = !strip && emitter.texture.filter == Filter::Nearest,
                 .repeats = strip && emitter.trail && (emitter.trail->tile > 0 || emitter.trail->scroll != 0),
                 .axis = glm::normalize(render.axis),
                 .pivot = render.pivot,
                 .intensity = static_cast<float>(emitter.material.intensity)});
    plan_indices(request, *plan);
    if (!plan->indices) return plan;

    DrawRecorder draw(request, *plan);
    const Surface surface = place_vertex(draw);
    draw.output(draw_output::position, nums_of(surface.position));
    draw.output(draw_output::color, nums_of(shade_pixel(draw, surface)));
    draw.output(draw_output::plain_color, nums_of(shade_plain_vertex(draw, surface)));
    draw.output(draw_output::plain_shown, {surface.shown});
    plan->graph = std::move(draw.graph).finish();
    plan->plain = assemble_plain(*plan);
    return plan;
}

}  // namespace mote
