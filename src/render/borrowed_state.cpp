#include "render/borrowed_state.h"

#include <bit>

namespace mote {
namespace {

GLuint current(GLenum name) {
    return static_cast<GLuint>(gl_limit(name));
}

/// Whether each attachment has a colour mask and a switch for blending of its own.
bool has_masks_for_each() {
    return !is_gl_es() || GLAD_GL_ES_VERSION_3_2 != 0;
}

bool has_blending_for_each() {
    return (is_gl_es() ? GLAD_GL_ES_VERSION_3_2 : GLAD_GL_ARB_draw_buffers_blend) != 0;
}

}  // namespace

std::span<const GLenum> BorrowedState::switches_here() {
    return std::span(switches).first(is_gl_es() ? 4 : switches.size());
}

BorrowedState::BorrowedState()
    : program_(current(GL_CURRENT_PROGRAM)),
      vertex_array_(current(GL_VERTEX_ARRAY_BINDING)),
      unpack_buffer_(current(GL_PIXEL_UNPACK_BUFFER_BINDING)),
      read_framebuffer_(current(GL_READ_FRAMEBUFFER_BINDING)),
      active_unit_(current(GL_ACTIVE_TEXTURE)),
      depth_function_(current(GL_DEPTH_FUNC)),
      depth_mask_(current(GL_DEPTH_WRITEMASK)) {
    for (std::size_t i = 0; i < switches_here().size(); ++i) {
        switched_[i] = glIsEnabled(switches[i]);
        glDisable(switches[i]);
    }
    for (std::size_t i = 0; i < unpacking.size(); ++i) {
        unpacked_[i] = gl_limit(unpacking[i]);
        glPixelStorei(unpacking[i], unpacking[i] == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
    borrow_attachments();
    for (GLuint unit = 0; unit < units_.size(); ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        units_[unit] = {current(GL_TEXTURE_BINDING_2D), current(GL_SAMPLER_BINDING)};
        glBindSampler(unit, 0);
    }
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &offset_[0]);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &offset_[1]);
    if (!is_gl_es()) glGetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
    if (polygon_mode_[0] != GL_FILL) glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, current(GL_DRAW_FRAMEBUFFER_BINDING));
}

// The shaders have one result, and would leave anything in the other attachments.
void BorrowedState::borrow_attachments() {
    attachment_count_ = std::min<GLuint>(current(GL_MAX_DRAW_BUFFERS), most_attachments);
    for (GLuint index = 0; index < attachment_count_; ++index) {
        Attachment& attachment = attachments_[index];
        for (std::size_t i = 0; i < blending.size(); ++i) {
            has_blending_for_each() ? glGetIntegeri_v(blending[i], index, &attachment.blend[i])
                                    : glGetIntegerv(blending[i], &attachment.blend[i]);
        }
        if (has_masks_for_each()) {
            attachment.blends = glIsEnabledi(GL_BLEND, index);
            glGetBooleani_v(GL_COLOR_WRITEMASK, index, attachment.mask.data());
            if (index > 0) glColorMaski(index, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        } else {
            attachment.blends = glIsEnabled(GL_BLEND);
            draw_buffers_[index] = current(GL_DRAW_BUFFER0 + index);
            narrowed_ |= index > 0 && draw_buffers_[index] != GL_NONE;
        }
    }
    if (narrowed_) glDrawBuffers(1, draw_buffers_.data());
}

void BorrowedState::return_attachments() const {
    if (narrowed_) glDrawBuffers(static_cast<GLsizei>(attachment_count_), draw_buffers_.data());
    for (GLuint index = 0; index < attachment_count_; ++index) {
        const auto& [blends, mask, numbers] = attachments_[index];
        if (has_masks_for_each()) {
            blends == GL_TRUE ? glEnablei(GL_BLEND, index) : glDisablei(GL_BLEND, index);
            glColorMaski(index, mask[0], mask[1], mask[2], mask[3]);
        } else {
            set_enabled(GL_BLEND, blends == GL_TRUE);
        }
        const auto blend = std::bit_cast<std::array<GLenum, blending.size()>>(numbers);
        if (has_blending_for_each()) {
            (is_gl_es() ? glBlendFuncSeparatei : glBlendFuncSeparateiARB)(index, blend[0], blend[1], blend[2],
                                                                          blend[3]);
            (is_gl_es() ? glBlendEquationSeparatei : glBlendEquationSeparateiARB)(index, blend[4], blend[5]);
        } else {
            glBlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
            glBlendEquationSeparate(blend[4], blend[5]);
        }
    }
}

BorrowedState::~BorrowedState() {
    for (std::size_t i = 0; i < switches_here().size(); ++i) set_enabled(switches[i], switched_[i] == GL_TRUE);
    for (std::size_t i = 0; i < unpacking.size(); ++i) glPixelStorei(unpacking[i], unpacked_[i]);
    for (GLuint unit = 0; unit < units_.size(); ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, units_[unit].texture);
        glBindSampler(unit, units_[unit].sampler);
    }
    glActiveTexture(active_unit_);
    return_attachments();
    glPolygonOffset(offset_[0], offset_[1]);
    if (polygon_mode_[0] != GL_FILL) glPolygonMode(GL_FRONT_AND_BACK, static_cast<GLenum>(polygon_mode_[0]));
    glDepthFunc(depth_function_);
    glDepthMask(static_cast<GLboolean>(depth_mask_));
    glUseProgram(program_);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
}

}  // namespace mote
