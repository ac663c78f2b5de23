#include "picture/target.h"

namespace mote {

Result<void> load_gl(GLADloadfunc find_function) {
    if (load_gl_functions(find_function)) return {};
    return failure("Mote needs OpenGL 3.3, which this graphics driver does not offer");
}

GlTexture upload_image(const Image& image, GLint filter) {
    GlTexture texture;
    define_texture(texture, {image.width, image.height}, GL_RGBA8, filter, image.pixels.data());
    return texture;
}

void Target::bind(glm::ivec2 size, GLenum format, bool with_depth) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size.x, size.y);
    if (size == size_ && format == format_) return;
    size_ = size;
    format_ = format;
    define_texture(color_, size, format, GL_LINEAR);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_, 0);
    if (with_depth) {
        define_texture(depth_, size, GL_DEPTH_COMPONENT24, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_, 0);
    }
    // If the driver lacked the memory, the next call tries again.
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) format_ = GL_NONE;
}

Result<void> take_gl_errors() {
    constexpr int kinds_of_error = 8;  // A lost context may report one for ever.
    int errors = 0;
    while (errors < kinds_of_error && glGetError() != GL_NO_ERROR) ++errors;
    if (errors > 0) return failure("the graphics driver could not make a picture of this size");
    return {};
}

}  // namespace mote
