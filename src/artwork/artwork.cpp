#include "artwork/artwork.h"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <algorithm>

#include "asset/formats/formats.h"
#include "asset/other_formats.h"

namespace mote {
namespace {

Result<Image> decode_other_image(std::string_view bytes) {
    if (bytes.starts_with("RIFF")) return decode_webp(bytes);
    if (bytes.starts_with("DDS ")) return decode_dds(bytes);
    return bytes.starts_with("v/1") ? decode_exr(bytes) : decode_tiff(bytes);
}

Atlas read_other_sheet(std::string_view bytes, const Path& path, const Files& files) {
    const std::string_view signature = other_format(bytes)->signature;
    if (signature.starts_with("[gd_")) return read_sprite_frames(path, files);
    if (signature.starts_with("fileFormat")) return read_unity_slices(bytes, path, files);
    if (!signature.starts_with("WEBP")) return read_aseprite(bytes, text_of(path.filename()));
    Atlas atlas;
    for (TimedImage& frame : or_throw(decode_webp_frames(bytes)))
        add_timed_frame(atlas, text_of(path.filename()), std::move(frame));
    atlas.plain = atlas.frames.size() == 1;
    return atlas;
}

}  // namespace

void install_artwork_readers() {
    static constexpr OtherReaders readers{decode_other_image, read_other_sheet, xml_of_binary_plist, read_fbx};
    install_other_readers(readers);
}

void add_timed_frame(Atlas& atlas, const std::string& name, TimedImage frame) {
    if (atlas.frames.size() == most_frames)
        throw AtlasError("", fmt::format("more than the limit of {} frames", most_frames));
    atlas.frames.push_back({.name = fmt::format("{}_{}", text_of(path_from(name).stem()), atlas.frames.size()),
                            .page = atlas.pages.size(),
                            .duration = frame.duration});
    atlas.frames.back().place({0, 0}, {frame.image.width, frame.image.height}, 0);
    atlas.pages.push_back({name, false, std::move(frame.image)});
}

Result<std::string> decode_base64(std::string_view text) {
    // tinygltf's reader of data URIs is the base64 decoder that Mote already links.
    std::string uri = "data:application/octet-stream;base64,";
    std::ranges::copy_if(text, std::back_inserter(uri), [](char letter) { return letter > ' '; });
    std::vector<unsigned char> decoded;
    std::string type;
    if (!tinygltf::DecodeDataURI(&decoded, type, uri, 0, false)) return failure("it is not base64");
    return std::string(decoded.begin(), decoded.end());
}

}  // namespace mote
