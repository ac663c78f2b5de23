#include <fmt/core.h>

#include <algorithm>

#include "asset/preset_file.h"
#include "convert/import.h"
#include "convert/output.h"

namespace mote {

Result<Path> place_texture(Atlas atlas, const Path& folder, std::string_view stem) {
    const std::string image = encode_png(atlas.pages[0].image);
    for (int number = 1;; ++number) {
        const std::string name = safe_name(stem) + (number > 1 ? fmt::format("_{}", number) : "");
        atlas.pages[0].path = name + ".png";
        OutputFiles outputs{{name + ".png", image}};
        if (!atlas.plain) outputs.push_back({name + ".json", write_json_atlas(atlas)});
        const auto is_free = [&](const OutputFile& output) {
            std::error_code absent;
            const Path path = folder / path_from(output.name);
            return !std::filesystem::exists(std::filesystem::symlink_status(path, absent)) ||
                   read_file(path) == output.bytes;
        };
        if (std::ranges::all_of(outputs, is_free))
            return write_outputs(outputs, folder).map([&] { return folder / path_from(outputs.back().name); });
    }
}

Result<void> place_textures(Imported& imported, const Path& source_folder, const Path& folder, std::string_view stem,
                            const Path& preset_folder) {
    relocate(record(imported.effect), source_folder, preset_folder);
    for (const auto& [emitter, atlas] : imported.textures) {
        const Result<Path> placed = place_texture(atlas, folder, stem);
        if (!placed) return failure(placed.error());
        imported.effect.emitters[emitter].texture.path = path_in_preset(*placed, preset_folder);
    }
    return {};
}

}  // namespace mote
