#include "render/renderer.h"

#include "render/coverage.h"
#include "render/depth_convention.h"

#include <algorithm>

namespace mote {
namespace {

/// Drivers draw one small instance slowly, so each holds this many quads. sprite.vert has the same number.
constexpr std::size_t quads_in_an_instance = 256;

namespace unit {
enum { sheet, frames, instances, extras, motion_sheet, motion_frames, mask, ramp, depth, color };
}

static_assert(unit::color < texture_units_used);

bool has_mipmaps(const Batch& batch) {
    const Texture& texture = batch.source().emitter->texture;
    return batch.strip || (texture.mipmaps && texture.filter == Filter::Linear);
}

bool distorts(const Batch& batch) {
    return !batch.strip && batch.source().emitter->material.distortion > 0;
}

bool shades(const Batch& batch, const Destination& destination) {
    return destination.transparent && !destination.overdraw && !distorts(batch) &&
           batch.source().emitter->render.blend == Blend::Multiply;
}

/// Whether it draws meshes whose near faces must come after their far ones.
bool orders_faces(const Batch& batch) {
    const Blend blend = batch.source().emitter->render.blend;
    return !batch.strip && batch.source().mesh_order && (blend == Blend::Alpha || blend == Blend::Premultiplied);
}

void set_blending(const Batch& batch, const Destination& destination) {
    if (shades(batch, destination)) return glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    const Blend blend = batch.source().emitter->render.blend;
    const bool special = !destination.overdraw && !distorts(batch);
    const bool keeps_alpha = distorts(batch) || blend == Blend::Multiply;
    glBlendFuncSeparate(special && blend == Blend::Multiply ? GL_DST_COLOR : GL_ONE,
                        special && blend == Blend::Screen ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA,
                        keeps_alpha ? GL_ZERO : GL_ONE, keeps_alpha ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

void set_enabled(GLenum capability, bool on) {
    on ? glEnable(capability) : glDisable(capability);
}

}  // namespace

Renderer::Renderer() {
    std::vector<std::uint16_t> indices;
    for (std::size_t quad = 0; quad < quads_in_an_instance; ++quad) {
        for (const std::size_t corner : {0U, 1U, 2U, 2U, 1U, 3U})
            indices.push_back(static_cast<std::uint16_t>(4 * quad + corner));
    }
    for (std::size_t octagon = 0; octagon < quads_in_an_instance; ++octagon) {
        for (const std::size_t corner : {0U, 2U, 4U, 0U, 4U, 6U, 0U, 1U, 2U, 2U, 3U, 4U, 4U, 5U, 6U, 6U, 7U, 0U})
            indices.push_back(static_cast<std::uint16_t>(8 * octagon + corner));
    }
    glBindVertexArray(quad_array_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, quad_indices_);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(std::uint16_t)),
                 indices.data(), GL_STATIC_DRAW);

