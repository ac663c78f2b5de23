#include "asset/image.h"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "asset/deep_image.h"
#include "asset/exif.h"
#include "asset/image_guards.h"
#include "asset/other_formats.h"
#include "asset/png.h"

namespace mote {
namespace {

/// stb_image fills the missing part of most truncated files with zeros. Feeding it through this shows when it does.
class Feed {
public:
    explicit Feed(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool ran_out() const { return ran_out_; }

    static stbi_io_callbacks callbacks() {
        return {[](void* self, char* out, int size) {
                    return static_cast<Feed*>(self)->read(out, static_cast<std::size_t>(size));
                },
                [](void* self, int size) { static_cast<Feed*>(self)->take(static_cast<std::size_t>(size)); },
                [](void* self) { return static_cast<Feed*>(self)->rest_.empty() ? 1 : 0; }};
    }

private:
    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    int read(char* out, std::size_t size) {
        const std::string_view taken = take(size);
        std::ranges::copy(taken, out);
        if (buffer_ == nullptr) {
            // The first read is rewound for each format that is tried, which only works if it was whole.
            buffer_ = out;
            std::fill(out + taken.size(), out + size, '\0');
            return static_cast<int>(size);
        }
        ran_out_ |= out == buffer_ ? taken.empty() : taken.size() < size;
        return static_cast<int>(taken.size());
    }

    std::string_view rest_;
    const char* buffer_ = nullptr;  ///< stb_image's own, which it fills ahead of need.
    bool ran_out_ = false;
};

void add_radiance(std::string_view bytes, Image& image) {
    const std::unique_ptr<float, void (*)(void*)> light(
        stbi_loadf_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                               &image.width, &image.height, nullptr, 4),
        stbi_image_free);
    if (!light) throw std::bad_alloc();
    const std::span colors(reinterpret_cast<glm::vec4*>(light.get()), image.pixels.size());
    std::ranges::transform(colors, colors.begin(), color_of_light);
    Image exact = deep_image(image.width, image.height, colors);
    image.deep = std::move(exact.deep);
    image.range = exact.range;
}

}  // namespace

Image Image::filled(int width, int height, Pixel color) {
    return {width, height, std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), color)};
}

Image Image::blank_like(const Image& other, int width, int height) {
    Image image = filled(width, height);
    image.deep.resize(other.deep.empty() ? 0 : image.pixels.size());
    image.range = other.range;
    return image;
}

Result<void> check_image_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) return failure("the image is empty");
    if (std::max(width, height) <= largest_image_side &&
        static_cast<std::size_t>(width * height) <= most_texture_pixels)
        return {};
    return failure(fmt::format("the image is {}x{}, and the limit is {} pixels a side and {} million in all", width,
                               height, largest_image_side, most_texture_pixels / 1000000));
}

bool is_image(std::string_view bytes) {
    // stb_image takes any text that starts so for a PNM image, and an atlas's first page may be named P5.png.
    if (bytes.starts_with("P5") || bytes.starts_with("P6")) return false;
    if (const OtherFormat* other = reads_source_files ? other_format(bytes) : nullptr)
        return other->holds == Holds::Image;
    return bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8\xff") || bytes.starts_with("8BPS") ||
           stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                                 nullptr, nullptr, nullptr) != 0;
}

Result<Image> decode_image(std::string_view bytes) {
    if (const OtherFormat* other = reads_source_files ? other_format(bytes) : nullptr)
        return readers_for(*other, Holds::Image).and_then([&](const OtherReaders* readers) {
            return readers->image(bytes);
        });
    if (!is_image(bytes)) return failure("not a PNG, JPEG, WebP, TIFF, TGA, BMP, PSD, DDS, HDR or EXR image");
    const auto upright = [bytes](Image image) { return upright_by_exif(std::move(image), bytes); };
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes).map(upright);
    Image image;
    if (const Result<void> safe = check_before_decoding(bytes); !safe) return failure(safe.error());
    const std::string runs = reads_source_files && bytes.starts_with("#?") ? radiance_in_runs(bytes) : "";
    if (!runs.empty()) bytes = runs;

    Feed feed(bytes);
    const stbi_io_callbacks callbacks = Feed::callbacks();
    const std::unique_ptr<stbi_uc, void (*)(void*)> data(
        stbi_load_from_callbacks(&callbacks, &feed, &image.width, &image.height, nullptr, 4), stbi_image_free);
    if (feed.ran_out()) return failure("the image is truncated");
    const char* cause = stbi_failure_reason();  // Some failures leave none.
    if (!data)
        return failure(fmt::format("the image is truncated or damaged ({})", cause != nullptr ? cause : "bad data"));
    const auto* pixels = reinterpret_cast<const Pixel*>(data.get());
    image.pixels.assign(pixels, pixels + image.index(0, image.height));
    if (reads_source_files && bytes.starts_with("#?")) add_radiance(bytes, image);
    return upright(std::move(image));
}

std::string encode_png(const Image& image) {
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<char*>(data), static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.pixels.data(), 0) == 0)
        throw std::bad_alloc();
    return bytes;
}

void premultiply(Image& image) {
    for (Pixel& pixel : image.pixels) pixel = Pixel((glm::ivec3(pixel) * int{pixel.a} + 127) / 255, pixel.a);
}

void unpremultiply(Image& image) {
    for (Pixel& pixel : image.pixels) {
        const int cover = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
        pixel = cover == 0 ? Pixel(128, 128, 128, 0) : Pixel(glm::ivec3(pixel) * 255 / cover, cover);
    }
    spread_color_into_clear(image);
}

void spread_color_into_clear(Image& image) {
    std::vector<bool> colored(image.pixels.size());
    std::vector<glm::i16vec2> front;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            colored[image.index(x, y)] = image.at(x, y).a > 0;
            if (image.at(x, y).a > 0) front.emplace_back(x, y);
        }
    }
    while (!front.empty()) {
        for (const glm::ivec2 from : std::exchange(front, {})) {
            for (const glm::ivec2 to :
                 {from + glm::ivec2(1, 0), from + glm::ivec2(0, 1), from - glm::ivec2(1, 0), from - glm::ivec2(0, 1)}) {
                if (to.x < 0 || to.y < 0 || to.x == image.width || to.y == image.height ||
                    colored[image.index(to.x, to.y)])
                    continue;
                colored[image.index(to.x, to.y)] = true;
                image.at(to.x, to.y) = Pixel(glm::u8vec3(image.at(from.x, from.y)), 0);
                front.emplace_back(to);
            }
        }
    }
}

void take_alpha_from_brightness(Image& image) {
    for (Pixel& pixel : image.pixels) pixel.a = std::max({pixel.r, pixel.g, pixel.b});
}

Image resized(const Image& image, int width, int height) {
    Image result = Image::filled(width, height);
    if (stbir_resize_uint8_generic(&image.pixels[0].r, image.width, image.height, 0, &result.pixels[0].r, width, height,
                                   0, 4, STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX,
                                   STBIR_COLORSPACE_LINEAR, nullptr) == 0)
        throw std::bad_alloc();
    return result;
}

void paste(const Image& source, Image& target, int left, int top) {
    for (int y = 0; y < source.height; ++y) std::copy_n(&source.at(0, y), source.width, &target.at(left, top + y));
}

}  // namespace mote
