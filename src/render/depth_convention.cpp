#include "render/depth_convention.h"

#include "render/gl.h"

namespace mote {

DepthConvention::DepthConvention(const View& view) {
    glm::vec2 range;
    glGetFloatv(GL_DEPTH_RANGE, &range.x);
    const bool has_clip_control = GLAD_GL_ARB_clip_control != 0;
    const float nearest_z = has_clip_control && gl_limit(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE ? 0 : -1;
    const float slope = range.x == range.y ? 0 : (1 - nearest_z) / (range.y - range.x);
    to_clip = {slope, nearest_z - slope * range.x};
    const glm::mat4& p = view.projection;
    const bool z_falls_with_distance = p[2][2] * p[3][3] - p[3][2] * p[2][3] > 0;
    reversed = z_falls_with_distance != (range.y < range.x);
    farthest = z_falls_with_distance ? range.x : range.y;
    y_up = has_clip_control && gl_limit(GL_CLIP_ORIGIN) == GL_UPPER_LEFT ? -1 : 1;
}

}  // namespace mote
