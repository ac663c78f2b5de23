#pragma once

#include <map>
#include <memory>

#include "picture/target.h"

namespace mote {

/// Images on the GPU for the interface to show. Each is kept for as long as its owner is.
class Pictures {
public:
    /// With straight alpha, as ImGui draws it.
    GLuint texture(const std::shared_ptr<const void>& owner, const Image& image, bool premultiplied);

private:
    std::map<const Image*, std::pair<std::weak_ptr<const void>, GlTexture>> held_;
};

/// Draws a texture, or a canvas's picture, as large as fits within a box.
void draw_fitted(GLuint texture, glm::vec2 size, glm::vec2 low, glm::vec2 high, bool bottom_first = false);

}  // namespace mote
