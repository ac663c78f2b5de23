// The slices that Unity's sprite editor keeps in an image's .meta file.
#include <fmt/core.h>

#include "artwork/artwork.h"
#include "artwork/unity_yaml.h"
#include "asset/formats/formats.h"

namespace mote {
namespace {

glm::dvec2 pivot_of_slice(const Tree& slice) {
    // The centre, and then the corners and edges row by row. Past them is the slice's own, from its bottom left.
    constexpr auto places = std::to_array({4, 0, 1, 2, 3, 5, 6, 7, 8});
    const auto alignment = static_cast<std::size_t>(slice["alignment"].whole());
    if (alignment < places.size()) return glm::dvec2(places[alignment] % 3, places[alignment] / 3) / 2.0;
    const glm::dvec3 own = slice["pivot"].vector(glm::dvec3(0.5));
    return {own.x, 1 - own.y};
}

}  // namespace

Atlas read_unity_slices(std::string_view text, const Path& path, const Files& files) {
    constexpr std::size_t largest_meta_bytes = std::size_t{32} << 20;
    if (text.size() > largest_meta_bytes)
        throw AtlasError("", fmt::format("larger than an atlas's limit of {} MB", largest_meta_bytes >> 20));
    const auto meta = parse_yaml(text);
    if (!meta) throw AtlasError(meta.error());
    const Tree& importer = (*meta)["TextureImporter"];
    if (!importer.exists()) throw AtlasError("", "this .meta file is not an image's");
    const std::string name = text_of(path.stem());
    Atlas atlas = plain_atlas(name, or_throw(files.read(path.parent_path() / path.stem()).and_then(decode_image),
                                             fmt::format("page \"{}\"", name)));
    constexpr int multiple = 2;
    const std::vector<Tree>& slices = importer["spriteSheet"]["sprites"].items;
    if (importer["spriteMode"].whole() != multiple || slices.empty()) return atlas;
    if (slices.size() > most_frames) throw AtlasError("", fmt::format("more than the limit of {} frames", most_frames));

    atlas.plain = false;
    atlas.frames.clear();
    for (const Tree& slice : slices) {
        const Tree& rect = slice["rect"];
        const glm::dvec2 size(rect["width"].number(), rect["height"].number());
        atlas.frames.push_back({.name = valid_utf8(slice["name"].text), .pivot = pivot_of_slice(slice)});
        atlas.frames.back().place({rect["x"].number(), atlas.pages[0].image.height - rect["y"].number() - size.y}, size,
                                  0);
    }
    return atlas;
}

}  // namespace mote
