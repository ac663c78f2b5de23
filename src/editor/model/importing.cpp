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
    return place_files(imported, folder, waiting_folder(), text_of(source.stem()), folder).map([&] {
        Document document(std::move(imported.effect), folder);
        document.keep_own_version();
        return document;
    });
}

Result<void> bring_imported_files_along(Document& document, const Path& preset) {
    Effect effect = *document.effect();
    Result<void> result;
    for_each_field(record(effect), "", [&](const Field& field, const std::string& /*pointer*/) {
        if (!names_file(field) || !result) return;
        std::string& path = *std::get<std::string*>(field.value);
        const Path file = document.folder() / path_from(path);
        if (std::error_code absent; !std::filesystem::equivalent(file.parent_path(), waiting_folder(), absent)) return;
        const auto as_new = [](auto loaded) { return NewFile(std::move(loaded)); };
        const Result<NewFile> content =
            field.role == Role::MeshFile ? load_mesh(file).map(as_new) : load_atlas(file).map(as_new);
        if (!content) return;  // The editor is showing that already.
        result = place_file(*content, preset.parent_path(), preset_stem(preset)).map([&](const Path& placed) {
            path = path_in_preset(placed, document.folder());
        });
    });
    if (!result) return result;
    document.end_gesture();
    return document.edit(effect, "Keep the imported files beside the preset");
}

}  // namespace mote
