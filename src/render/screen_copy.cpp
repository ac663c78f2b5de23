// Samples are resolved, and depth is copied, only between images of the same format, so the copy takes the screen's.
// OpenGL ES also wants each pixel to keep its place.

#include "render/screen_copy.h"

#include <algorithm>

namespace mote {
namespace {

/// 0 if nothing is attached there.
GLint attachment_fact(GLenum attachment, GLenum name) {
    GLint value = GL_NONE;
    if (attachment == GL_NONE) return 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                          &value);
    if (value != GL_NONE) glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

bool draws_to_window() {
    return gl_limit(GL_DRAW_FRAMEBUFFER_BINDING) == 0;
}

GLenum color_attachment() {
    const auto buffer = static_cast<GLenum>(gl_limit(GL_DRAW_BUFFER0));
    if (is_gl_es()) return buffer;
    return buffer == GL_BACK ? GL_BACK_LEFT : buffer == GL_FRONT ? GL_FRONT_LEFT : buffer;
}

GLenum depth_attachment() {
    return draws_to_window() ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
}

GLenum color_format() {
    const auto fact = [](GLenum name) { return attachment_fact(color_attachment(), name); };
    const GLint bits = fact(GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    if (fact(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return bits == 11 ? GL_R11F_G11F_B10F : bits == 32 ? GL_RGBA32F : GL_RGBA16F;
    if (bits > 8) return bits == 10 ? GL_RGB10_A2 : GL_RGBA16;
    if (fact(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB &&
        (is_gl_es() || glIsEnabled(GL_FRAMEBUFFER_SRGB) == GL_TRUE))
        return GL_SRGB8_ALPHA8;
    if (bits == 5 && is_gl_es()) return GL_RGB565;
    return fact(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0 ? GL_RGBA8 : GL_RGB8;
}

GLenum depth_format() {
    const bool with_stencil = attachment_fact(draws_to_window() ? GL_STENCIL : GL_DEPTH_ATTACHMENT,
                                              GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (attachment_fact(depth_attachment(), GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return with_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    const GLint bits = attachment_fact(depth_attachment(), GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    if (bits == 24) return with_stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    return bits == 16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32;
}

}  // namespace

bool has_depth_buffer() {
    return attachment_fact(depth_attachment(), GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) > 0;
}

bool ScreenCopy::copy(const glm::ivec4& viewport, GLenum format, GLenum attachment, GLbitfield what) {
    const auto screen = static_cast<GLuint>(gl_limit(GL_DRAW_FRAMEBUFFER_BINDING));
    const glm::ivec2 size(std::max(viewport.x + viewport.z, 1), std::max(viewport.y + viewport.w, 1));
    glBindTexture(GL_TEXTURE_2D, texture_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (size != size_ || format != format_) {
        const bool is_color = what == GL_COLOR_BUFFER_BIT;
        define_texture(texture_, size, format, is_color ? GL_LINEAR : GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture_, 0);
        const GLenum drawn = is_color ? attachment : GL_NONE;
        glDrawBuffers(1, &drawn);
        glReadBuffer(GL_NONE);
        size_ = size;
        format_ = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ? format : GL_NONE;
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, screen);
    const bool scissors = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;
    glDisable(GL_SCISSOR_TEST);
    if (format_ != GL_NONE)
        glBlitFramebuffer(viewport.x, viewport.y, size.x, size.y, viewport.x, viewport.y, size.x, size.y, what,
                          GL_NEAREST);
    if (scissors) glEnable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, screen);
    return format_ != GL_NONE;
}

bool ScreenCopy::copy_color(const glm::ivec4& viewport) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(gl_limit(GL_DRAW_FRAMEBUFFER_BINDING)));
    const auto was_read = static_cast<GLenum>(gl_limit(GL_READ_BUFFER));
    glReadBuffer(color_attachment());
    const bool copied = copy(viewport, color_format(), GL_COLOR_ATTACHMENT0, GL_COLOR_BUFFER_BIT);
    glReadBuffer(was_read);
    return copied;
}

bool ScreenCopy::copy_depth(const glm::ivec4& viewport) {
    return copy(viewport, depth_format(), GL_DEPTH_ATTACHMENT, GL_DEPTH_BUFFER_BIT);
}

}  // namespace mote
