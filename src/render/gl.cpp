#include "render/gl.h"

#include <atomic>
#include <string_view>

namespace mote {
namespace {

std::atomic<bool> loaded_es = false;

/// OpenGL ES takes only the layout and the type that go with each format, even where no pixels are given.
std::pair<GLenum, GLenum> layout_and_type(GLenum format) {
    switch (format) {
        case GL_RGBA32UI: return {GL_RGBA_INTEGER, GL_UNSIGNED_INT};
        case GL_RGBA16F:
        case GL_RGBA32F: return {GL_RGBA, GL_FLOAT};
        case GL_R11F_G11F_B10F: return {GL_RGB, GL_FLOAT};
        case GL_RGB10_A2: return {GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV};
        case GL_RGBA16: return {GL_RGBA, GL_UNSIGNED_SHORT};
        case GL_RGB8:
        case GL_RGB565: return {GL_RGB, GL_UNSIGNED_BYTE};
        case GL_DEPTH24_STENCIL8: return {GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
        case GL_DEPTH32F_STENCIL8: return {GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV};
        case GL_DEPTH_COMPONENT32F: return {GL_DEPTH_COMPONENT, GL_FLOAT};
        case GL_DEPTH_COMPONENT16:
        case GL_DEPTH_COMPONENT24:
        case GL_DEPTH_COMPONENT32: return {GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
        default: return {GL_RGBA, GL_UNSIGNED_BYTE};
    }
}

}  // namespace

bool load_gl_functions(GLADloadfunc find_function) {
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(find_function("glGetString"));
    const auto* version = get_string != nullptr ? reinterpret_cast<const char*>(get_string(GL_VERSION)) : nullptr;
    if (version == nullptr) return false;
    loaded_es = std::string_view(version).starts_with("OpenGL ES");
    if (!loaded_es) return gladLoadGL(find_function) >= GLAD_MAKE_VERSION(3, 3);
    GLAD_GL_ARB_clip_control = 0;
    return gladLoadGLES2(find_function) >= GLAD_MAKE_VERSION(3, 0);
}

bool is_gl_es() {
    return loaded_es;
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
    const auto [layout, type] = layout_and_type(format);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0, layout, type, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

int gl_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace mote
