#pragma once

#include "asset/image.h"
#include "render/gl.h"

namespace mote {

/// Loads OpenGL's functions for the current context. Fails if it is older than 3.3.
Result<void> load_gl(GLADloadfunc find_function);

GlTexture upload_image(const Image& image, GLint filter = GL_LINEAR);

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

/// Takes the errors that OpenGL has gathered. With valid calls, they come only from a lack of memory or of size.
Result<void> take_gl_errors();

}  // namespace mote
