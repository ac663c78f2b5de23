#pragma once

#include "sim/show/view.h"

namespace mote {

/// How the bound depth buffer's values stand for distances. Games reverse them, by the projection or the depth range,
/// and clip from 0 in place of -1.
struct DepthConvention {
    explicit DepthConvention(const View& view);

    glm::vec2 to_clip;  ///< A value, times x plus y, is the projection's z.
    bool reversed;      ///< Nearer is greater.
    float farthest;     ///< What the buffer holds where there is no scene.
    float y_up;         ///< -1 if the window's rows run against the projection's y.
};

}  // namespace mote
