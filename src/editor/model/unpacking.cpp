#include "editor/model/unpacking.h"

#include <fmt/core.h>

#include <algorithm>

#include "asset/pack/pack.h"
#include "convert/exporters/exporters.h"
#include "effect/variant_edits.h"
#include "platform/system.h"

namespace mote {
namespace {

constexpr std::string_view unpacked_stem = "unpacked";

Path unpacked_folder() {
    return real_path(state_folder() / "unpacked");
}

/// Copies a bundle's folder of files under a name that replaces nothing. Returns the copy.
Result<Path> copy_files(const Path& from, const Path& preset) {
    std::vector<std::pair<Path, std::string>> files;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(from, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->is_directory(error)) continue;
        Result<std::string> bytes = read_file(entry->path());
        if (!bytes) return failure(text_of(entry->path()) + ": " + bytes.error());
        files.emplace_back(entry->path().lexically_relative(from), *std::move(bytes));
    }
    if (error) return failure(text_of(from) + ": " + error.message());
    const OutputRules rules{SourceFiles()};
    for (int number = 1;; ++number) {
        const Path to = preset.parent_path() /
                        path_from(preset_stem(preset) + "_files" + (number > 1 ? fmt::format("_{}", number) : ""));
        std::vector<Output> outputs;
        outputs.reserve(files.size());
        for (const auto& [name, bytes] : files) outputs.push_back({.path = to / name, .bytes = bytes});
        if (!std::ranges::all_of(outputs, [&](const Output& output) { return rules.is_free(output); })) continue;
        const Planned written = rules.write(outputs);
        return written ? Result<Path>(to) : failure(written.error().message);
    }
}

}  // namespace

Result<Document> unpacked_document(const Path& pack) {
    const std::string name = text_of(pack.filename());
    AssetCache assets;
    Diagnostics diagnostics;
    std::optional<Effect> effect = read_pack_file(pack, assets, diagnostics);
    if (!effect) return failure(describe(name, *diagnostics.first_error()));

    // The preset's text has a hash of each asset, so it stands for the whole pack.
    const Path waiting = unpacked_folder() / fingerprint("pack", write_preset(*effect));
    const Exported bundle = export_bundle(*effect, {{}, waiting, std::string(unpacked_stem), {}, &assets},
                                          OutputRules(SourceFiles(), true));
    if (!bundle) return failure(bundle.error().message);
    effect = read_preset_file(bundle->front(), diagnostics);
    if (!effect) return failure(describe(name, *diagnostics.first_error()));

    const Path folder = std::filesystem::absolute(pack).parent_path();
    relocate(*effect, waiting, folder);
    if (effect->name.empty()) effect->name = preset_stem(pack);
    return Document(*std::move(effect), folder);
}

Result<void> bring_unpacked_files_along(Document& document, const Path& preset) {
    Effect effect = *document.effect();
    std::map<Path, Result<Path>> copies;
    const auto bring = [&](const Field& field, const std::string& /*pointer*/) {
        if (!names_file(field)) return;
        std::string& path = *std::get<std::string*>(field.value);
        const Path file = real_path(document.folder() / path_from(path));
        const Path files = file.parent_path();
        if (files.parent_path().parent_path() != unpacked_folder()) return;
        if (!copies.contains(files)) copies.emplace(files, copy_files(files, preset));
        if (const Result<Path>& copy = copies.at(files))
            path = path_in_preset(*copy / file.filename(), document.folder());
    };
    change_with_variants(effect, [&](Effect& version) { for_each_field(record(version), "", bring); });
    for (const auto& [files, copy] : copies) {
        if (!copy) return failure(copy.error());
    }
    document.end_gesture();
    return document.edit(effect, "Keep the files beside the preset");
}

}  // namespace mote
