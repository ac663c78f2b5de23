#include "asset/other_formats.h"

#include <fmt/core.h>

namespace mote {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view as_png = "save it as PNG, or as EXR to keep its range";
constexpr std::string_view bake_it = "record it as a sprite sheet in Effekseer, and use that as a texture";
constexpr std::string_view as_gltf = "export it as glTF, FBX or OBJ";

constexpr auto other_formats = std::to_array<OtherFormat>({
    {"WEBPVP8", 8, Holds::Image, "a WebP image"},
    {"II*\0"sv, 0, Holds::Image, "a TIFF image"},
    {"MM\0*"sv, 0, Holds::Image, "a TIFF image"},
    {"DDS |\0"sv, 0, Holds::Image, "a DDS image"},
    {"v/1\x01", 0, Holds::Image, "an EXR image"},
    {"\xe0\xa5", 4, Holds::Sheet, "an Aseprite file"},
    {"fileFormatVersion:", 0, Holds::Sheet, "a Unity .meta file"},
    {"[gd_resource", 0, Holds::Sheet, "a Godot resource"},
    {"bplist", 0, Holds::PropertyList, "a binary property list"},
    {"Kaydara FBX Binary", 0, Holds::Mesh, "an FBX file"},
    {"; FBX", 0, Holds::Mesh, "an FBX file"},
    {"FBXHeaderExtension", 0, Holds::Mesh, "an FBX file"},
    {"\xabKTX 20", 0, Holds::Unread, "a KTX2 texture", as_png},
    {"\xabKTX 11", 0, Holds::Unread, "a KTX texture", as_png},
    {"ftypavi", 4, Holds::Unread, "an AVIF image", as_png},
    {"gimp xcf", 0, Holds::Unread, "a GIMP file", as_png},
    {"BLENDER", 0, Holds::Unread, "a Blender file", as_gltf},
    {"EFKE", 0, Holds::Unread, "an Effekseer project", bake_it},
    {"SKFE", 0, Holds::Unread, "an Effekseer effect", bake_it},
    {"RSRC", 0, Holds::Unread, "a binary Godot scene or resource", "save it in Godot as .tscn or .tres"},
    {"RSCC", 0, Holds::Unread, "a binary Godot scene or resource", "save it in Godot as .tscn or .tres"},
    {lfs_signature, 0, Holds::Unread, "a Git LFS pointer", "run \"git lfs pull\" to fetch the file itself"},
});

/// It may begin with an XML declaration and comments.
constexpr OtherFormat svg{"<svg", 0, Holds::Unread, "an SVG drawing", "export it as PNG"};

const OtherReaders* installed_readers = nullptr;

}  // namespace

const OtherFormat* other_format(std::string_view bytes) {
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
    if (bytes.starts_with("\xff\xd8\xff")) return nullptr;  // A JPEG's fifth and sixth bytes may be anything.
    for (const OtherFormat& format : other_formats) {
        if (format.offset < bytes.size() && bytes.substr(format.offset).starts_with(format.signature)) return &format;
    }
    return bytes.starts_with('<') && bytes.substr(0, 1024).find(svg.signature) != std::string_view::npos ? &svg
                                                                                                         : nullptr;
}

void install_other_readers(const OtherReaders& readers) {
    installed_readers = &readers;
}

Result<const OtherReaders*> readers_for(const OtherFormat& format, Holds wanted) {
    if (format.holds == Holds::Unread)
        return failure(fmt::format("this is {}, which Mote does not read; {}", format.name, format.advice));
    if (format.holds != wanted)
        return failure(
            fmt::format("this is {}, and {} is needed", format.name, wanted == Holds::Mesh ? "a mesh" : "an image"));
    if (installed_readers != nullptr) return installed_readers;
    return failure(fmt::format("this is {}, which a game does not read; export a pack: mote export PRESET --to pack",
                               format.name));
}

}  // namespace mote