    glBindVertexArray(strip_array_);
    glBindBuffer(GL_ARRAY_BUFFER, strip_vertices_);
    vertex_attribute(0, 4, GL_FLOAT, sizeof(StripVertex), offsetof(StripVertex, position));
    vertex_attribute(1, 4, GL_FLOAT, sizeof(StripVertex), offsetof(StripVertex, along));
    vertex_attribute(2, 2, GL_FLOAT, sizeof(StripVertex), offsetof(StripVertex, uv));
    vertex_attribute(3, 4, GL_UNSIGNED_SHORT, sizeof(StripVertex), offsetof(StripVertex, color));
}

bool Renderer::draw(std::span<const Batch> batches, const View& view, Destination destination) {
    assets.forget_unused();
    destination.has_depth = destination.has_depth && has_depth_buffer();
    const DepthConvention depth(view);
    glm::ivec4 viewport;
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glDepthFunc(depth.reversed ? GL_GEQUAL : GL_LEQUAL);
    glPolygonOffset(depth.reversed ? 1 : -1, depth.reversed ? 4 : -4);
    // A flat view shows everything, however far in front or behind.
    set_enabled(GL_DEPTH_CLAMP, !view.is_perspective());

    bool depth_copied = false;
    bool all_copied = true;
    for (const Batch& batch : batches) {
        if (!may_be_seen(batch, view)) continue;
        const Emitter& emitter = *batch.source().emitter;
        const bool reads_depth = destination.has_depth && (emitter.material.soft > 0 || emitter.material.occlusion > 0);
        if (reads_depth && !std::exchange(depth_copied, true)) {
            glActiveTexture(GL_TEXTURE0 + unit::depth);
            all_copied &= scene_depth_.copy_depth(viewport);
        }
        if (distorts(batch)) {
            glActiveTexture(GL_TEXTURE0 + unit::color);
            all_copied &= scene_color_.copy_color(viewport);
        }
        set_enabled(GL_DEPTH_TEST, destination.has_depth && (batch.strip || emitter.material.occlusion == 0));
        set_enabled(GL_POLYGON_OFFSET_FILL,
                    emitter.render.facing == Facing::Surface || emitter.render.facing == Facing::Fixed);
        set_blending(batch, destination);

        const bool outlined = outlines && wants_outlines(batch, view, viewport.w);
        const Shader& shader = use_shader(batch, destination, outlined);
        shader.set("view", view.view);
        shader.set("projection", view.projection);
        shader.set("viewport", glm::vec4(viewport));
        shader.set("depth_convention", glm::vec4(depth.to_clip, depth.farthest, depth.y_up));
        bind_material(shader, batch);
        batch.strip ? draw_strip(batch) : draw_particles(shader, batch, outlined);
    }
    instances_.fence();
    extras_.fence();
    for (const GLenum capability : std::array<GLenum, 3>{GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL})
        glDisable(capability);
    glActiveTexture(GL_TEXTURE0);
    return all_copied;
}

const Shader& Renderer::use_shader(const Batch& batch, const Destination& destination, bool outlined) {
    const EmitterPlan& plan = batch.source();
    const Emitter& emitter = *plan.emitter;
    const Material& material = emitter.material;
    const Feature linear{"LINEAR", destination.linear};
    const Feature overdraw{"OVERDRAW", destination.overdraw};
    const Feature soft{"SOFT", destination.has_depth && material.soft > 0};
    const Feature ramp{"RAMP", material.ramp.has_value()};
    const Feature shade{"SHADE", shades(batch, destination)};
    if (batch.strip) {
        return shaders.use(
            "strip.vert", "particle.frag",
            {{"STRIP", true}, {"MIPMAPS", true}, linear, overdraw, soft, ramp, shade, {"REPEAT", batch.repeats()}});
    }
    const Facing facing = emitter.render.facing;
    return shaders.use("sprite.vert", "particle.frag",
                       {linear,
                        overdraw,
                        soft,
                        ramp,
                        {"MIPMAPS", has_mipmaps(batch)},
                        shade,
                        {"OUTLINE", outlined},
                        {"ORDERED_FACES", orders_faces(batch)},
                        {"EXTRAS", plan.has_extras},
                        {"MESH", emitter.render.draw == Draw::Mesh},
                        {"FACING_VELOCITY", facing == Facing::Velocity},
                        {"FACING_AXIS", facing == Facing::Axis},
                        {"FACING_FIXED", facing == Facing::Fixed},
                        {"FACING_SURFACE", facing == Facing::Surface},
                        {"CROSS_FADE", emitter.animation.blend},
                        {"MOTION_VECTORS", plan.assets.motion_vectors != nullptr},
                        {"SCROLL", material.scroll != glm::dvec2(0)},
                        {"MASK", plan.assets.mask != nullptr},
                        {"EROSION", material.erosion.highest().x > 0},
                        {"DISTORTION", distorts(batch)},
                        {"FLARE", destination.has_depth && material.occlusion > 0}});
}

void Renderer::bind_material(const Shader& shader, const Batch& batch) {
    const EmitterPlan& plan = batch.source();
    const Emitter& emitter = *plan.emitter;
    const Material& material = emitter.material;
    // A first use uploads through the active unit, so each asset is fetched with its own unit active.
    const auto bind_sheet = [&](const char* name, int to_unit, const std::shared_ptr<const Flipbook>& flipbook,
                                Filter filter) -> const Sheet& {
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(to_unit));
        const Sheet& sheet = assets.sheet(flipbook, has_mipmaps(batch), filter);
        shader.bind(name, to_unit, sheet.texture);
        return sheet;
    };
    const Sheet& sheet = batch.strip ? bind_sheet("sheet", unit::sheet, plan.assets.trail, Filter::Linear)
                                     : bind_sheet("sheet", unit::sheet, plan.assets.sprites, emitter.texture.filter);
    shader.bind("frames", unit::frames, sheet.frames.texture, GL_TEXTURE_BUFFER);
    if (plan.assets.motion_vectors) {
        shader.bind(
            "motion_frames", unit::motion_frames,
            bind_sheet("motion_sheet", unit::motion_sheet, plan.assets.motion_vectors, Filter::Linear).frames.texture,
            GL_TEXTURE_BUFFER);
    }
    if (plan.assets.mask)
        shader.set("mask_frame", bind_sheet("mask_sheet", unit::mask, plan.assets.mask, Filter::Linear).first_frame);
    if (material.ramp) {
        glActiveTexture(GL_TEXTURE0 + unit::ramp);
        shader.bind("ramp", unit::ramp, assets.gradient(material.ramp->gradient));
    }
    shader.set("scene_depth", int{unit::depth});
    shader.set("scene_color", int{unit::color});

