// Writes the built-in textures: make_textures assets [NAME]

#include <stb_image_write.h>

#include <cstdio>
#include <glm/gtc/type_precision.hpp>

#include "paint.h"

namespace textures {
namespace {

glm::u8vec4 pixel_of(const Texture& texture, int x, int y) {
    const int frame = y / texture.pixels * texture.side + x / texture.pixels;
    const float t = static_cast<float>(frame) / static_cast<float>(texture.side * texture.side);
    vec4 sum(0);
    for (int i = 0; i < texture.samples * texture.samples; ++i) {
        const vec2 within =
            (vec2(i % texture.samples, i / texture.samples) + 0.5F) / static_cast<float>(texture.samples);
        const vec2 place =
            (vec2(x % texture.pixels, y % texture.pixels) + within) / static_cast<float>(texture.pixels) * 2.0F - 1.0F;
        const vec4 color = glm::clamp(texture.paint({place.x, -place.y}, t), 0.0F, 1.0F);
        sum += vec4(vec3(color) * color.a, color.a);
    }
    const float alpha = sum.a / static_cast<float>(texture.samples * texture.samples);
    return alpha * 255 < 0.5F ? vec4(255, 255, 255, 0) : vec4(vec3(sum) / sum.a, alpha) * 255.0F + 0.5F;
}

bool write(const Texture& texture, const std::string& folder) {
    const int size = texture.pixels * texture.side;
    std::vector<glm::u8vec4> image(static_cast<std::size_t>(size) * static_cast<std::size_t>(size));
#pragma omp parallel for schedule(dynamic, 1024)
    for (int i = 0; i < size * size; ++i) image[static_cast<std::size_t>(i)] = pixel_of(texture, i % size, i / size);
    const std::string path =
        folder + "/" + texture.name + (texture.side > 1 ? "." + std::to_string(texture.side) : "") + ".png";
    const bool written = stbi_write_png(path.c_str(), size, size, 4, image.data(), 0) != 0;
    if (!written) std::perror(path.c_str());
    return written;
}

}  // namespace
}  // namespace textures

int main(int argc, char** argv) {
    if (argc < 2 || argc > 3) {
        std::fputs("usage: make_textures FOLDER [NAME]\n", stderr);
        return 2;
    }
    for (const auto& group : {textures::sprites(), textures::volumes(), textures::surfaces()}) {
        for (const textures::Texture& texture : group) {
            if ((argc == 2 || texture.name == argv[2]) && !textures::write(texture, argv[1])) return 1;
        }
    }
}
