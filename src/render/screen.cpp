#include "render/screen.h"

#include "render/screen_copy.h"

namespace mote {

mote_target gl_target(std::uint32_t flags, int height) {
    const bool from_zero = GLAD_GL_ARB_clip_control != 0 && gl_limit(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
    return {is_gl_es() ? MOTE_ESSL_300 : MOTE_GLSL_330,
            flags | MOTE_TARGET_SCENE_COLOR | (from_zero ? std::uint32_t{MOTE_TARGET_CLIP_FROM_ZERO} : 0), height};
}

Screen::Screen(const mote_camera& seen_by, std::uint32_t flags) : camera(seen_by) {
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    if ((flags & MOTE_TARGET_SCENE_DEPTH) != 0 && !has_depth_buffer()) flags ^= MOTE_TARGET_SCENE_DEPTH;
    target = gl_target(flags, viewport.w);

    glm::vec2 range;
    glGetFloatv(GL_DEPTH_RANGE, &range.x);
    const float nearest_z = (target.flags & MOTE_TARGET_CLIP_FROM_ZERO) != 0 ? 0 : -1;
    const float slope = range.x == range.y ? 0 : (1 - nearest_z) / (range.y - range.x);
    const float* p = camera.projection;
    const bool z_falls_with_distance = p[10] * p[15] - p[14] * p[11] > 0;
    const bool rows_run_down = GLAD_GL_ARB_clip_control != 0 && gl_limit(GL_CLIP_ORIGIN) == GL_UPPER_LEFT;
    nearer_is_greater = z_falls_with_distance != (range.y < range.x);
    depth_convention = {slope, nearest_z - slope * range.x, z_falls_with_distance ? range.x : range.y,
                        rows_run_down ? -1 : 1};
}

}  // namespace mote
