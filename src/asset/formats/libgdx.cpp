#include <fmt/core.h>

#include <algorithm>

#include <map>

#include "asset/formats/formats.h"

namespace mote {
namespace {

/// A page or a region: a name and the keys under it.
struct Entry {
    std::string_view name;
    bool is_page = false;
    int line = 0;
    std::map<std::string_view, std::string_view> keys{};

    [[nodiscard]] std::string place() const { return fmt::format("line {} (\"{}\")", line, name.substr(0, 60)); }
    [[nodiscard]] std::string_view text(std::string_view key) const { return keys.contains(key) ? keys.at(key) : ""; }
    [[nodiscard]] glm::dvec2 pair(std::string_view key) const {
        if (!keys.contains(key)) return {0, 0};
        const std::vector<double> n = read_numbers(text(key), 2, place());
        return {n[0], n[1]};
    }
    /// The new syntax's one key, or else the old syntax's two.
    [[nodiscard]] std::pair<glm::dvec2, glm::dvec2> rectangle(std::string_view key, std::string_view corner,
                                                              std::string_view size) const {
        if (!keys.contains(key)) return {pair(corner), pair(size)};
        const std::vector<double> n = read_numbers(text(key), 4, place());
        return {{n[0], n[1]}, {n[2], n[3]}};
    }
};

std::vector<Entry> read_entries(std::string_view text) {
    std::vector<Entry> entries;
    bool page_next = true;
    for (int number = 1; !text.empty(); ++number) {
        const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = trimmed(text.substr(0, length));
        text.remove_prefix(std::min(length + (text.substr(length).starts_with("\r\n") ? 2 : 1), text.size()));
        const std::size_t colon = line.find(':');
        const bool names_drive = page_next && colon == 1;
        if (line.empty()) {
            page_next = true;
        } else if (colon == std::string_view::npos || names_drive) {
            entries.push_back({line, std::exchange(page_next, false), number});
        } else if (!entries.empty()) {
            entries.back().keys[trimmed(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
        }
    }
    return entries;
}

int clockwise_turn(const Entry& region) {
    const std::string_view rotate = region.text("rotate");
    if (rotate.empty() || rotate == "false" || rotate == "0") return 0;
    if (rotate == "true" || rotate == "90") return 270;
    if (rotate == "180") return 180;
    if (rotate == "270") return 90;
    throw AtlasError(region.place(), fmt::format("rotate is \"{}\", which is not a quarter turn", rotate));
}

AtlasFrame read_region(const Entry& region, std::size_t page) {
    if (!region.keys.contains("bounds") && !(region.keys.contains("xy") && region.keys.contains("size"))) {
        throw AtlasError(region.place(), "the region has no bounds; the file may be truncated");
    }
    AtlasFrame frame{.name = std::string(region.name), .page = page};
    const auto [corner, size] = region.rectangle("bounds", "xy", "size");
    frame.place(corner, size, clockwise_turn(region));
    if (const auto [offset, source] = region.rectangle("offsets", "offset", "orig"); source != glm::dvec2(0)) {
        frame.source_size = source;
        frame.offset = {offset.x, source.y - size.y - offset.y};
    }
    return frame;
}

}  // namespace

Atlas read_libgdx_atlas(std::string_view text) {
    const std::vector<Entry> entries = read_entries(text);
    if (std::ranges::none_of(
            entries, [](const Entry& entry) { return entry.keys.contains("bounds") || entry.keys.contains("xy"); })) {
        throw AtlasError("", "not an image, or an atlas in a format that Mote reads");
    }
    Atlas atlas;
    std::vector<ClipMember> members;
    for (const Entry& entry : entries) {
        if (entry.is_page) {
            atlas.pages.push_back({std::string(entry.name), entry.text("pma") == "true"});
            continue;
        }
        const std::size_t frame = atlas.frames.size();
        atlas.frames.push_back(read_region(entry, atlas.pages.size() - 1));
        if (const std::string_view index = entry.text("index"); !index.empty() && index[0] != '-') {
            members.push_back({std::string(entry.name), std::string(index), frame});
        } else if (auto member = member_by_name(entry.name, frame)) {
            members.push_back(*std::move(member));
        }
    }
    atlas.clips = gather_clips(std::move(members));
    return atlas;
}

}  // namespace mote
