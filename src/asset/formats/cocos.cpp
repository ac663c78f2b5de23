#include <fmt/core.h>

#include <algorithm>

#include <pugixml.hpp>

#include "asset/formats/formats.h"

namespace mote {
namespace {

pugi::xml_node value_of(const pugi::xml_node& dictionary, std::string_view key) {
    for (const pugi::xml_node& node : dictionary.children("key")) {
        if (node.child_value() == key) return node.next_sibling();
    }
    return {};
}

bool is_true(const pugi::xml_node& value) {
    return std::string_view(value.name()) == "true" || value.text().as_bool();
}

AtlasFrame read_frame(std::string name, const pugi::xml_node& dictionary, int format) {
    AtlasFrame frame{.name = std::move(name)};
    const auto numbers = [&](std::string_view key, std::size_t count, bool required) {
        const pugi::xml_node value = value_of(dictionary, key);
        glm::dvec4 result(0);
        if (value.empty() && !required) return result;
        std::ranges::copy(read_numbers(value.child_value(), count, fmt::format("frame \"{}\", {}", frame.name, key)),
                          &result.x);
        return result;
    };
    glm::dvec4 rect(0);
    glm::dvec2 shift(0);
    glm::dvec2 source(0);
    if (format == 0) {
        rect = {numbers("x", 1, true).x, numbers("y", 1, true).x, numbers("width", 1, true).x,
                numbers("height", 1, true).x};
        shift = {numbers("offsetX", 1, false).x, numbers("offsetY", 1, false).x};
        source = {numbers("originalWidth", 1, false).x, numbers("originalHeight", 1, false).x};
    } else if (format == 3) {
        rect = {glm::dvec2(numbers("textureRect", 4, true)), glm::dvec2(numbers("spriteSize", 2, true))};
        shift = numbers("spriteOffset", 2, false);
        source = numbers("spriteSourceSize", 2, false);
    } else {
        rect = numbers("frame", 4, true);
        shift = numbers("offset", 2, false);
        source = numbers("sourceSize", 2, false);
    }
    const bool rotated = format >= 2 && is_true(value_of(dictionary, format == 2 ? "rotated" : "textureRotated"));
    const glm::dvec2 size(rect.z, rect.w);
    frame.place(rect, size, rotated ? 90 : 0);
    if (source.x != 0 && source.y != 0) {
        frame.source_size = glm::abs(source);
        frame.offset = (frame.source_size - size) / 2.0 + glm::dvec2(shift.x, -shift.y);
    }
    if (!value_of(dictionary, "anchor").empty()) {
        const glm::dvec2 from_bottom = numbers("anchor", 2, true);
        frame.pivot = {from_bottom.x, 1 - from_bottom.y};
    }
    for (const pugi::xml_node& alias : value_of(dictionary, "aliases").children("string"))
        frame.aliases.emplace_back(alias.child_value());
    return frame;
}

}  // namespace

Atlas read_cocos_atlas(const pugi::xml_node& root) {
    const pugi::xml_node frames = value_of(root.child("dict"), "frames");
    const pugi::xml_node metadata = value_of(root.child("dict"), "metadata");
    if (frames.empty()) throw AtlasError("", "this property list is not an atlas: it has no \"frames\"");
    const int format = value_of(metadata, "format").text().as_int();
    if (format < 0 || format > 3) throw AtlasError("metadata", fmt::format("format {} is not one of 0 to 3", format));

    Atlas atlas;
    atlas.pages.push_back(
        {value_of(metadata, "textureFileName").child_value(), is_true(value_of(metadata, "premultiplyAlpha"))});
    for (const pugi::xml_node& key : frames.children("key"))
        atlas.frames.push_back(read_frame(key.child_value(), key.next_sibling(), format));
    atlas.clips = clips_by_name(atlas.frames);
    return atlas;
}

}  // namespace mote
