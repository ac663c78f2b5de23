#include "output/source_files.h"

#include <algorithm>

#include "asset/builtin.h"
#include "asset/preset_file.h"
#include "asset/sequence.h"
#include "effect/variants.h"

namespace mote {

SourceFiles SourceFiles::of(const Path& preset, const Effect& effect, const Path& folder, const AssetCache& assets) {
    SourceFiles sources;
    if (!preset.empty()) sources.add(preset);
    sources.add_named_by(effect, folder, assets);
    return sources;
}

void SourceFiles::add_named_by(const Effect& effect, const Path& folder, const AssetCache& assets) {
    const auto add_named = [&](const Field& field, const std::string& /*pointer*/) {
        const std::string path = names_file(field) ? *std::get<std::string*>(field.value) : "";
        if (path.empty() || path.starts_with(builtin_prefix)) return;
        const Path named = folder / path_from(path);
        const bool is_new = !has(named);
        add(named);
        if (field.role == Role::PresetFile) {
            if (const PresetFile* nested = assets.known_preset(path, folder); nested != nullptr && is_new)
                add_named_by(nested->effect, folder_of_nested(path, folder), assets);
            return;
        }
        for (const Path& file : assets.sources(path, folder)) add(file);
        if (std::error_code absent; !std::filesystem::is_regular_file(named, absent)) sequences_.insert(named);
    };
    for (Effect& version : all_versions(effect)) for_each_field(record(version), "", add_named);
}

void SourceFiles::add(const Path& file) {
    if (const std::optional<FileId> id = file_id(file)) {
        present_.insert(*id);
    } else {
        absent_.insert(real_path(file));
    }
}

bool SourceFiles::has(const Path& file) const {
    // A path through a folder that is yet to be made, and back out of it, may still end at a file.
    const Path real = real_path(file);
    const std::optional<FileId> id = file_id(real);
    return id ? present_.contains(*id) : absent_.contains(real);
}

bool SourceFiles::would_play(const Path& file) const {
    return std::ranges::any_of(sequences_, [&](const Path& sequence) {
        const Path folder = real_path(sequence_folder(sequence) / "x").parent_path();
        const Path own = real_path(file.parent_path() / "x").parent_path();
        return (own == folder || (file_id(own) && file_id(own) == file_id(folder))) &&
               belongs_to_sequence(sequence, text_of(file.filename()));
    });
}

}  // namespace mote
