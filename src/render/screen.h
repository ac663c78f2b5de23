#pragma once

#include <mote.h>

#include <glm/vec4.hpp>

namespace mote {

/// What the bound framebuffer is like, and the camera that looks at it. Games reverse depth, by the projection or by
/// the depth range, and clip from 0 in place of -1.
struct Screen {
    /// `flags` are the target's. MOTE_TARGET_SCENE_DEPTH is dropped if there is no depth buffer.
    Screen(const mote_camera& seen_by, std::uint32_t flags);

    mote_camera camera;
    mote_target target{};
    glm::ivec4 viewport{0};
    glm::vec4 depth_convention{0};  ///< As mote.h describes it.
    bool nearer_is_greater = false;
    bool takes_depth = false;  ///< Opaque draws may write to its depth buffer.
};

/// The target of the current context, whatever is bound.
mote_target gl_target(std::uint32_t flags, int height);

}  // namespace mote
