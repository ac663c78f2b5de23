#include "asset/frame_grid.h"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

void apply_ramp(Image& image, const Track& gradient) {
    std::array<glm::dvec4, 256> shades;
    for (std::size_t i = 0; i < shades.size(); ++i)
        shades[i] = glm::clamp(gradient.at(static_cast<double>(i) / 255), 0.0, 1.0);
    for (Pixel& pixel : image.pixels) {
        const glm::dvec4& shade = shades[std::max({pixel.r, pixel.g, pixel.b})];
        pixel = glm::dvec4(glm::dvec3(shade), 1) * (shade.a * pixel.a) + 0.5;
    }
}

}  // namespace

glm::vec4 FrameGrid::rectangle(std::size_t frame) const {
    const auto index = static_cast<int>(frame);
    const glm::ivec2 corner = glm::ivec2(index % cells.x, index / cells.x) * (cell_size + 2 * border) + border;
    return glm::vec4(corner, corner + cell_size) / glm::vec4(image.width, image.height, image.width, image.height);
}

FrameGrid make_frame_grid(std::span<const Sprite> frames, const GridStyle& style) {
    const auto& [border, ramp, aspect, full, grade] = style;
    constexpr int largest_side = 8192;
    const auto count = static_cast<int>(frames.size());
    FrameGrid grid{.border = count > 1 ? border : 0};
    grid.cells.x = static_cast<int>(std::ceil(std::sqrt(count)));
    while (full && count % grid.cells.x != 0) ++grid.cells.x;
    grid.cells.y = (count + grid.cells.x - 1) / grid.cells.x;
    for (const Sprite& sprite : frames)
        grid.cell_size = glm::max(grid.cell_size, {sprite.image->width, sprite.image->height});
    if (aspect)
        grid.cell_size.y =
            static_cast<int>(std::clamp(std::round(grid.cell_size.x * *aspect), 1.0, 1.0 * largest_side));
    while ((std::max(grid.cell_size.x, grid.cell_size.y) + 2 * grid.border) * grid.cells.x > largest_side &&
           grid.cell_size != glm::ivec2(1))
        grid.cell_size = glm::max(grid.cell_size / 2, 1);

    const glm::ivec2 size = grid.cell_size;
    const glm::ivec2 pitch = size + 2 * grid.border;
    grid.image = Image::filled(pitch.x * grid.cells.x, pitch.y * grid.cells.y);
    for (int i = 0; i < count; ++i) {
        Image cell = *frames[static_cast<std::size_t>(i)].image;
        if (glm::ivec2(cell.width, cell.height) != size) cell = resized(cell, size.x, size.y);
        for (int y = 0; y < pitch.y; ++y) {
            for (int x = 0; x < pitch.x; ++x) {
                grid.image.at(i % grid.cells.x * pitch.x + x, i / grid.cells.x * pitch.y + y) =
                    cell.at(std::clamp(x - grid.border, 0, size.x - 1), std::clamp(y - grid.border, 0, size.y - 1));
            }
        }
    }
    if (ramp) apply_ramp(grid.image, ramp->gradient);
    if (grade.changes_nothing()) return grid;
    for (Pixel& pixel : grid.image.pixels)
        pixel = glm::dvec4(glm::min(grade.apply(glm::dvec3(pixel)), 255.0), pixel.a) + 0.5;
    return grid;
}

}  // namespace mote
