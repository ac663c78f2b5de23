// Aseprite's own files. Each frame is its visible layers, flattened.
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <map>
#include <memory>

#include "artwork/artwork.h"
#include "artwork/blend_modes.h"
#include "asset/formats/formats.h"
#include "asset/pack/byte_reader.h"

namespace mote {
namespace {

/// Those that are unpacked and those that are laid over one another, together.
constexpr std::size_t most_aseprite_pixels = 4 * most_texture_pixels;

struct AsepriteLayer {
    std::size_t level = 0;
    bool visible = true;
    bool is_background = false;
    BlendMode mode = BlendMode::Normal;
    double opacity = 1;
    std::uint32_t tileset = 0;
};

struct Cel {
    glm::ivec2 corner{0};
    double opacity = 1;
    int lift = 0;  ///< Past how many layers it is drawn.
    std::shared_ptr<const Image> image{};
};

struct Tileset {
    Image tiles;  ///< One under another.
    int height = 0;
};

class AsepriteReader {
public:
    AsepriteReader(std::string_view bytes, const std::string& name) {
        ByteReader file(bytes);
        ByteReader header(file.take(128));
        header.take(6);
        const std::size_t count = word(header);
        size_ = read_size(header);
        pixel_bytes_ = word(header) / 8;
        flags_ = header.u32();
        const std::size_t usual_duration = word(header);
        header.take(8);
        clear_index_ = header.byte();
        if (pixel_bytes_ != 1 && pixel_bytes_ != 2 && pixel_bytes_ != 4) throw PackError("");
        if (count * area(size_) > most_texture_pixels)
            throw AtlasError("",
                             fmt::format("its frames hold more than {} million pixels", most_texture_pixels / 1000000));
        while (cels_.size() < count) {
            ByteReader frame(file.take(file.u32() - std::size_t{4}));
            if (word(frame) != 0xf1fa) throw PackError("");
            frame.take(2);
            const std::size_t duration = word(frame);
            frame.take(6);
            cels_.emplace_back();
            while (!frame.at_end()) read_chunk(frame.take(frame.u32() - std::size_t{4}));
            add_timed_frame(atlas, name,
                            {flattened(), static_cast<double>(duration > 0 ? duration : usual_duration) / 1000});
        }
        // A tag may outlast frames that have been deleted.
        std::erase_if(tags_, [&](const FrameTag& tag) { return tag.from >= std::ssize(cels_); });
        for (FrameTag& tag : tags_) tag.to = std::clamp<std::int64_t>(tag.to, tag.from, std::ssize(cels_) - 1);
        add_tagged_clips(tags_, "1.2", atlas);
        atlas.plain = count == 1 && tags_.empty();
    }

    Atlas atlas;

private:
    static std::size_t word(ByteReader& in) {
        const std::size_t low = in.byte();
        return low | std::size_t{in.byte()} << 8;
    }
    static int signed_word(ByteReader& in) { return static_cast<std::int16_t>(word(in)); }
    static std::string_view text(ByteReader& in) { return in.take(word(in)); }
    static std::size_t area(glm::ivec2 size) { return Image{size.x}.index(0, size.y); }
    static glm::ivec2 read_size(ByteReader& in) {
        const glm::ivec2 size{word(in), word(in)};
        if (const Result<void> fits = check_image_size(size.x, size.y); !fits) throw AtlasError("", fits.error());
        return size;
    }

    void spend(double pixels) {
        if ((work_ += pixels) > most_aseprite_pixels)
            throw AtlasError("", fmt::format("its layers hold more than the limit of {} million pixels",
                                             most_aseprite_pixels / 1000000));
    }

    /// The compressed data is all that is left of `in`, which is `chunk` from its start.
    static std::string inflate_rest(ByteReader& in, std::string_view chunk, std::size_t size) {
        constexpr std::size_t best_ratio = 1100;
        const std::string_view packed = chunk.substr(static_cast<std::size_t>(in.take(0).data() - chunk.data()));
        if (size > packed.size() * best_ratio) throw PackError("");
        std::string bytes(size, '\0');
        auto length = static_cast<uLongf>(size);
        if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length, reinterpret_cast<const Bytef*>(packed.data()),
                       static_cast<uLong>(packed.size())) != Z_OK ||
            length != size)
            throw PackError("");
        return bytes;
    }

