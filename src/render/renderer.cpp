#include "render/renderer.h"

#include <bit>

namespace mote {
namespace {

void set_uniform(GLint place, const mote_uniform& uniform) {
    switch (uniform.components) {
        case 1: return glUniform1fv(place, 1, uniform.value);
        case 2: return glUniform2fv(place, 1, uniform.value);
        case 3: return glUniform3fv(place, 1, uniform.value);
        default: return glUniform4fv(place, 1, uniform.value);
    }
}

void set_screen(const LinkedProgram& program, const Screen& screen) {
    const glm::vec4 viewport(screen.viewport);
    glUniformMatrix4fv(program.view, 1, GL_FALSE, screen.camera.view);
    glUniformMatrix4fv(program.projection, 1, GL_FALSE, screen.camera.projection);
    glUniform4fv(program.viewport, 1, &viewport.x);
    glUniform4fv(program.depth_convention, 1, &screen.depth_convention.x);
}

void set_state(const mote_draw_description& description, const Screen& screen) {
    const bool has_depth = (screen.target.flags & MOTE_TARGET_SCENE_DEPTH) != 0;
    set_enabled(GL_DEPTH_TEST, has_depth && (description.flags & MOTE_DRAW_TESTS_DEPTH) != 0);
    set_enabled(GL_POLYGON_OFFSET_FILL, (description.flags & MOTE_DRAW_DECAL) != 0);
    const auto factor = [&](int i) { return static_cast<GLenum>(description.blend[i]); };
    glBlendFuncSeparate(factor(0), factor(1), factor(2), factor(3));
}

}  // namespace

std::string GlRenderer::bind(const mote_draw_description& description) {
    const auto about_it = [&](const std::string& cause) { return description.emitter + (": " + cause); };
    bound_ = &programs_.find(description);
    if (!bound_->refusal.empty()) return about_it("the graphics driver refused its shaders: " + bound_->refusal);
    glUseProgram(bound_->program);
    for (std::size_t i = 0; i < description.uniform_count; ++i)
        set_uniform(bound_->uniforms[i], description.uniforms[i]);
    bool has_all = resources_.bind_indices(description.indices);
    for (GLenum i = 0; i < description.sampler_count; ++i) {
        glActiveTexture(GL_TEXTURE0 + unit::first_sampler + i);
        has_all &= resources_.bind_texture(description.samplers[i].resource);
    }
    return has_all ? "" : about_it("the graphics driver has no room for its textures or its mesh");
}

void GlRenderer::upload_data(const mote_draw& draw) {
    DataTexture& data = data_[uploads_++ % data_.size()];
    glActiveTexture(GL_TEXTURE0 + unit::data);
    glBindTexture(GL_TEXTURE_2D, data.texture);
    if (data.rows < draw.data_rows) {
        data.rows = static_cast<int>(std::bit_ceil(static_cast<unsigned>(draw.data_rows)));
        define_texture(data.texture, {MOTE_DATA_WIDTH, data.rows}, GL_RGBA32UI, GL_NEAREST);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, MOTE_DATA_WIDTH, draw.data_rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                    draw.data);
}

std::string GlRenderer::draw(std::span<const mote_draw> draws, const Screen& screen) {
    resources_.forget_dead();
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_CULL_FACE);
    glDepthFunc(screen.nearer_is_greater ? GL_GEQUAL : GL_LEQUAL);
    glPolygonOffset(screen.nearer_is_greater ? 1 : -1, screen.nearer_is_greater ? 4 : -4);

    std::string problem;
    const void* uploaded = nullptr;
    bool depth_copied = false;
    bool color_copied = false;
    bool all_copied = true;
    for (const mote_draw& draw : draws) {
        const mote_draw_description& description = *draw.description;
        if (std::string failed = bind(description); !failed.empty()) {
            problem = std::move(failed);
            continue;
        }
        if (std::exchange(uploaded, draw.data) != draw.data) upload_data(draw);
        if ((description.flags & MOTE_DRAW_READS_DEPTH) != 0 && !std::exchange(depth_copied, true)) {
            glActiveTexture(GL_TEXTURE0 + unit::scene_depth);
            all_copied &= scene_depth_.copy_depth(screen.viewport);
        }
        if ((description.flags & MOTE_DRAW_READS_COLOR) != 0 ||
            ((description.flags & MOTE_DRAW_READS_BACKDROP) != 0 && !color_copied)) {
            color_copied = true;
            glActiveTexture(GL_TEXTURE0 + unit::scene_color);
            all_copied &= scene_color_.copy_color(screen.viewport);
        }
        set_state(description, screen);
        const bool writes_depth = screen.takes_depth && (description.flags & MOTE_DRAW_OPAQUE) != 0;
        glDepthMask(writes_depth ? GL_TRUE : GL_FALSE);
        depth_copied &= !writes_depth;
        set_screen(*bound_, screen);
        glUniform4iv(bound_->range, 1, draw.range);
        glDrawElementsInstanced(GL_TRIANGLES, draw.index_count, GL_UNSIGNED_INT, nullptr, draw.repeat_count);
    }
    glDepthMask(GL_FALSE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glActiveTexture(GL_TEXTURE0);
    return all_copied ? problem : "the graphics driver could not copy the framebuffer";
}

}  // namespace mote
