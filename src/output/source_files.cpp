#include "output/source_files.h"

#include <algorithm>

#include "asset/builtin.h"
#include "asset/preset_file.h"
#include "asset/sequence.h"

namespace mote {

SourceFiles SourceFiles::of(const Path& preset, Effect effect, const Path& folder, const AssetCache& assets) {
    SourceFiles sources;
    if (!preset.empty()) sources.add(preset);
    for_each_field(record(effect), "", [&](const Field& field, const std::string& /*pointer*/) {
        const std::string path = names_file(field) ? *std::get<std::string*>(field.value) : "";
        if (path.empty() || path.starts_with(builtin_prefix)) return;
        const Path named = folder / path_from(path);
        sources.add(named);
        for (const Path& file : assets.sources(path, folder)) sources.add(file);
        if (std::error_code absent; !std::filesystem::is_regular_file(named, absent)) sources.sequences_.insert(named);
    });
    return sources;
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
