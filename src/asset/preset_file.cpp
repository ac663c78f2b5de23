#include "asset/preset_file.h"

#include "asset/builtin.h"
#include "asset/pack/pack.h"
#include "effect/variant_edits.h"

namespace mote {

Path real_path(const Path& path) {
    std::error_code error;
    const Path absolute = std::filesystem::absolute(path.empty() ? "." : path, error);
    const Path resolved = std::filesystem::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal() : resolved;
}

std::optional<Effect> read_preset_file(const Path& path, Diagnostics& diagnostics, std::span<const Override> overrides,
                                       std::string* text) {
    const Result<std::string> bytes = is_pack_file(path) ? failure("this is a pack; export it as a bundle to change it")
                                                         : read_file(path, largest_preset_bytes);
    if (bytes && text != nullptr) *text = *bytes;
    if (bytes) return read_preset(*bytes, diagnostics, overrides);
    diagnostics.error("", bytes.error());
    return std::nullopt;
}

std::string path_in_preset(const Path& file, const Path& folder) {
    return text_of((real_path(file.parent_path()) / file.filename()).lexically_proximate(real_path(folder)));
}

void relocate(const Record& record, const Path& from, const Path& to) {
    if (real_path(from) == real_path(to)) return;
    for_each_field(record, "", [&](const Field& field, const std::string& /*pointer*/) {
        if (!names_file(field)) return;
        std::string& path = *std::get<std::string*>(field.value);
        if (!path.empty() && !path.starts_with(builtin_prefix)) path = path_in_preset(from / path_from(path), to);
    });
}

void relocate(Effect& effect, const Path& from, const Path& to) {
    change_with_variants(effect, [&](Effect& version) { relocate(record(version), from, to); });
}

std::string preset_stem(const Path& path) {
    const Path stem = path.stem();
    return text_of(stem.extension() == ".mote" ? stem.stem() : stem);
}

}  // namespace mote
