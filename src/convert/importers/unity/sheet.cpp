// The Texture Sheet Animation module.
#include <algorithm>

#include "convert/importers/unity/system.h"

namespace mote {
namespace {

std::optional<Image> sprite_image(const UnitySystem& from, const Tree& reference,
                                  std::map<Path, Result<Atlas>>& sheets) {
    const Path file = is_built_in(reference) ? Path() : from.assets.find(reference["guid"].text);
    if (file.empty() || sheets.size() > longest_list / 4) return std::nullopt;
    if (!sheets.contains(file)) sheets.emplace(file, load_atlas(Path(file) += ".meta", from.import.files()));
    const Result<Atlas>& atlas = sheets.at(file);
    if (!atlas) return std::nullopt;
    const auto frames = find_clip(
        *atlas, atlas->plain ? "" : name_of_slice(from.assets.texture_settings(file), reference["fileID"].id()));
    return frames ? std::optional(cut_frame(atlas->pages[0].image, atlas->frames[frames->front()])) : std::nullopt;
}

/// Sprites may be slices of several images, so they are gathered on one sheet.
void use_sprites(const UnitySystem& from, const Tree& sheet, Emitter& emitter) {
    std::map<Path, Result<Atlas>> sheets;
    std::vector<Image> images;
    std::size_t pixels = 0;
    for (const Tree& entry : sheet["sprites"].items) {
        if (entry["sprite"]["fileID"].id() == 0) continue;
        std::optional<Image> image = images.size() < longest_list && pixels < most_texture_pixels
                                         ? sprite_image(from, entry["sprite"], sheets)
                                         : std::nullopt;
        if (!image)
            return from.note("Texture Sheet Animation",
                             "a sprite is missing or past the limits, so the material's image stands in");
        pixels += images.emplace_back(*std::move(image)).pixels.size();
    }
    if (images.empty()) return;
    emitter.texture.columns = emitter.texture.rows = 1;
    const auto columns = static_cast<int>(std::ceil(std::sqrt(images.size())));
    from.import.use_sheet(std::move(images), columns);
    emitter.size_mode = SizeMode::Aspect;
}

void use_grid(const Tree& sheet, Emitter& emitter) {
    Texture& texture = emitter.texture;
    texture.columns = std::clamp(sheet["tilesX"].whole(1), 1, 256);
    texture.rows = std::clamp(sheet["tilesY"].whole(1), 1, 256);
    if (sheet["animationType"].whole() != 1) return;
    emitter.animation.random_row = sheet["rowMode"].flag(sheet["randomRow"].flag());
    if (emitter.animation.random_row) return;
    emitter.animation.first = std::clamp<Integer>(sheet["rowIndex"].whole(), 0, texture.rows - 1) * texture.columns;
    emitter.animation.last = emitter.animation.first + texture.columns - 1;
}

}  // namespace

void read_unity_sheet(const UnitySystem& from, Emitter& emitter) {
    enum { by_life, by_speed, by_rate };
    const Tree& sheet = from.module("UV");
    if (!sheet.exists()) return;
    if (sheet["mode"].whole() == 1) {
        use_sprites(from, sheet, emitter);
    } else if (!emitter.texture.path.empty() && emitter.texture.path != "builtin:square") {
        use_grid(sheet, emitter);
    }
    emitter.render.flip = glm::max(emitter.render.flip,
                                   glm::clamp(glm::dvec2(sheet["flipU"].number(), sheet["flipV"].number()), 0.0, 1.0));
    const Curve start = unity_curve(sheet["startFrame"]);
    const int timing = sheet["timeMode"].whole();
    if (timing == by_speed) from.note("Texture Sheet Animation", "frames follow life, and not speed");
    if (timing != by_rate)
        return animate_by(emitter, unity_curve(sheet["frameOverTime"]) * sheet["cycles"].number(1) + start, true);
    emitter.animation.mode = AnimationMode::Loop;
    emitter.animation.fps = std::clamp(sheet["fps"].number(30) * from.pace, 0.0, 10000.0);
    emitter.animation.random_start = start.is_random();
}

}  // namespace mote
