#include "asset/pack/packed_assets.h"

#include <fmt/core.h>

#include "asset/pack/byte_reader.h"
#include "asset/pack/format.h"
#include "effect/fields.h"

namespace mote {
namespace {

void insist(bool holds, const char* otherwise) {
    if (!holds) throw PackError(otherwise);
}

void insist(const Result<void>& checked) {
    if (!checked) throw PackError(checked.error());
}

glm::dvec2 read_pair(ByteReader& in) {
    const double x = in.f64();
    return {x, in.f64()};
}

Pixel read_pixel(ByteReader& in) {
    const std::string_view rgba = in.take(4);
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
}

Image read_changes(ByteReader& outer, const Image& before) {
    const std::string data = outer.inflated(5 * most_texture_pixels);
    ByteReader in(data);
    const std::uint32_t width = in.u32();
    const std::uint32_t height = in.u32();
    insist(check_image_size(width, height));
    std::vector<Pixel> palette(in.count(4, largest_palette, "colours"));
    for (Pixel& color : palette) color = read_pixel(in);
    const std::string_view changed = in.take((std::size_t{width} * height + 7) / 8);
    const glm::ivec2 size(width, height);
    Image image = size == glm::ivec2(before.width, before.height) ? before : Image::filled(size.x, size.y);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        if ((changed[i / 8] >> (i % 8) & 1) == 0) continue;
        if (palette.empty()) {
            image.pixels[i] = predicted_pixel(image, i) + read_pixel(in);
        } else {
            const std::size_t index = in.byte();
            insist(index < palette.size(), "a colour is not in its palette");
            image.pixels[i] = palette[index];
        }
    }
    return image;
}

std::vector<AtlasPage> read_pages(ByteReader& in) {
    std::vector<AtlasPage> pages(in.count(6, most_frames, "pages"));
    const Image none;
    const Image* before = &none;
    std::size_t pixels = 0;
    for (AtlasPage& page : pages) {
        page.premultiplied = in.byte() != 0;
        const auto coding = static_cast<PageCoding>(in.byte());
        insist(coding <= PageCoding::Changes, "a page has an unknown coding");
        Result<Image> image = coding == PageCoding::File ? decode_image(in.bytes()) : read_changes(in, *before);
        if (!image) throw PackError(image.error());
        page.image = *std::move(image);
        before = &page.image;
        pixels += page.image.pixels.size();
        insist(pixels <= most_texture_pixels, "its pages hold more than the limit of pixels");
    }
    return pages;
}

AtlasFrame read_packed_frame(ByteReader& in, std::span<const AtlasPage> pages) {
    AtlasFrame frame{.name = std::string(in.bytes()), .page = in.u32()};
    const glm::dvec2 corner = read_pair(in);
    frame.rect = {corner, read_pair(in)};
    frame.turn = in.byte() * 90;
    frame.source_size = read_pair(in);
    frame.offset = read_pair(in);
    frame.pivot = read_pair(in);
    if (const double duration = in.f64(); duration >= 0) frame.duration = duration;
    frame.aliases.resize(in.count(4, most_frames, "names"));
    for (std::string& alias : frame.aliases) alias = in.bytes();
    insist(frame.page < pages.size() && frame.turn < 360, "a frame has no such page or turn");
    insist(std::abs(frame.pivot.x) + std::abs(frame.pivot.y) + frame.duration.value_or(0) <= 3 * largest_number,
           "a frame's pivot or duration is out of range");
    insist(check_frame(frame, pages[frame.page]));
    return frame;
}

}  // namespace

Atlas read_packed_texture(std::string_view bytes) {
    ByteReader outer(bytes);
    Atlas atlas{read_pages(outer)};
    const std::string layout = outer.inflated(largest_file_bytes);
    ByteReader in(layout);
    atlas.plain = in.byte() != 0;
    atlas.frames.resize(in.count(101, most_frames, "frames"));
    insist(!atlas.frames.empty(), "it has no frames");
    for (AtlasFrame& frame : atlas.frames) frame = read_packed_frame(in, atlas.pages);
    atlas.clips.resize(in.count(12, 16 * most_frames, "clips"));
    for (AtlasClip& clip : atlas.clips) {
        clip.name = in.bytes();
        clip.frames.resize(in.count(4, 16 * most_frames, "frames in a clip"));
        insist(!clip.frames.empty(), "a clip has no frames");
        for (std::size_t& frame : clip.frames) {
            frame = in.u32();
            insist(frame < atlas.frames.size(), "a clip has no such frame");
        }
    }
    return atlas;
}

Mesh read_packed_mesh(std::string_view bytes) {
    constexpr std::size_t most_corners = 3 * most_triangles;
    const std::string data = ByteReader(bytes).inflated(8 + most_corners * (20 + 4 + 12));
    ByteReader in(data);
    std::vector<MeshVertex> distinct(in.count(20, most_corners, "vertices"));
    for (MeshVertex& vertex : distinct) {
        for (int axis = 0; axis < 3; ++axis) vertex.position[axis] = in.f32();
        for (int axis = 0; axis < 2; ++axis) vertex.uv[axis] = in.f32();
    }
    Mesh mesh{std::vector<MeshVertex>(in.count(4, most_corners, "corners"))};
    insist(!mesh.vertices.empty() && mesh.vertices.size() % 3 == 0, "its corners do not make triangles");
    ByteReader corners(in.take(4 * mesh.vertices.size()));
    for (MeshVertex& vertex : std::span(distinct).first(in.at_end() ? 0 : distinct.size())) {
        const std::uint32_t first = in.u32();
        vertex.normal = {first, first >> 16, in.u32(), 0};
        vertex.color = read_pixel(in);
    }
    std::size_t met = 0;
    for (MeshVertex& corner : mesh.vertices) {
        const std::size_t back = corners.u32();
        insist(back <= met && met - back < distinct.size(), "a corner has no such vertex");
        corner = distinct[back == 0 ? met++ : met - back];
    }
    insist(check_vertices(mesh));
    return mesh;
}

}  // namespace mote
