#pragma once

#include "asset/files.h"
#include "asset/sheet_packer.h"
#include "picture/framing.h"

namespace mote {

enum class BakeFormat { Sheet, Sequence, Gif, Apng, Webp, Mp4, Webm };
/// How each format's files end.
inline constexpr std::array<std::string_view, 7> bake_endings = {".png",  "_%04d.png", ".gif", ".apng",
                                                                 ".webp", ".mp4",      ".webm"};

/// The normal pass gives each pixel's normal in the camera's axes, with green up.
enum class BakePass { Color, Normal };
inline constexpr std::array<std::string_view, 2> bake_pass_names = {"color", "normal"};

inline constexpr int most_baked_frames = 10000;
inline constexpr int largest_picture_side = 8192;
inline constexpr Range baked_frame_rates{0.01, 1000};
inline constexpr Range sheet_paddings{0, 256};
inline constexpr Range pixel_art_shades{2, 256};
inline constexpr Range supersamples{1, 8};
inline constexpr Range blur_samples{1, 64};

struct BakeSettings {
    int frames = 16;
    double fps = 30;
    double start = 0;
    bool loop = false;
    std::optional<std::pair<int, int>> range{};  ///< The first and last frame to write. Framing still fits them all.
    Framing framing{};
    BakePass pass = BakePass::Color;
    int supersample = 1;   ///< Samples along each side of a pixel.
    int motion_blur = 1;   ///< Moments that are averaged into a frame.
    double shutter = 0.5;  ///< The share of a frame's time that those cover.
    bool pixel_art = false;
    int shades = 0;  ///< In pixel art, of each of red, green and blue. 0 keeps the colours as they are.
    Path palette{};  ///< In pixel art, an image whose colours are the only ones used.
    bool premultiplied = false;
    SheetLayout layout{};

    [[nodiscard]] int first() const { return range ? range->first : 0; }
    [[nodiscard]] int count() const { return range ? range->second - range->first + 1 : frames; }
    bool operator==(const BakeSettings&) const = default;
};

}  // namespace mote
