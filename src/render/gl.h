#pragma once

// OpenGL objects that delete themselves. All need a current context, for as long as they live.

#include <glad/gl.h>

#include <glm/vec2.hpp>
#include <utility>

#include "asset/image.h"

namespace mote {

/// Loads OpenGL's functions for the current context. Fails if it is older than 3.3.
Result<void> load_gl(GLADloadfunc find_function);

inline constexpr int texture_units_used = 10;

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

/// Binds the texture and gives it one level, clamped at its edges. `pixels` are RGBA bytes, or null.
void define_texture(GLuint texture, glm::ivec2 size, GLenum format, GLint filter, const void* pixels = nullptr);
GlTexture upload_image(const Image& image, GLint filter = GL_LINEAR);

/// Data that a shader reads by index.
struct BufferTexture {
    GlBuffer buffer;
    GlTexture texture;

    /// Replaces the whole store, so the driver need not wait for draws that still use the old one.
    void upload(GLenum format, const void* data, std::size_t bytes) const;
};

/// A texture to draw into.
class Target {
public:
    /// Binds it, with the viewport over all of it. The content is lost if the size or the format is new.
    void bind(glm::ivec2 size, GLenum format, bool with_depth = false);

    [[nodiscard]] GLuint texture() const { return color_; }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

private:
    GlObject<GlKind::Framebuffer> framebuffer_;
    GlTexture color_, depth_;
    glm::ivec2 size_{0};
    GLenum format_ = 0;
};

inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}
/// Describes one attribute of the bound array buffer. Integers are read as shares of their range.
void vertex_attribute(GLuint location, GLint count, GLenum type, std::size_t stride, std::size_t offset);

int gl_limit(GLenum name);

/// Takes the errors that OpenGL has gathered. With valid calls, they come only from a lack of memory or of size.
Result<void> take_gl_errors();

}  // namespace mote