    [[nodiscard]] Image image_of(std::string_view bytes, glm::ivec2 size, bool is_background) const {
        Image image = Image::filled(size.x, size.y);
        for (ByteReader in(bytes); Pixel & pixel : image.pixels) {
            const std::string_view own = in.take(pixel_bytes_);
            const auto index = static_cast<unsigned char>(own[0]);
            pixel = pixel_bytes_ == 4                         ? Pixel(own[0], own[1], own[2], own[3])
                    : pixel_bytes_ == 2                       ? Pixel(own[0], own[0], own[0], own[1])
                    : index == clear_index_ && !is_background ? Pixel(0)
                                                              : palette_[index];
        }
        return image;
    }

    void read_chunk(std::string_view chunk) {
        ByteReader in(chunk);
        switch (word(in)) {
            case 0x0004: return read_old_palette(in, 255);
            case 0x0011: return read_old_palette(in, 63);
            case 0x2004: return read_layer(in);
            case 0x2005: return read_cel(in, chunk);
            case 0x2018: return read_tags(in);
            case 0x2019: return read_palette(in);
            case 0x2023: return read_tileset(in, chunk);
            default: return;
        }
    }

    void read_old_palette(ByteReader& in, int full) {
        for (std::size_t packets = has_new_palette_ ? 0 : word(in), index = 0; packets > 0; --packets) {
            index += in.byte();
            for (int count = (in.byte() + 255) % 256 + 1; count > 0; --count)
                palette_[index++ % palette_.size()] =
                    Pixel(glm::ivec3{in.byte(), in.byte(), in.byte()} * 255 / full, 255);
        }
    }

    void read_palette(ByteReader& in) {
        has_new_palette_ = true;
        in.take(4);
        const std::size_t first = in.u32();
        const std::size_t last = in.u32();
        in.take(8);
        for (std::size_t index = first; index <= last && index < palette_.size(); ++index) {
            const bool is_named = (word(in) & 1) != 0;
            palette_[index] = Pixel{in.byte(), in.byte(), in.byte(), in.byte()};
            if (is_named) text(in);
        }
    }

    void read_layer(ByteReader& in) {
        enum : std::size_t { visible = 1, background = 8, reference = 64 };
        enum : std::size_t { group = 1, tilemap = 2 };
        const std::size_t flags = word(in);
        const std::size_t kind = word(in);
        AsepriteLayer layer{word(in), (flags & (visible | reference)) == visible, (flags & background) != 0};
        in.take(4);
        layer.mode =
            static_cast<BlendMode>(std::min<std::size_t>(word(in), static_cast<std::size_t>(BlendMode::Divide)));
        if (const double opacity = in.byte() / 255.0; (flags_ & (kind == group ? 2 : 1)) != 0) layer.opacity = opacity;
        in.take(3);
        text(in);
        if (kind == tilemap) layer.tileset = in.u32();
        while (!groups_.empty() && groups_.back().level >= layer.level) groups_.pop_back();
        if (!groups_.empty()) {
            layer.visible &= groups_.back().visible;
            layer.opacity *= groups_.back().opacity;
        }
        if (kind == group) groups_.push_back(layer);
        layers_.push_back(layer);
    }

    void read_cel(ByteReader& in, std::string_view chunk) {
        enum : std::size_t { raw, linked, compressed, tilemap };
        const std::size_t layer = word(in);
        if (layer >= layers_.size()) throw PackError("");
        if (!layers_[layer].visible) return;
        Cel cel{{signed_word(in), signed_word(in)}, in.byte() / 255.0};
        const std::size_t kind = word(in);
        cel.lift = signed_word(in);
        in.take(5);
        if (kind == linked) {
            const std::size_t frame = word(in);
            if (frame >= cels_.size() || !cels_[frame].contains(layer)) throw PackError("");
            cel.image = cels_[frame].at(layer).image;
        } else if (kind == tilemap) {
            cel.image = std::make_shared<Image>(read_tiles(in, chunk, tilesets_[layers_[layer].tileset]));
        } else {
            const glm::ivec2 size = read_size(in);
            const std::size_t bytes = area(size) * pixel_bytes_;
            spend(static_cast<double>(area(size)));
            cel.image = std::make_shared<Image>(
                image_of(kind == raw ? std::string(in.take(bytes)) : inflate_rest(in, chunk, bytes), size,
                         layers_[layer].is_background));
        }
        cels_.back()[layer] = cel;
    }

