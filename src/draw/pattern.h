#pragma once

// Where a layer reads, and the images and noise that it reads there.

#include "draw/draw_recorder.h"

namespace mote {

/// Coordinates with y up, and how they change from one pixel to the next: across, then up.
struct Place {
    Vec2 at;
    Vec2 across{}, upward{};

    /// How much of these coordinates a pixel spans.
    [[nodiscard]] Num pixel_size() const { return max(max(length(across), length(upward)), 1e-6); }
    [[nodiscard]] Nums slopes() const { return {across.x, across.y, upward.x, upward.y}; }
};

Place place_at(DrawRecorder& draw, const Vec2& at);
Place mapped(DrawRecorder& draw, const Place& place, const std::optional<Mapping>& mapping);
/// From 0 up to 1, anticlockwise from +x.
Num turns_of(const Vec2& direction);
/// How much a number changes over a pixel. It is never 0.
Num change_over_a_pixel(DrawRecorder& draw, Num number);

/// It repeats. Data comes as it is stored, and other images premultiplied.
Rgba read_image(DrawRecorder& draw, const std::string& path, bool is_data, const Place& place);
/// With straight alpha.
Rgba read_gradient(DrawRecorder& draw, const Track& colors, Num share);
/// From 0 where it is dark or clear to 1.
Num read_level(DrawRecorder& draw, const Pattern& pattern, const Place& place);
/// A push, with each part from -1 to 1.
Vec2 read_push(DrawRecorder& draw, const Pattern& pattern, bool is_data, const Place& place);

}  // namespace mote
