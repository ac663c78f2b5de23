#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "asset/formats/formats.h"
#include "effect/json_reader.h"

namespace mote {
namespace {

bool has(const JsonReader& in, std::string_view key) {
    return in.has(key) && !in.at(key).json().is_null();
}

double number(const JsonReader& in, std::string_view key) {
    if (!in.has(key)) {
        in.fail(fmt::format("\"{}\" is missing", key));
        return 0;
    }
    return in.at(key).number({}).value_or(0);
}

glm::dvec2 corner(const JsonReader& in) {
    return {number(in, "x"), number(in, "y")};
}
glm::dvec2 size(const JsonReader& in) {
    return {number(in, "w"), number(in, "h")};
}
std::string text(const JsonReader& in, std::string_view key) {
    return has(in, key) ? in.at(key).text().value_or("") : "";
}
bool flag(const JsonReader& in, std::string_view key, bool fallback) {
    return has(in, key) ? in.at(key).boolean().value_or(fallback) : fallback;
}

/// Visits the items of a list, or the values of an object with their keys, in the file's order.
template <class Visit>
void for_each_item(const JsonReader& parent, std::string_view key, const Visit& visit) {
    if (!has(parent, key)) return;
    const JsonReader in = parent.at(key);
    if (in.json().is_array()) {
        for (std::size_t i = 0; i < in.json().size(); ++i) visit(in.at(i), std::string());
    } else if (in.is_object()) {
        for (const auto& item : in.json().items()) visit(in.member(item.key(), item.value()), item.key());
    }
}

AtlasFrame read_frame(const JsonReader& in, const std::string& key, std::size_t page) {
    AtlasFrame frame{.name = key.empty() ? text(in, "filename") : key, .page = page};
    if (!in.has("frame")) {
        in.fail("\"frame\" is missing");
        return frame;
    }
    glm::dvec2 at = corner(in.at("frame"));
    glm::dvec2 upright = size(in.at("frame"));
    const bool has_source = has(in, "spriteSourceSize") && has(in, "sourceSize");
    if (has(in, "duration")) {
        frame.duration = in.at("duration").number(non_negative).value_or(0) / 1000;
        // Only Aseprite writes durations, and only it counts inner padding as part of the frame.
        const glm::dvec2 padding = has_source ? (upright - size(in.at("spriteSourceSize"))) / 2.0 : glm::dvec2(0);
        if (padding.x > 0 && padding.x == padding.y) {
            at += padding;
            upright -= padding * 2.0;
        }
    }
    frame.place(at, upright, flag(in, "rotated", false) ? 90 : 0);
    if (has_source && flag(in, "trimmed", true)) {
        frame.offset = corner(in.at("spriteSourceSize"));
        frame.source_size = size(in.at("sourceSize"));
    }
    for (const std::string_view pivot : {"pivot", "anchor"}) {
        if (has(in, pivot)) frame.pivot = corner(in.at(pivot));
    }
    return frame;
}

FrameTag read_tag(const JsonReader& in) {
    const auto frame = [&in](std::string_view key) {
        return static_cast<std::int64_t>(in.has(key) ? in.at(key).number({-1, largest_number}).value_or(0)
                                                     : number(in, key));
    };
    return {text(in, "name"), frame("from"), frame("to"), text(in, "direction")};
}

void read_animation(const JsonReader& list, const std::string& name, const std::map<std::string, std::size_t>& places,
                    Atlas& atlas) {
    AtlasClip clip{name};
    for (std::size_t i = 0; i < list.json().size(); ++i) {
        if (const auto found = places.find(list.at(i).text().value_or("")); found != places.end())
            clip.frames.push_back(found->second);
    }
    // In a multipack the rest of the frames are in other files. Their numbered names then make the clip.
    if (!clip.frames.empty() && clip.frames.size() == list.json().size()) atlas.clips.push_back(std::move(clip));
}

}  // namespace

Atlas read_json_atlas(std::string_view text_of_file, std::vector<std::string>& related) {
    const auto json = parse_json(text_of_file, RepeatedKeys::KeepLast);
    if (!json) throw AtlasError(json.error());
    Diagnostics diagnostics;
    const JsonReader in(*json, "", diagnostics);
    if (!in.has("frames") && !in.has("textures"))
        throw AtlasError("", "this JSON is not an atlas: it has no \"frames\"");

    Atlas atlas;
    const auto read_page = [&](const JsonReader& holder, std::string image) {
        for_each_item(holder, "frames", [&](const JsonReader& frame, const std::string& key) {
            atlas.frames.push_back(read_frame(frame, key, atlas.pages.size()));
        });
        atlas.pages.push_back({std::move(image), flag(holder, "premultipliedAlpha", false)});
    };
    for_each_item(in, "textures",
                  [&](const JsonReader& page, const std::string&) { read_page(page, text(page, "image")); });
    if (in.has("frames")) read_page(in, has(in, "meta") ? text(in.at("meta"), "image") : "");

    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < atlas.frames.size(); ++i) places.emplace(atlas.frames[i].name, i);
    for_each_item(in, "animations", [&](const JsonReader& list, const std::string& name) {
        if (!name.empty() && list.json().is_array()) read_animation(list, name, places, atlas);
    });
    if (has(in, "meta")) {
        std::vector<FrameTag> tags;
        for_each_item(in.at("meta"), "frameTags", [&](const JsonReader& item, const std::string&) {
            FrameTag tag = read_tag(item);
            if (!diagnostics.has_errors()) tags.push_back(std::move(tag));
        });
        const Json version = tags.empty() ? Json() : in.at("meta").json().value("version", Json());
        if (!tags.empty()) add_tagged_clips(tags, version.is_string() ? version.get<std::string>() : "", atlas);
        for_each_item(in.at("meta"), "related_multi_packs",
                      [&](const JsonReader& name, const std::string&) { related.push_back(name.text().value_or("")); });
        for (AtlasPage& page : atlas.pages) page.premultiplied |= flag(in.at("meta"), "premultipliedAlpha", false);
    }
    if (const Diagnostic* error = diagnostics.first_error()) throw AtlasError(*error);
    return atlas;
}

}  // namespace mote
