#pragma once

#include "draw/geometry.h"
#include "draw/pattern.h"

namespace mote {

/// Reads the particle's present frame, cross-faded into the next, from its texture or from a map laid out like that.
class SpriteReader {
public:
    SpriteReader(DrawRecorder& draw, const Surface& surface) : draw_(draw), surface_(surface) {}

    /// `place` is from the frame's top left. The texture is premultiplied.
    Rgba read(const Place& place);
    Rgba read_map(const std::string& name, const std::shared_ptr<const Flipbook>& map, const Place& place);
    /// The first frame of another flipbook.
    Rgba read_still(const std::string& name, const std::shared_ptr<const Flipbook>& flipbook, const Place& place);

private:
    Rgba read_frame(const Sheet& sheet, const std::string& name, Num frame, const Vec2& at, const Place& place);
    Rgba cross_fade(const Sheet& sheet, const std::string& name, Num frame, Num next, const Place& place);

    DrawRecorder& draw_;
    const Surface& surface_;
    std::map<std::string, Nums> rectangles_;  ///< Each is passed from the vertices once.
};

}  // namespace mote
