#pragma once

// The readers that the editor and the command line have, and a game does not. See asset/other_formats.h.
#include "asset/atlas.h"
#include "asset/mesh.h"

namespace mote {

/// From then on, textures and meshes load from these formats too.
void install_artwork_readers();

/// The first frame, of one that is animated.
Result<Image> decode_webp(std::string_view bytes);
Result<std::vector<TimedImage>> decode_webp_frames(std::string_view bytes, std::size_t most = most_frames + 1);
Result<Image> decode_tiff(std::string_view bytes);
Result<Image> decode_dds(std::string_view bytes);
Result<Image> decode_exr(std::string_view bytes);

/// In metres, with y up.
Result<Mesh> read_fbx(std::string_view bytes);

Result<std::string> xml_of_binary_plist(std::string_view bytes);

/// White space in it is passed over.
Result<std::string> decode_base64(std::string_view text);

// These throw AtlasError.
Atlas read_aseprite(std::string_view bytes, const std::string& name);
Atlas read_unity_slices(std::string_view text, const Path& path, const Files& files);
Atlas read_sprite_frames(const Path& path, const Files& files);

/// Adds a page, and a frame that is all of it. Throws AtlasError past the limit of frames.
void add_timed_frame(Atlas& atlas, const std::string& name, TimedImage frame);

}  // namespace mote
