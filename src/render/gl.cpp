#include "render/gl.h"

namespace mote {

Result<void> load_gl(GLADloadfunc find_function) {
    if (gladLoadGL(find_function) >= GLAD_MAKE_VERSION(3, 3)) return {};
    return failure("Mote needs OpenGL 3.3, which this graphics driver does not offer");
}

GLuint create_gl_object(GlKind kind) {
    GLuint name = 0;
    switch (kind) {
        case GlKind::Texture: glGenTextures(1, &name); break;
        case GlKind::Buffer: glGenBuffers(1, &name); break;
        case GlKind::Framebuffer: glGenFramebuffers(1, &name); break;
        case GlKind::VertexArray: glGenVertexArrays(1, &name); break;
        case GlKind::Query: glGenQueries(1, &name); break;
        case GlKind::Program: name = glCreateProgram();
    }
    return name;
}

void delete_gl_object(GlKind kind, GLuint name) {
    switch (kind) {
        case GlKind::Texture: return glDeleteTextures(1, &name);
        case GlKind::Buffer: return glDeleteBuffers(1, &name);
        case GlKind::Framebuffer: return glDeleteFramebuffers(1, &name);
        case GlKind::VertexArray: return glDeleteVertexArrays(1, &name);
        case GlKind::Query: return glDeleteQueries(1, &name);
        case GlKind::Program: return glDeleteProgram(name);
    }
}

void define_texture(GLuint texture, glm::ivec2 size, GLenum format, GLint filter, const void* pixels) {
    const bool with_stencil = format == GL_DEPTH24_STENCIL8 || format == GL_DEPTH32F_STENCIL8;
    const bool depth =
        (format >= GL_DEPTH_COMPONENT16 && format <= GL_DEPTH_COMPONENT32) || format == GL_DEPTH_COMPONENT32F;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0,
                 with_stencil ? GL_DEPTH_STENCIL
                 : depth      ? GL_DEPTH_COMPONENT
                              : GL_RGBA,
                 with_stencil ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

GlTexture upload_image(const Image& image, GLint filter) {
    GlTexture texture;
    define_texture(texture, {image.width, image.height}, GL_RGBA8, filter, image.pixels.data());
    return texture;
}

void BufferTexture::upload(GLenum format, const void* data, std::size_t bytes) const {
    glBindBuffer(GL_TEXTURE_BUFFER, buffer);
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(bytes), data, GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer);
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

void vertex_attribute(GLuint location, GLint count, GLenum type, std::size_t stride, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, static_cast<GLsizei>(stride), buffer_offset(offset));
}

int gl_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

Result<void> take_gl_errors() {
    constexpr int kinds_of_error = 8;  // A lost context may report one for ever.
    int errors = 0;
    while (errors < kinds_of_error && glGetError() != GL_NO_ERROR) ++errors;
    if (errors > 0) return failure("the graphics driver could not make a picture of this size");
    return {};
}

}  // namespace mote
