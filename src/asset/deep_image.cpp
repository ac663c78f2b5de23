#include "asset/deep_image.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace mote {

// With a range above 1, colours are stored as square roots, so that the dark ones keep their steps.
glm::vec4 exact_pixel(const Image& image, std::size_t index) {
    if (image.deep.empty()) return glm::vec4(image.pixels[index]) / 255.0F;
    const glm::vec4 stored = glm::vec4(image.deep[index]) / 65535.0F;
    return image.range > 1 ? glm::vec4(glm::vec3(stored * stored) * image.range, stored.a) : stored;
}

void fill_from_deep(Image& image) {
    image.pixels.resize(image.deep.size());
    for (std::size_t i = 0; i < image.deep.size(); ++i)
        image.pixels[i] = glm::min(exact_pixel(image, i), 1.0F) * 255.0F + 0.5F;
}

Image deep_image(int width, int height, std::span<const glm::vec4> colors) {
    const auto held = [](float value, float most) {
        return value > 0 ? std::min(value, most) : 0;
    };  // Not a number is 0.
    Image image{width, height};
    for (const glm::vec4& color : colors) {
        for (int i = 0; i < 3; ++i) image.range = std::max(image.range, std::ceil(held(color[i], brightest_light)));
    }
    image.deep.reserve(colors.size());
    for (const glm::vec4& color : colors) {
        const glm::vec3 share =
            glm::vec3(held(color.r, image.range), held(color.g, image.range), held(color.b, image.range)) / image.range;
        image.deep.emplace_back(glm::vec4(image.range > 1 ? glm::sqrt(share) : share, held(color.a, 1)) * 65535.0F +
                                0.5F);
    }
    fill_from_deep(image);
    return image;
}

glm::vec4 color_of_light(glm::vec4 light) {
    for (int i = 0; i < 4; ++i) light[i] = light[i] > 0 ? std::min(light[i], brightest_light) : 0;
    const float brightest = std::max({light.r, light.g, light.b});
    const float cover = std::min(std::max(light.a, brightest), 1.0F);
    if (cover == 0) return glm::vec4(0);
    const float excess = std::max(brightest, 1.0F);
    return {glm::convertLinearToSRGB(glm::vec3(light) / (cover * excess)) * excess, cover};
}

}  // namespace mote
