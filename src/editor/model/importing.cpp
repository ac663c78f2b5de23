#include "editor/model/importing.h"

#include "platform/system.h"

namespace mote {
namespace {

Path waiting_folder() {
    return state_folder() / "imported";
}

}  // namespace

Result<Document> imported_document(Imported imported, const Path& source) {
    const Path folder = std::filesystem::absolute(source).parent_path();
    return place_textures(imported, folder, waiting_folder(), text_of(source.stem()), folder).map([&] {
        Document document(std::move(imported.effect), folder);
        document.keep_own_version();
        return document;
    });
}

Result<void> bring_textures_along(Document& document, const Path& preset) {
    Effect effect = *document.effect();
    for (Emitter& emitter : effect.emitters) {
        const Path texture = document.folder() / path_from(emitter.texture.path);
        if (std::error_code absent; !std::filesystem::equivalent(texture.parent_path(), waiting_folder(), absent))
            continue;
        const Result<Atlas> atlas = load_atlas(texture);
        if (!atlas) continue;  // The editor is showing that already.
        const Result<Path> placed = place_texture(*atlas, preset.parent_path(), preset_stem(preset));
        if (!placed) return failure(placed.error());
        emitter.texture.path = path_in_preset(*placed, document.folder());
    }
    document.end_gesture();
    return document.edit(effect, "Keep the textures beside the preset");
}

}  // namespace mote
