#include "convert/exporters/pack_coding.h"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "asset/apng.h"
#include "asset/pack/format.h"

namespace mote {
namespace {

std::uint32_t number_of(Pixel pixel) {
    return static_cast<std::uint32_t>(pixel.r | pixel.g << 8 | pixel.b << 16 | pixel.a << 24);
}

/// A bit for each pixel says whether it has changed. Those that have follow: as places in a palette if one can hold
/// them, and else each as its difference from what its neighbours predict.
std::string write_changes(const Image& image, const Image& before) {
    const bool continues = image.width == before.width && image.height == before.height;
    std::string bits((image.pixels.size() + 7) / 8, '\0');
    std::vector<std::size_t> changed;
    std::map<std::uint32_t, std::size_t> palette;
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        if (image.pixels[i] == (continues ? before.pixels[i] : Pixel(0))) continue;
        bits[i / 8] = static_cast<char>(bits[i / 8] | 1 << (i % 8));
        changed.push_back(i);
        if (palette.size() <= largest_palette) palette[number_of(image.pixels[i])];
    }
    if (palette.size() > largest_palette) palette.clear();

    ByteWriter out;
    out.u32(static_cast<std::size_t>(image.width));
    out.u32(static_cast<std::size_t>(image.height));
    out.u32(palette.size());
    for (std::size_t next = 0; auto& [color, place] : palette) {
        out.u32(color);
        place = next++;
    }
    out.written += bits;
    for (const std::size_t i : changed) {
        const Pixel pixel = image.pixels[i];
        palette.empty() ? out.u32(number_of(pixel - predicted_pixel(image, i))) : out.byte(palette[number_of(pixel)]);
    }
    ByteWriter outer;
    outer.deflated(out.written);
    return outer.written;
}

void write_page(const AtlasPage& page, const Image& before, std::string_view file, ByteWriter& out) {
    out.byte(page.premultiplied ? 1 : 0);
    // Other kinds of file are hardly compressed, and a browser is spared their decoders.
    const bool is_still = (file.starts_with("\x89PNG") && !is_apng(file)) || file.starts_with("\xff\xd8\xff");
    const std::string still = is_still ? std::string(file) : encode_png(page.image);
    if (const std::string changes = is_still ? still : write_changes(page.image, before);
        changes.size() < still.size()) {
        out.byte(static_cast<std::size_t>(PageCoding::Changes));
        out.written += changes;
    } else {
        out.byte(static_cast<std::size_t>(PageCoding::File));
        out.bytes(still);
    }
}

void write_packed_frame(const AtlasFrame& frame, bool named, ByteWriter& out) {
    out.bytes(named ? frame.name : "");
    out.u32(frame.page);
    for (int i = 0; i < 4; ++i) out.f64(frame.rect[i]);
    out.byte(static_cast<std::size_t>(frame.turn / 90));
    for (const glm::dvec2& pair : {frame.source_size, frame.offset, frame.pivot}) {
        out.f64(pair.x);
        out.f64(pair.y);
    }
    out.f64(frame.duration.value_or(-1));
    out.u32(frame.aliases.size());
    for (const std::string& alias : frame.aliases) out.bytes(alias);
}

}  // namespace

void ByteWriter::u32(std::size_t value) {
    for (int shift = 0; shift < 32; shift += 8) byte(value >> shift);
}

void ByteWriter::u64(std::uint64_t value) {
    u32(static_cast<std::uint32_t>(value));
    u32(static_cast<std::uint32_t>(value >> 32));
}

void ByteWriter::f64(double value) {
    u64(std::bit_cast<std::uint64_t>(value));
}

void ByteWriter::bytes(std::string_view value) {
    u32(value.size());
    written += value;
}

void ByteWriter::deflated(std::string_view value) {
    uLongf size = compressBound(static_cast<uLong>(value.size()));
    std::string stream(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(value.data()),
                 static_cast<uLong>(value.size())) != Z_OK)
        throw std::bad_alloc();
    u32(value.size());
    bytes({stream.data(), size});
}

std::string write_packed_texture(const Atlas& atlas, const BundledAsset& files) {
    std::map<Path, std::string_view> by_name;
    for (const BundledFile& file : files) by_name[path_from(file.name).lexically_normal()] = file.bytes;
    ByteWriter out;
    out.u32(atlas.pages.size());
    const Image none;
    for (const Image* before = &none; const AtlasPage& page : atlas.pages)
        write_page(page, *std::exchange(before, &page.image), by_name[path_from(page.path).lexically_normal()], out);

    ByteWriter layout;
    layout.byte(atlas.plain ? 1 : 0);
    layout.u32(atlas.frames.size());
    // A plain image's one frame is named after its file, and copies under other names should still be equal.
    for (const AtlasFrame& frame : atlas.frames) write_packed_frame(frame, !atlas.plain, layout);
    layout.u32(atlas.clips.size());
    for (const AtlasClip& clip : atlas.clips) {
        layout.bytes(clip.name);
        layout.u32(clip.frames.size());
        for (const std::size_t frame : clip.frames) layout.u32(frame);
    }
    out.deflated(layout.written);
    return out.written;
}

// A corner is 0 for a new vertex, or else says how far back its vertex is. Small numbers deflate well.
std::string write_packed_mesh(const Mesh& mesh) {
    ByteWriter vertices;
    ByteWriter corners;
    ByteWriter shading;
    bool has_shading = false;
    std::unordered_map<std::string, std::size_t> places;
    for (const MeshVertex& vertex : mesh.vertices) {
        ByteWriter own;
        for (const float number : {vertex.position.x, vertex.position.y, vertex.position.z, vertex.uv.x, vertex.uv.y})
            own.u32(std::bit_cast<std::uint32_t>(number));
        ByteWriter more;
        const glm::u16vec4 normal = vertex.normal;
        more.u32(normal.x | std::uint32_t{normal.y} << 16);
        more.u32(normal.z);
        for (int part = 0; part < 4; ++part) more.byte(vertex.color[part]);
        has_shading |= vertex != MeshVertex{vertex.position, vertex.uv};
        const auto [entry, is_new] = places.try_emplace(own.written + more.written, places.size());
        if (is_new) vertices.written += own.written;
        if (is_new) shading.written += more.written;
        corners.u32(is_new ? 0 : places.size() - entry->second);
    }
    ByteWriter whole;
    whole.u32(places.size());
    whole.written += vertices.written;
    whole.u32(mesh.vertices.size());
    whole.written += corners.written;
    if (has_shading) whole.written += shading.written;
    ByteWriter out;
    out.deflated(whole.written);
    return out.written;
}

}  // namespace mote
