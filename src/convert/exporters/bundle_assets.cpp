#include "convert/exporters/bundle_assets.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "asset/builtin.h"
#include "asset/deep_image.h"
#include "asset/formats/gltf.h"
#include "asset/other_formats.h"
#include "asset/pack/format.h"
#include "asset/sequence.h"
#include "effect/text.h"

namespace mote {
namespace {

std::string stem_for(const Path& file) {
    const std::optional<NumberedName> numbered = NumberedName::of(file);
    const std::string stem = numbered ? numbered->before.substr(0, numbered->before.find_last_not_of("_-. ") + 1)
                                      : text_of((file.has_filename() ? file : file.parent_path()).stem());
    return stem.empty() || stem.starts_with('.') ? "frames" : safe_name(stem);
}

/// A pack keeps the range of a PNG alone.
bool ships_as_it_is(std::string_view file, bool keeps_range) {
    return other_format(file) == nullptr && !(keeps_range && file.starts_with("#?"));
}

std::string png_of(const Image& image, bool keeps_range) {
    return keeps_range ? encode_deep_png(image) : encode_png(image);
}

BundledAsset sheet_files(const std::string& name, Atlas atlas, std::string png) {
    atlas.pages[0].path = name + ".png";
    BundledAsset files{{atlas.pages[0].path, std::move(png)}};
    if (!atlas.plain) files.insert(files.begin(), {name + ".json", write_json_atlas(atlas)});
    return files;
}

/// An image for each frame, and a list of them. Unlike a folder, a list plays nothing that is left over beside it.
/// `original` gives the file of a page that is one whole frame, if it has one.
template <class Original>
BundledAsset frame_files(const std::string& stem, const Atlas& atlas, std::span<const std::size_t> frames,
                         const std::string& clip, bool keeps_range, const Original& original) {
    BundledAsset files{{stem + ".json", ""}};
    Atlas list;
    AtlasClip played{clip};
    std::map<std::size_t, std::size_t> places;
    for (const std::size_t index : frames) {
        const auto [place, is_new] = places.try_emplace(index, places.size());
        played.frames.push_back(place->second);
        if (!is_new) continue;
        const AtlasFrame& source = atlas.frames[index];
        const AtlasPage& page = atlas.pages[source.page];
        Image image = cut_frame(page.image, source);
        const std::string* bytes = original(page);
        if (bytes != nullptr && !ships_as_it_is(*bytes, keeps_range)) bytes = nullptr;
        const std::string name = fmt::format("{}/{:04}", stem, place->second);
        files.push_back({name + (bytes != nullptr ? lower_case(text_of(path_from(page.path).extension())) : ".png"),
                         bytes != nullptr ? *bytes : png_of(image, keeps_range)});
        list.frames.push_back(
            {.name = name, .page = place->second, .pivot = source.pivot, .duration = source.duration});
        list.frames.back().place({0, 0}, {image.width, image.height}, 0);
        list.pages.push_back({files.back().name, page.premultiplied, std::move(image)});
    }
    if (!clip.empty()) list.clips.push_back(std::move(played));
    files[0].bytes = write_json_atlas(list);
    return files;
}

}  // namespace

AssetBundler::AssetBundler(Path folder, const AssetCache* loaded)
    : folder_(std::move(folder)), assets_(Files{[this](const Path& path) {
          Result<std::string> bytes = read_file(path);
          if (bytes) read_[path] = *bytes;
          return bytes;
      }}) {
    if (loaded != nullptr) assets_.copy_packed(*loaded);
}

Result<BundledAsset> AssetBundler::mesh(const std::string& path) {
    const Path file = folder_ / path_from(path);
    return assets_.mesh(path, folder_).map([&](const std::shared_ptr<const Mesh>& mesh) -> BundledAsset {
        // A glTF may hold, or name, images and data that are no part of its triangles.
        if (is_packed(path) || is_gltf(read_.at(file)) || other_format(read_.at(file)) != nullptr)
            return {{stem_for(file) + ".glb", write_glb(*mesh)}};
        return {{text_of(file.filename()), read_.at(file)}};
    });
}

/// Nothing if the files as they are would bring along a page that is not drawn, or would not be found again.
std::optional<BundledAsset> AssetBundler::copies(const Path& file, const Atlas& atlas,
                                                 std::span<const std::size_t> frames, bool keeps_range) const {
    if (!read_.contains(file) || !atlas.warnings.empty() || !ships_as_it_is(read_.at(file), keeps_range))
        return std::nullopt;
    BundledAsset files{{text_of(file.filename()), read_.at(file)}};
    if (atlas.pages[0].path == files[0].name) return files;  // An image, or an animation.
    std::set<std::size_t> drawn;
    for (const std::size_t frame : frames) drawn.insert(atlas.frames[frame].page);
    const std::vector<Path> sources = assets_.sources(text_of(file), "");
    if (drawn.size() < atlas.pages.size()) return std::nullopt;
    for (const Path& source : std::span(sources).subspan(1)) {
        const Path name = source.lexically_proximate(file.parent_path());
        if (name.is_absolute() || std::ranges::count(name, Path("..")) > 0 ||
            !ships_as_it_is(read_.at(source), keeps_range))
            return std::nullopt;
        files.push_back({text_of(name), read_.at(source)});
    }
    const auto is_absolute = [](const AtlasPage& page) { return path_from(page.path).is_absolute(); };
    return std::ranges::any_of(atlas.pages, is_absolute) ? std::nullopt : std::optional(std::move(files));
}

bool AssetBundler::is_copied(const std::string& path, const std::string& clip, bool keeps_range) {
    const auto atlas = assets_.atlas(path, folder_);
    const auto frames = atlas.and_then([&](const auto& held) { return find_clip(*held, clip); });
    if (!frames || path.starts_with(builtin_prefix)) return true;
    return (*atlas)->plain ||
           (!is_packed(path) && copies(folder_ / path_from(path), **atlas, *frames, keeps_range).has_value());
}

Result<BundledAsset> AssetBundler::texture(const std::string& path, const std::string& clip, const std::string& layout,
                                           bool keeps_range) {
    auto loaded = assets_.atlas(path, folder_);
    if (!loaded) return failure(loaded.error());
    // Once the frames that divide it have been cut apart, so must its own be.
    const bool is_divided = (*loaded)->plain && !layout.empty() && !is_copied(layout, clip, keeps_range) &&
                            assets_.atlas(layout, folder_).value()->pages.size() == 1;
    if (is_divided) {
        const std::shared_ptr<const Atlas> frames = assets_.atlas(layout, folder_).value();
        loaded = std::make_shared<const Atlas>(Atlas{(*loaded)->pages, frames->frames, frames->clips});
    }
    const Atlas& atlas = **loaded;
    if (path.starts_with(builtin_prefix) && !is_divided) {
        const std::string name = path.substr(builtin_prefix.size());
        return sheet_files(name, atlas, std::string(builtin_png(name)));
    }

    const Path file = folder_ / path_from(path);
    if (atlas.plain && (is_packed(path) || is_gltf_name(path) || !ships_as_it_is(read_.at(file), keeps_range)))
        return sheet_files(stem_for(file), atlas, png_of(atlas.pages[0].image, keeps_range));
    const Result<std::vector<std::size_t>> frames = find_clip(atlas, atlas.plain ? "" : clip);
    if (!frames) return failure(frames.error());
    if (std::optional<BundledAsset> copied = is_divided ? std::nullopt : copies(file, atlas, *frames, keeps_range))
        return *std::move(copied);
    const bool is_sequence = !read_.contains(file) && !is_divided && !is_packed(path);
    return frame_files(stem_for(file), atlas, *frames, clip, keeps_range, [&](const AtlasPage& page) {
        return is_sequence ? &read_.at(sequence_folder(file) / path_from(page.path)) : nullptr;
    });
}

}  // namespace mote
