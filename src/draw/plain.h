#pragma once

// Plain vertices come from a draw's own graph, run by the interpreter with a row for each vertex. What a shader would
// fetch, it reads from these scratch columns.

#include "draw/draw_plan.h"
#include "draw/limits.h"

namespace mote {

namespace plain {
enum : std::uint32_t {
    // The same for a whole batch.
    camera_axes = 0,
    eye = camera_axes + 9,
    is_perspective = eye + 3,
    turn,
    // A particle's, or a strip's vertex's.
    place = turn + 9,
    tint = place + 3,
    glow = tint + 4,
    angle,
    size,
    direction = size + 2,
    anchor = direction + 3,
    values = anchor + 2,
    half_width = values + most_draw_values,
    along,
    // A corner's.
    uv = along + 3,
    point = uv + 2,
    plane = point + 3,
    vertex_color = plane + 4,
    // Results.
    position = vertex_color + 4,
    color = position + 3,
    shown = color + 4,
    column_count,
};
}

/// It has only a body: all that is the same for every row has been folded.
Program assemble_plain(const DrawPlan& plan);

}  // namespace mote
