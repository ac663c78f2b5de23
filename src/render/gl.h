#pragma once

// OpenGL objects that delete themselves. All need a current context, for as long as they live.

#include <glad/gl.h>

#include <glm/vec2.hpp>
#include <utility>

namespace mote {

/// Loads the current context's functions. False if it is older than OpenGL 3.3 or OpenGL ES 3.0.
bool load_gl_functions(GLADloadfunc find_function);
/// Of the context that was last loaded.
bool is_gl_es();

/// Every driver has 32, of which each stage may read 16.
inline constexpr int texture_units_used = 20;

enum class GlKind { Texture, Buffer, Framebuffer, VertexArray, Query, Program };
GLuint create_gl_object(GlKind kind);
void delete_gl_object(GlKind kind, GLuint name);

template <GlKind kind>
class GlObject {
public:
    GlObject() : name_(create_gl_object(kind)) {}
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject() { delete_gl_object(kind, name_); }

    operator GLuint() const { return name_; }  // NOLINT(google-explicit-constructor)

private:
    GLuint name_;
};

using GlTexture = GlObject<GlKind::Texture>;
using GlBuffer = GlObject<GlKind::Buffer>;
using GlVertexArray = GlObject<GlKind::VertexArray>;
using GlProgram = GlObject<GlKind::Program>;

/// Binds the texture and gives it one level, clamped at its edges. `pixels` may be null. They are bytes for GL_RGBA8,
/// and words for GL_RGBA32UI.
void define_texture(GLuint texture, glm::ivec2 size, GLenum format, GLint filter, const void* pixels = nullptr);

int gl_limit(GLenum name);

inline void set_enabled(GLenum capability, bool on) {
    on ? glEnable(capability) : glDisable(capability);
}

}  // namespace mote
