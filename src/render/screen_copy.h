#pragma once

#include <glm/vec4.hpp>

#include "render/gl.h"

namespace mote {

/// What the bound framebuffer holds in its viewport, as a texture, since it cannot be read while it is drawn to.
/// It may be multisampled. Copying binds the texture to the active unit, and fails if the driver has no room.
class ScreenCopy {
public:
    /// As blending sees it: linear light, if the framebuffer encodes what is drawn as sRGB.
    [[nodiscard]] bool copy_color(const glm::ivec4& viewport);
    [[nodiscard]] bool copy_depth(const glm::ivec4& viewport);

private:
    bool copy(const glm::ivec4& viewport, GLenum format, GLenum attachment, GLbitfield what);

    GlObject<GlKind::Framebuffer> framebuffer_;
    GlTexture texture_;
    glm::ivec2 size_{0};
    GLenum format_ = GL_NONE;
};

bool has_depth_buffer();

}  // namespace mote