    const bool adds = adds_light(emitter.render.blend);
    shader.set("weights", glm::vec4(glm::dvec3(material.intensity), adds ? 0 : 1));
    shader.set("scroll", glm::vec2(material.scroll));
    shader.set("motion_scale", emitter.animation.motion_scale);
    shader.set("erosion_softness", material.erosion_softness);
    shader.set("soft_depth", material.soft);
    shader.set("distortion", material.distortion);
    shader.set("flare_radius", material.occlusion);
}

void Renderer::draw_particles(const Shader& shader, const Batch& batch, bool outlined) {
    const EmitterPlan& plan = batch.source();
    const Emitter& emitter = *plan.emitter;
    const bool meshes = emitter.render.draw == Draw::Mesh;
    if (meshes && !plan.assets.mesh) return;
    shader.set("effect_turn", batch.turn);
    shader.set("axis", glm::vec3(glm::normalize(emitter.render.axis)));
    shader.set("pivot", glm::vec2(emitter.render.pivot));
    shader.set("sink", emitter.collision ? emitter.collision->radius : 0);
    const std::size_t most_in_a_draw = instances_.largest_write() / sizeof(SpriteInstance);
    for (std::size_t first = 0; first < batch.instances.size(); first += most_in_a_draw) {
        const std::size_t count = std::min(batch.instances.size() - first, most_in_a_draw);
        shader.set("count", static_cast<int>(count));
        shader.bind("instances", unit::instances, 0, GL_TEXTURE_BUFFER);
        shader.set("first_instance", instances_.write(&batch.instances[first], count * sizeof(SpriteInstance)));
        if (plan.has_extras) {
            shader.bind("extras", unit::extras, 0, GL_TEXTURE_BUFFER);
            shader.set("first_extra", extras_.write(&batch.extras[first], count * sizeof(SpriteExtra)));
        }
        if (meshes) {
            const GpuMesh& mesh = assets.mesh(plan.assets.mesh, orders_faces(batch) ? plan.mesh_order.get() : nullptr);
            glBindVertexArray(mesh.array);
            glDrawArraysInstanced(GL_TRIANGLES, 0, mesh.count, static_cast<GLsizei>(count));
        } else {
            glBindVertexArray(quad_array_);
            glDrawElementsInstanced(
                GL_TRIANGLES, static_cast<GLsizei>((outlined ? 18 : 6) * std::min(count, quads_in_an_instance)),
                GL_UNSIGNED_SHORT, buffer_offset(outlined ? 6 * quads_in_an_instance * sizeof(std::uint16_t) : 0),
                static_cast<GLsizei>((count + quads_in_an_instance - 1) / quads_in_an_instance));
        }
    }
}

void Renderer::draw_strip(const Batch& batch) {
    glBindVertexArray(strip_array_);
    glBindBuffer(GL_ARRAY_BUFFER, strip_vertices_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(batch.vertices.size() * sizeof(StripVertex)),
                 batch.vertices.data(), GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, static_cast<GLsizei>(batch.vertices.size()));
}

}  // namespace mote
