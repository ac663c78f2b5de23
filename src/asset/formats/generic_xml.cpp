#include <pugixml.hpp>

#include "asset/formats/formats.h"

namespace mote {

Atlas read_generic_xml_atlas(const pugi::xml_node& root) {
    Atlas atlas;
    atlas.pages.push_back({root.attribute("imagePath").value()});
    for (const pugi::xml_node& node : root.children("sprite")) {
        AtlasFrame frame{.name = node.attribute("n").value()};
        const auto pair = [&](const char* x, const char* y) {
            return glm::dvec2(frame_attribute(node, x, frame.name), frame_attribute(node, y, frame.name));
        };
        // The size is that of the pixels as they lie on the page.
        const bool rotated = node.attribute("r").as_bool();
        frame.place(pair("x", "y"), rotated ? pair("h", "w") : pair("w", "h"), rotated ? 90 : 0);
        if (const glm::dvec2 source = pair("oW", "oH"); source.x > 0 && source.y > 0) {
            frame.source_size = source;
            frame.offset = pair("oX", "oY");
        }
        if (!node.attribute("pX").empty() && !node.attribute("pY").empty()) frame.pivot = pair("pX", "pY");
        atlas.frames.push_back(std::move(frame));
    }
    return atlas;
}

}  // namespace mote