    Image read_tiles(ByteReader& in, std::string_view chunk, const Tileset& set) {
        const glm::ivec2 count = read_size(in);
        const glm::ivec2 tile(set.tiles.width, set.height);
        if (word(in) != 32 || set.height == 0)
            throw AtlasError("", "a tilemap's tiles are not in the file; convert it to a layer");
        const glm::uvec4 masks{in.u32(), in.u32(), in.u32(), in.u32()};  // The tile's number, and its three flips.
        in.take(10);
        spend(static_cast<double>(area(count)) * tile.x * tile.y);
        const std::string numbers = inflate_rest(in, chunk, 4 * area(count));
        ByteReader places(numbers);
        Image image = Image::filled(count.x * tile.x, count.y * tile.y);
        for (int i = 0; i < count.x * count.y; ++i) {
            const glm::uvec4 parts = masks & places.u32();
            if (parts.x >= static_cast<std::uint32_t>(set.tiles.height / tile.y)) continue;
            for (int k = 0; k < tile.x * tile.y; ++k) {
                const glm::ivec2 to(k % tile.x, k / tile.x);
                glm::ivec2 from(parts.y != 0 ? tile.x - 1 - to.x : to.x, parts.z != 0 ? tile.y - 1 - to.y : to.y);
                if (parts.w != 0) from = glm::min(glm::ivec2(from.y, from.x), tile - 1);
                image.at(i % count.x * tile.x + to.x, i / count.x * tile.y + to.y) =
                    set.tiles.at(from.x, static_cast<int>(parts.x) * tile.y + from.y);
            }
        }
        return image;
    }

    void read_tileset(ByteReader& in, std::string_view chunk) {
        const std::uint32_t id = in.u32();
        const std::uint32_t flags = in.u32();
        const std::uint32_t count = in.u32();
        const glm::ivec2 tile = read_size(in);
        in.take(16);
        text(in);
        if ((flags & 2) == 0) return;
        in.take((flags & 1) != 0 ? 12 : 4);
        spend(static_cast<double>(area(tile)) * count);
        const glm::ivec2 size(tile.x, tile.y * static_cast<int>(count));
        tilesets_[id] = {image_of(inflate_rest(in, chunk, area(size) * pixel_bytes_), size, false), tile.y};
    }

    void read_tags(ByteReader& in) {
        constexpr std::array directions = {"forward", "reverse", "pingpong", "pingpong_reverse"};
        std::size_t count = word(in);
        for (in.take(8); count > 0; --count) {
            FrameTag tag{"", static_cast<std::int64_t>(word(in)), static_cast<std::int64_t>(word(in)),
                         directions[in.byte() % directions.size()]};
            in.take(12);
            tag.name = valid_utf8(text(in));
            tags_.push_back(std::move(tag));
        }
    }

    Image flattened() {
        std::vector<std::pair<std::size_t, Cel>> cels(cels_.back().begin(), cels_.back().end());
        std::ranges::stable_sort(cels, {}, [](const auto& entry) {
            return std::pair(static_cast<int>(entry.first) + entry.second.lift, entry.second.lift);
        });
        Image frame = Image::filled(size_.x, size_.y);
        for (const auto& [index, cel] : cels) {
            const glm::ivec2 first = glm::max(cel.corner, 0);
            const glm::ivec2 end = glm::min(cel.corner + glm::ivec2(cel.image->width, cel.image->height), size_);
            spend(static_cast<double>(area(glm::max(end - first, 0))));
            for (int y = first.y; y < end.y; ++y) {
                for (int x = first.x; x < end.x; ++x)
                    frame.at(x, y) = blended(frame.at(x, y), cel.image->at(x - cel.corner.x, y - cel.corner.y),
                                             cel.opacity * layers_[index].opacity, layers_[index].mode);
            }
        }
        return frame;
    }

    glm::ivec2 size_{0};
    std::size_t pixel_bytes_ = 4;
    std::uint32_t flags_ = 0;
    std::uint8_t clear_index_ = 0;
    std::array<Pixel, 256> palette_{};
    bool has_new_palette_ = false;
    std::vector<AsepriteLayer> layers_;
    std::vector<AsepriteLayer> groups_;             ///< Those that the next layer may be in.
    std::vector<std::map<std::size_t, Cel>> cels_;  ///< Of each frame, by layer.
    std::map<std::uint32_t, Tileset> tilesets_;
    std::vector<FrameTag> tags_;
    double work_ = 0;
};

}  // namespace

Atlas read_aseprite(std::string_view bytes, const std::string& name) try {
    return std::move(AsepriteReader(bytes, name).atlas);
} catch (const PackError&) {
    throw AtlasError("", "the Aseprite file is truncated or damaged");
}

}  // namespace mote
