#include "draw/sprite_reader.h"

namespace mote {

Rgba SpriteReader::read_frame(const Sheet& sheet, const std::string& name, Num frame, const Vec2& at,
                              const Place& place) {
    Nums& rectangle = rectangles_[name];
    if (rectangle.empty()) rectangle = Recorder::label(name, draw_.frame_texel(sheet, frame, 0));
    if (!sheet.mipmaps)
        return rgba_of(draw_.call(sheet.nearest ? "read_nearest" : "read", 4, {{sheet.pixels}, rectangle, nums_of(at)},
                                  Rate::Pixel));
    return rgba_of(
        draw_.call("read_mipmaps", 4, {{sheet.pixels}, rectangle, nums_of(at), place.slopes()}, Rate::Pixel));
}

Rgba SpriteReader::cross_fade(const Sheet& sheet, const std::string& name, Num frame, Num next, const Place& place) {
    Vec2 at = place.at;
    if (draw_.plan.geometry == Geometry::Strip || !draw_.emitter.animation.blend)
        return read_frame(sheet, name, frame, at, place);
    const Num share = per_pixel(surface_.next_share);
    Vec2 next_at = at;
    if (draw_.assets.motion_vectors) {
        const Sheet motion = draw_.sheet("motion", draw_.assets.motion_vectors);
        const Vec2 scale = draw_.uniform("motion_scale", glm::dvec2(2, -2) * draw_.emitter.animation.motion_scale);
        const auto flow = [&](const std::string& label, Num number) {
            return (vec2_of(nums_of(read_frame(motion, label, number, place.at, place))) - Vec2{0.5, 0.5}) * scale;
        };
        next_at = at + flow("next_motion_frame", surface_.next_frame) * (1 - share);
        at = at - flow("motion_frame", surface_.frame) * share;
    }
    const Rgba present = read_frame(sheet, name, frame, at, place);
    return mix(present, read_frame(sheet, "next_" + name, next, next_at, place), share);
}

Rgba SpriteReader::read(const Place& place) {
    const Rgba texel =
        label("texel", cross_fade(draw_.own_sheet(), "frame", surface_.frame, surface_.next_frame, place));
    const Flipbook& own = *draw_.plan.flipbook;
    if (!own.excess) return texel;
    const Rgba root = label("excess_root", read_map("excess", own.excess, place));
    const Rgba excess = root * root * draw_.uniform("excess_scale", static_cast<double>(own.excess_scale));
    return label("whole_texel", Rgba{texel.rgb + excess.rgb, min(texel.a + excess.a, 1)});
}

Rgba SpriteReader::read_map(const std::string& name, const std::shared_ptr<const Flipbook>& map, const Place& place) {
    // Pixels look these frames up themselves, since drivers pass only so much to them.
    const Num last = draw_.uniform(name + "_last", static_cast<double>(map->frames.size() - 1));
    const auto own = [&](Num frame) { return min(per_pixel(frame), last); };
    const Sheet sheet = draw_.sheet(name, map, draw_.plan.nearest);
    return cross_fade(sheet, name + "_frame", own(surface_.frame), own(surface_.next_frame), place);
}

Rgba SpriteReader::read_still(const std::string& name, const std::shared_ptr<const Flipbook>& flipbook,
                              const Place& place) {
    return read_frame(draw_.sheet(name, flipbook), name + "_frame", 0, place.at, place);
}

}  // namespace mote
