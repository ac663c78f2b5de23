#pragma once

#include <cstdint>
#include <unordered_map>

#include "render/gl.h"

namespace mote {

/// Uploads each resource when it is first bound, and forgets it once its number is dead.
/// Binding fails if there is no memory for it, or if the driver's textures are too small.
class Resources {
public:
    /// To the active unit.
    [[nodiscard]] bool bind_texture(std::uint64_t number);
    /// With a vertex array of its own.
    [[nodiscard]] bool bind_indices(std::uint64_t number);
    void forget_dead();

private:
    struct Indices {
        GlVertexArray array;
        GlBuffer buffer;
    };

    int largest_side_ = gl_limit(GL_MAX_TEXTURE_SIZE);
    std::unordered_map<std::uint64_t, GlTexture> textures_;
    std::unordered_map<std::uint64_t, Indices> indices_;
};

}  // namespace mote
