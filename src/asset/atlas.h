#pragma once

#include <optional>

#include "asset/files.h"
#include "asset/image.h"

namespace mote {

inline constexpr std::size_t most_frames = 65536;

struct AtlasPage {
    std::string path{};
    bool premultiplied = false;
    Image image{};

    bool operator==(const AtlasPage&) const = default;
};

struct AtlasFrame {
    std::string name{};
    std::size_t page = 0;
    glm::dvec4 rect{0};  ///< Left, top, width and height, as the pixels lie on the page.
    int turn = 0;        ///< Their clockwise degrees there.
    glm::dvec2 source_size{0};
    glm::dvec2 offset{0};   ///< From the top left of the untrimmed sprite.
    glm::dvec2 pivot{0.5};  ///< A share of the source size, from the top left.
    std::optional<double> duration{};
    std::vector<std::string> aliases{};

    /// Sets `rect` and `turn` from an upright size, for a frame that is whole until told otherwise.
    void place(glm::dvec2 corner, glm::dvec2 upright_size, int clockwise);
    [[nodiscard]] glm::dvec2 upright_size() const;
    bool operator==(const AtlasFrame&) const = default;
};

struct AtlasClip {
    std::string name{};
    std::vector<std::size_t> frames{};  ///< One cycle, in playing order.

    bool operator==(const AtlasClip&) const = default;
};

struct Atlas {
    std::vector<AtlasPage> pages{};
    std::vector<AtlasFrame> frames{};
    std::vector<AtlasClip> clips{};
    bool plain = false;  ///< One image, which a grid may divide.
    std::vector<std::string> warnings{};

    bool operator==(const Atlas&) const = default;
};

/// Reads an atlas file, an image, a GIF or an APNG, a folder of images or a numbered sequence (`fire_%02d.png`).
/// The content decides which. An error starts with the file at fault.
Result<Atlas> load_atlas(const Path& path, const Files& files = {});

Atlas plain_atlas(std::string name, Image image);

/// "fire" for "fire_".
std::string_view without_separator(std::string_view name);
/// The frames of a clip, or the one frame of that name.
Result<std::vector<std::size_t>> find_clip(const Atlas& atlas, std::string_view name);

/// Whether it lies on its page, and within the limits.
Result<void> check_frame(const AtlasFrame& frame, const AtlasPage& page);
/// The frame as its artist drew it: upright and untrimmed.
Image cut_frame(const Image& page, const AtlasFrame& frame);

/// As TexturePacker's JSON, which `load_atlas` reads back. The frames must be upright, with names of their own.
/// `more_meta` is a JSON object.
std::string write_json_atlas(const Atlas& atlas, std::string_view more_meta = "{}");

}  // namespace mote
