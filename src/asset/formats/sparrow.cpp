#include <fmt/core.h>

#include <map>
#include <pugixml.hpp>

#include "asset/formats/formats.h"

namespace mote {

double frame_attribute(const pugi::xml_node& node, const char* key, const std::string& frame_name) {
    const std::string_view text = node.attribute(key).value();
    return text.empty() ? 0 : read_numbers(text, 1, fmt::format("frame \"{}\", {}", frame_name, key))[0];
}

Atlas read_sparrow_atlas(const pugi::xml_node& root) {
    constexpr std::size_t frame_digits = 4;  // Adobe Animate appends four to a name that may itself end in one.
    Atlas atlas;
    atlas.pages.push_back({root.attribute("imagePath").value()});
    std::map<std::string, glm::dvec2> clip_pivots;
    for (const pugi::xml_node& node : root.children("SubTexture")) {
        AtlasFrame frame{.name = node.attribute("name").value()};
        const auto number = [&](const char* key) { return frame_attribute(node, key, frame.name); };
        const bool rotated = node.attribute("rotated").as_bool();
        const glm::dvec2 lying(number("width"), number("height"));
        frame.place({number("x"), number("y")}, rotated ? glm::dvec2(lying.y, lying.x) : lying, rotated ? 90 : 0);
        if (number("frameWidth") > 0 && number("frameHeight") > 0) {
            frame.source_size = {number("frameWidth"), number("frameHeight")};
            frame.offset = {0 - number("frameX"), 0 - number("frameY")};
        }
        const std::optional<ClipMember> member = member_by_name(frame.name, 0, frame_digits);
        const std::string clip = member ? member->clip : frame.name;
        if (!node.attribute("pivotX").empty() || !node.attribute("pivotY").empty())
            clip_pivots[clip] = {number("pivotX"), number("pivotY")};
        if (clip_pivots.contains(clip)) frame.pivot = clip_pivots[clip] / glm::max(frame.source_size, 1.0);
        atlas.frames.push_back(std::move(frame));
    }
    atlas.clips = clips_by_name(atlas.frames, frame_digits);
    return atlas;
}

}  // namespace mote
