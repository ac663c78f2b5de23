#include <fmt/core.h>

#include <algorithm>

#include "asset/preset_file.h"
#include "convert/import.h"
#include "effect/text.h"
#include "output/outputs.h"

namespace mote {

Result<Path> place_texture(Atlas atlas, const Path& folder, std::string_view stem) {
    const OutputRules rules{SourceFiles()};
    const std::string image = encode_png(atlas.pages[0].image);
    for (int number = 1;; ++number) {
        const std::string name = safe_name(stem) + (number > 1 ? fmt::format("_{}", number) : "");
        atlas.pages[0].path = name + ".png";
        std::vector<Output> outputs{{.path = folder / path_from(name + ".png"), .bytes = image}};
        if (!atlas.plain)
            outputs.push_back({.path = folder / path_from(name + ".json"), .bytes = write_json_atlas(atlas)});
        if (!std::ranges::all_of(outputs, [&](const Output& output) { return rules.is_free(output); })) continue;
        const Planned written = rules.write(outputs);
        return written ? Result<Path>(outputs.back().path) : failure(written.error().message);
    }
}

Result<void> place_textures(Imported& imported, const Path& source_folder, const Path& folder, std::string_view stem,
                            const Path& preset_folder) {
    relocate(imported.effect, source_folder, preset_folder);
    for (const auto& [emitter, atlas] : imported.textures) {
        const Result<Path> placed = place_texture(atlas, folder, stem);
        if (!placed) return failure(placed.error());
        imported.effect.emitters[emitter].texture.path = path_in_preset(*placed, preset_folder);
    }
    return {};
}

}  // namespace mote
