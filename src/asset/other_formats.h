#pragma once

// The formats that a game's runtime knows only by name, so that it stays small. The editor and the command line install
// readers for most of them, from src/artwork, and their packs and bundles hold those files converted.
#include "asset/atlas.h"
#include "asset/mesh.h"

namespace mote {

#if MOTE_PACKS_ONLY
inline constexpr bool reads_source_files = false;
#else
inline constexpr bool reads_source_files = true;
#endif

inline constexpr std::string_view lfs_signature = "version https://git-lfs";

enum class Holds { Image, Sheet, PropertyList, Mesh, Unread };

struct OtherFormat {
    std::string_view signature;
    std::size_t offset = 0;
    Holds holds = Holds::Unread;
    std::string_view name;
    std::string_view advice{};  ///< For one that nothing reads.
};

struct OtherReaders {
    Result<Image> (*image)(std::string_view bytes);
    /// With its pages' pixels. It throws AtlasError.
    Atlas (*sheet)(std::string_view bytes, const Path& path, const Files& files);
    Result<std::string> (*xml_of_property_list)(std::string_view bytes);
    Result<Mesh> (*mesh)(std::string_view bytes);
};

/// By its first bytes. Null for the runtime's own formats, and for unknown ones.
const OtherFormat* other_format(std::string_view bytes);

/// Before any file is loaded. They must last as long as the program.
void install_other_readers(const OtherReaders& readers);

/// Or else what the user can do about a file of that format, where one that holds `wanted` is needed.
Result<const OtherReaders*> readers_for(const OtherFormat& format, Holds wanted);

}  // namespace mote
