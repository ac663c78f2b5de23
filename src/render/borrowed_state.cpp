#include "render/borrowed_state.h"

#include <bit>

namespace mote {
namespace {

GLuint current(GLenum name) {
    return static_cast<GLuint>(gl_limit(name));
}

}  // namespace

BorrowedState::BorrowedState()
    : program_(current(GL_CURRENT_PROGRAM)),
      vertex_array_(current(GL_VERTEX_ARRAY_BINDING)),
      array_buffer_(current(GL_ARRAY_BUFFER_BINDING)),
      texture_buffer_(current(GL_TEXTURE_BUFFER)),
      unpack_buffer_(current(GL_PIXEL_UNPACK_BUFFER_BINDING)),
      read_framebuffer_(current(GL_READ_FRAMEBUFFER_BINDING)),
      active_unit_(current(GL_ACTIVE_TEXTURE)),
      depth_function_(current(GL_DEPTH_FUNC)),
      depth_mask_(current(GL_DEPTH_WRITEMASK)) {
    for (std::size_t i = 0; i < switches.size(); ++i) {
        switched_[i] = glIsEnabled(switches[i]);
        glDisable(switches[i]);
    }
    for (std::size_t i = 0; i < unpacking.size(); ++i) {
        unpacked_[i] = gl_limit(unpacking[i]);
        glPixelStorei(unpacking[i], unpacking[i] == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
    for (GLuint index = 0; index < attachments_.size(); ++index) {
        Attachment& attachment = attachments_[index];
        attachment.blends = glIsEnabledi(GL_BLEND, index);
        glGetBooleani_v(GL_COLOR_WRITEMASK, index, attachment.mask.data());
        for (std::size_t i = 0; i < blending.size(); ++i) {
            GLAD_GL_ARB_draw_buffers_blend != 0 ? glGetIntegeri_v(blending[i], index, &attachment.blend[i])
                                                : glGetIntegerv(blending[i], &attachment.blend[i]);
        }
        // The shaders have one result, and would leave anything in the other attachments.
        if (index > 0) glColorMaski(index, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    }
    for (GLuint unit = 0; unit < units_.size(); ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        units_[unit] = {current(GL_TEXTURE_BINDING_2D), current(GL_TEXTURE_BINDING_BUFFER),
                        current(GL_SAMPLER_BINDING)};
        glBindSampler(unit, 0);
    }
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &offset_[0]);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &offset_[1]);
    glGetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
    if (polygon_mode_[0] != GL_FILL) glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, current(GL_DRAW_FRAMEBUFFER_BINDING));
}

BorrowedState::~BorrowedState() {
    for (std::size_t i = 0; i < switches.size(); ++i)
        switched_[i] == GL_TRUE ? glEnable(switches[i]) : glDisable(switches[i]);
    for (std::size_t i = 0; i < unpacking.size(); ++i) glPixelStorei(unpacking[i], unpacked_[i]);
    for (GLuint unit = 0; unit < units_.size(); ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, units_[unit].texture);
        glBindTexture(GL_TEXTURE_BUFFER, units_[unit].buffer_texture);
        glBindSampler(unit, units_[unit].sampler);
    }
    glActiveTexture(active_unit_);
    for (GLuint index = 0; index < attachments_.size(); ++index) {
        const auto& [blends, mask, numbers] = attachments_[index];
        const auto blend = std::bit_cast<std::array<GLenum, blending.size()>>(numbers);
        blends == GL_TRUE ? glEnablei(GL_BLEND, index) : glDisablei(GL_BLEND, index);
        glColorMaski(index, mask[0], mask[1], mask[2], mask[3]);
        if (GLAD_GL_ARB_draw_buffers_blend != 0) {
            glBlendFuncSeparateiARB(index, blend[0], blend[1], blend[2], blend[3]);
            glBlendEquationSeparateiARB(index, blend[4], blend[5]);
        } else {
            glBlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
            glBlendEquationSeparate(blend[4], blend[5]);
        }
    }
    glPolygonOffset(offset_[0], offset_[1]);
    if (polygon_mode_[0] != GL_FILL) glPolygonMode(GL_FRONT_AND_BACK, static_cast<GLenum>(polygon_mode_[0]));
    glDepthFunc(depth_function_);
    glDepthMask(static_cast<GLboolean>(depth_mask_));
    glUseProgram(program_);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, array_buffer_);
    glBindBuffer(GL_TEXTURE_BUFFER, texture_buffer_);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
}

}  // namespace mote
