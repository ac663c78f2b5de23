// Godot's SpriteFrames: named animations of whole images, or of AtlasTextures cut from them.
#include <fmt/core.h>

#include "artwork/artwork.h"
#include "artwork/godot_project.h"
#include "asset/formats/formats.h"

namespace mote {
namespace {

class SpriteFramesReader {
public:
    SpriteFramesReader(const Path& path, const Files& files) : folder_(path.parent_path()), files_(files) {}

    void add_animation(const GodotObject& owner, const Tree& animation) {
        AtlasClip clip{valid_utf8(animation["name"].text)};
        const double pace = std::max(animation["speed"].number(5), 1e-3);
        for (const Tree& item : animation["frames"].items) {
            if (atlas.frames.size() == most_frames)
                throw AtlasError("", fmt::format("more than the limit of {} frames", most_frames));
            // Godot 3 lists the textures themselves.
            const GodotObject texture = owner.object_at(item.keys.empty() ? item : item["texture"]);
            AtlasFrame frame{.name = fmt::format("{}_{}", clip.name, clip.frames.size()),
                             .duration = std::clamp(item["duration"].number(1) / pace, 0.0, 1e6)};
            place(frame, texture);
            clip.frames.push_back(atlas.frames.size());
            atlas.frames.push_back(std::move(frame));
        }
        if (!clip.frames.empty()) atlas.clips.push_back(std::move(clip));
    }

    Atlas atlas;

private:
    void place(AtlasFrame& frame, const GodotObject& texture) {
        if (!texture) {
            // An empty frame, which is a pause.
            frame.page = page_of({}, frame);
            return frame.place({0, 0}, {1, 1}, 0);
        }
        const bool is_cut = texture.type == "AtlasTexture" && texture.file.empty();
        const GodotObject whole = is_cut ? texture.object("atlas") : texture;
        if (whole.file.empty() || !whole.fault.empty())
            throw AtlasError(fmt::format("frame \"{}\"", frame.name),
                             whole.fault.empty() ? "its texture is not an image file" : whole.fault);
        frame.page = page_of(whole.file, frame);
        const Image& image = atlas.pages[frame.page].image;
        const glm::dvec4 region = texture["region"].parts();
        const glm::dvec4 margin = texture["margin"].parts();
        frame.place(region, {region.z > 0 ? region.z : image.width, region.w > 0 ? region.w : image.height}, 0);
        frame.offset = margin;
        frame.source_size += glm::dvec2(margin.z, margin.w);
    }

    std::size_t page_of(const Path& file, const AtlasFrame& frame) {
        const auto [entry, is_new] = pages_.try_emplace(file, atlas.pages.size());
        if (!is_new) return entry->second;
        const std::string name = text_of(file.lexically_proximate(folder_));
        Image image = file.empty() ? Image::filled(1, 1)
                                   : or_throw(files_.read(file).and_then(decode_image),
                                              fmt::format("frame \"{}\", page \"{}\"", frame.name, name));
        if ((pixels_ += image.pixels.size()) > most_texture_pixels)
            throw AtlasError("",
                             fmt::format("its images hold more than {} million pixels", most_texture_pixels / 1000000));
        atlas.pages.push_back({name, false, std::move(image)});
        return entry->second;
    }

    Path folder_;
    const Files& files_;
    std::map<Path, std::size_t> pages_;
    std::size_t pixels_ = 0;
};

}  // namespace

Atlas read_sprite_frames(const Path& path, const Files& files) {
    GodotProject project(path, files);
    const auto file = project.load(path);
    if (!file) throw AtlasError(file.error());
    const GodotObject frames = GodotObject::of(**file);
    if (frames.type != "SpriteFrames")
        throw AtlasError("", fmt::format("this Godot resource is a {}, and not SpriteFrames", valid_utf8(frames.type)));
    SpriteFramesReader reader(path, files);
    for (const Tree& animation : frames["animations"].items) reader.add_animation(frames, animation);
    return std::move(reader.atlas);
}

}  // namespace mote
