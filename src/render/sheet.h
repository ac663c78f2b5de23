#pragma once

#include "asset/flipbook.h"
#include "render/gl.h"

namespace mote {

/// A flipbook on the GPU: its frames packed on one texture, each with mipmaps of its own. Mipmaps of a whole sheet
/// would mix neighbouring frames.
struct Sheet {
    Sheet(const Flipbook& flipbook, bool mipmaps, Filter filter);

    GlTexture texture;
    BufferTexture frames;  ///< For each frame: its rectangle, its pivot, and the two halves of its outline.
    glm::vec4 first_frame{0};
};

}  // namespace mote
