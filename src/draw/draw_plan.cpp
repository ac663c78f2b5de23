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
    } else if (request.mesh) {
        const auto corners = static_cast<std::uint32_t>(request.assets.most_triangles() * (plan.orders_faces ? 6 : 3));
        plan.indices = resource_for(IndexRecipe{Item::Mesh, corners, std::clamp(1024 / corners, 1U, 256U)});
        plan.mesh = request.mesh;
    }
}

DrawPlan describe_draw(const DrawRequest& request) {
    const Emitter& emitter = request.emitter;
    const Render& render = emitter.render;
    const bool strip = request.strip;
    const bool meshes = !strip && render.draw == Draw::Mesh;
    DrawPlan plan{.emitter = emitter.name,
                  .geometry = strip    ? Geometry::Strip
                              : meshes ? Geometry::Meshes
                                       : Geometry::Sprites,
                  .blend = render.blend,
                  .facing = render.facing,
                  .is_linear = request.effect.color_space == ColorSpace::Linear,
                  .has_extras = !strip && needs_extras(emitter),
                  .distorts = !strip && emitter.material.distortion > 0,
                  .is_flare = !strip && emitter.material.occlusion > 0,
                  .is_lit = emitter.material.lighting.has_value(),
                  .culls = meshes && render.cull_back,
                  .shows_normals = request.normals,
                  .takes_instance_grade = request.instance_grade,
                  .orders_faces = meshes && covers(render.blend) && !render.cull_back,
                  .flipbook = strip ? request.assets.trail : request.assets.sprites,
                  .ramp = emitter.material.ramp,
                  .texture_grade = {emitter.grade.hue, emitter.grade.saturation},
                  .nearest = !strip && emitter.texture.filter == Filter::Nearest,
                  .repeats = strip && emitter.trail && (emitter.trail->tile > 0 || emitter.trail->scroll != 0),
                  .axis = glm::normalize(render.axis),
                  .pivot = render.pivot,
                  .intensity = static_cast<float>(emitter.material.intensity)};
    plan_indices(request, plan);
    return plan;
}

void record_draw(DrawRecorder& draw) {
    const Surface surface = place_vertex(draw);
    draw.output(draw_output::position, nums_of(surface.position));
    draw.output(draw_output::plain_color, nums_of(shade_plain_vertex(draw, surface)));
    draw.output(draw_output::plain_shown, {surface.shown});
    draw.at_pixels = true;
    draw.output(draw_output::color, nums_of(shade_pixel(draw, surface)));
    draw.finish();
    draw.plan.plain = assemble_plain(draw.plan);
}

}  // namespace

bool needs_extras(const Emitter& emitter) {
    const Facing facing = emitter.render.facing;
    const Material& material = emitter.material;
    return has_direction(facing) || emitter.render.glow.highest().x != 0 || material.erosion.highest().x != 0 ||
           emitter.animation.blend || material.scroll != glm::dvec2(0) || material.distortion > 0;
}

std::shared_ptr<const DrawPlan> compile_draw(const DrawRequest& request) {
    for (std::vector<LayerError> errors;;) {
        const auto plan = std::make_shared<DrawPlan>(describe_draw(request));
        plan->errors = errors;
        if (!plan->indices) return plan;
        DrawRecorder draw(request, *plan);
        try {
            record_draw(draw);
            return plan;
        } catch (const BadLayer& error) {
            errors.push_back({draw.latest_layer(), error.what()});
        }
    }
}

}  // namespace mote
