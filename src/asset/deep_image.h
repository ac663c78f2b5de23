#pragma once

// Images with more than 8 bits a channel. Their colours are sRGB with straight alpha, like any other's. Light above
// white is the colour that it would have with its brightest channel at 1, times that channel's own light.
#include <span>
#include <string>

#include "asset/image.h"

namespace mote {

/// Brighter light is held at this.
inline constexpr float brightest_light = 1000;

/// A PNG chunk of Mote's own, which holds an image's `range` in 65536ths.
inline constexpr std::string_view range_chunk = "moRA";

/// One pixel, as exactly as the image has it.
glm::vec4 exact_pixel(const Image& image, std::size_t index);

/// Works out the 8-bit pixels from the deep ones.
void fill_from_deep(Image& image);

Image deep_image(int width, int height, std::span<const glm::vec4> colors);

/// For linear light that its alpha has multiplied, as in an EXR file.
glm::vec4 color_of_light(glm::vec4 light);

/// With 16 bits a channel and its range, if the image is deep.
std::string encode_deep_png(const Image& image);

}  // namespace mote
