#include <cmath>

#include "asset/atlas.h"
#include "effect/json.h"

namespace mote {
namespace {

Json box_json(const glm::ivec4& box) {
    return {{"x", box.x}, {"y", box.y}, {"w", box.z}, {"h", box.w}};
}

Json size_json(const glm::ivec2& size) {
    return {{"w", size.x}, {"h", size.y}};
}

Json frame_json(const AtlasFrame& frame) {
    Json json = {{"frame", box_json(frame.rect)},
                 {"rotated", false},
                 {"trimmed", frame.upright_size() != frame.source_size},
                 {"spriteSourceSize", box_json({frame.offset, frame.upright_size()})},
                 {"sourceSize", size_json(frame.source_size)}};
    if (frame.pivot != AtlasFrame().pivot) json["pivot"] = {{"x", frame.pivot.x}, {"y", frame.pivot.y}};
    if (frame.duration) json["duration"] = std::round(*frame.duration * 1e6) / 1e3;
    return json;
}

}  // namespace

std::string write_json_atlas(const Atlas& atlas, std::string_view more_meta) {
    std::vector<Json> frames(atlas.pages.size(), Json::object());
    for (const AtlasFrame& frame : atlas.frames) append_new_key(frames[frame.page], frame.name, frame_json(frame));
    Json json = Json::object();
    Json meta = {{"app", "Mote"}};
    for (std::size_t i = 0; i < atlas.pages.size(); ++i) {
        const AtlasPage& page = atlas.pages[i];
        Json described = {{"image", page.path},
                          {"format", "RGBA8888"},
                          {"size", size_json({page.image.width, page.image.height})},
                          {"scale", "1"},
                          {"premultipliedAlpha", page.premultiplied}};
        if (atlas.pages.size() == 1) {
            json["frames"] = std::move(frames[i]);
            meta.update(described);
        } else {
            described["frames"] = std::move(frames[i]);
            json["textures"].push_back(std::move(described));
        }
    }
    for (const AtlasClip& clip : atlas.clips) {
        for (const std::size_t frame : clip.frames) json["animations"][clip.name].push_back(atlas.frames[frame].name);
    }
    meta.update(Json::parse(more_meta));
    json["meta"] = std::move(meta);
    return format_json(json);
}

}  // namespace mote
