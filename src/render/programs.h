#pragma once

#include <mote.h>

#include <string>
#include <unordered_map>
#include <vector>

#include "render/gl.h"

namespace mote {

/// The texture units of what every draw may read. A description's samplers follow, in their order.
namespace unit {
enum : GLenum { data, scene_depth, scene_color, first_sampler };
}

struct LinkedProgram {
    GlProgram program;
    std::string refusal{};  ///< What the driver said, if it would not take the shaders.
    GLint view = -1, projection = -1, viewport = -1, depth_convention = -1, range = -1;
    std::vector<GLint> uniforms{};  ///< In the description's order.
    std::uint64_t last_use = 0;
};

/// Programs by their shaders' text, so that effects and edits that differ only in numbers share one.
class Programs {
public:
    /// It lasts until the next call. Compiling changes the current program.
    const LinkedProgram& find(const mote_draw_description& description);

    [[nodiscard]] std::size_t compiled() const { return compiled_; }

private:
    std::unordered_map<std::uint64_t, LinkedProgram> programs_;
    std::uint64_t uses_ = 0;
    std::size_t compiled_ = 0;
};

}  // namespace mote
