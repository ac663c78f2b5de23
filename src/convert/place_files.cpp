#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "asset/formats/gltf.h"
#include "asset/preset_file.h"
#include "convert/import.h"
#include "effect/text.h"
#include "output/outputs.h"

namespace mote {
namespace {

/// The one to name comes last.
std::vector<Output> outputs_of(const NewFile& content, const Path& folder, const std::string& name) {
    if (const auto* mesh = std::get_if<Mesh>(&content))
        return {{.path = folder / path_from(name + ".glb"), .bytes = write_glb(*mesh)}};
    Atlas atlas = std::get<Atlas>(content);
    atlas.pages[0].path = name + ".png";
    std::vector<Output> outputs{{.path = folder / path_from(name + ".png"), .bytes = encode_png(atlas.pages[0].image)}};
    if (!atlas.plain) outputs.push_back({.path = folder / path_from(name + ".json"), .bytes = write_json_atlas(atlas)});
    return outputs;
}

}  // namespace

Result<Path> place_file(const NewFile& content, const Path& folder, std::string_view stem) {
    const OutputRules rules{SourceFiles()};
    for (int number = 1;; ++number) {
        const std::vector<Output> outputs =
            outputs_of(content, folder, safe_name(stem) + (number > 1 ? fmt::format("_{}", number) : ""));
        if (!std::ranges::all_of(outputs, [&](const Output& output) { return rules.is_free(output); })) continue;
        const Planned written = rules.write(outputs);
        return written ? Result<Path>(outputs.back().path) : failure(written.error().message);
    }
}

Result<void> place_files(Imported& imported, const Path& source_folder, const Path& folder, std::string_view stem,
                         const Path& preset_folder) {
    std::map<std::string*, std::string> uses;
    for_each_field(record(imported.effect), "", [&](const Field& field, const std::string& /*pointer*/) {
        if (names_file(field)) uses[std::get<std::string*>(field.value)] = *std::get<std::string*>(field.value);
    });
    relocate(record(imported.effect), source_folder, preset_folder);
    for (std::size_t i = 0; i < imported.new_files.size(); ++i) {
        const Result<Path> placed = place_file(imported.new_files[i], folder, stem);
        if (!placed) return failure(placed.error());
        for (const auto& [path, name] : uses) {
            if (name == fmt::format("{}{}", new_file_prefix, i)) *path = path_in_preset(*placed, preset_folder);
        }
    }
    return {};
}

}  // namespace mote
