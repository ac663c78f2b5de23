#include "editor/model/library.h"

#include "asset/embedded.h"
#include "asset/preset_file.h"
#include "effect/text.h"
#include "effect/variant_edits.h"
#include "output/outputs.h"
#include "platform/system.h"

#include <fmt/format.h>
#include <algorithm>

namespace mote {

EmbeddedFiles embedded_presets();

namespace {

struct Library {
    std::vector<Effect> presets;
    std::map<std::string, std::string_view> files;  ///< By the presets' names.
};

const Library& library() {
    static const Library all = [] {
        Library read;
        Diagnostics checked_by_tests;
        for (const EmbeddedFile& file : embedded_presets())
            read.files[read.presets.emplace_back(read_preset(file.bytes, checked_by_tests).value_or(Effect{})).name] =
                file.name;
        constexpr std::array<std::string_view, 8> showcase = {
            "Fountain", "Fire", "Explosion", "Portal", "Firework", "Sword trail", "Tornado", "Summoning circle"};
        std::ranges::sort(read.presets, {}, [&](const Effect& effect) {
            return std::pair(std::ranges::find(showcase, effect.name), effect.name);
        });
        return read;
    }();
    return all;
}

Path waiting_libraries() {
    return real_path(state_folder() / "library");
}

/// Returns the copy, which replaces nothing.
Result<Path> copy_beside(const Path& file, const Path& preset) {
    Diagnostics diagnostics;
    std::string text;
    std::optional<Effect> nested = read_preset_file(file, diagnostics, {}, &text);
    if (!nested) return failure(describe(text_of(file), *diagnostics.first_error()));
    const Effect original = *nested;
    if (const Result<void> brought = bring_library_along(*nested, file.parent_path(), preset); !brought)
        return failure(brought.error());
    relocate(*nested, file.parent_path(), preset.parent_path());
    if (*nested != original) text = write_preset(*nested);
    SourceFiles taken;
    taken.add(preset);
    const OutputRules rules(taken);
    for (int number = 1;; ++number) {
        const std::string name = preset_stem(file) + (number > 1 ? fmt::format("_{}", number) : "") + ".mote.json";
        const std::array outputs{Output{.path = preset.parent_path() / path_from(name), .bytes = text}};
        if (!rules.is_free(outputs[0])) continue;
        const Planned written = rules.write(outputs);
        return written ? Result<Path>(outputs[0].path) : failure(written.error().message);
    }
}

}  // namespace

std::span<const Effect> library_presets() {
    return library().presets;
}

const Path& library_folder() {
    static const Path folder = [] {
        // Each version of the library has its own, since recovered work may name an earlier one.
        std::uint64_t version = stable_hash("");
        for (const EmbeddedFile& file : embedded_presets()) version = stable_hash(file.bytes, version);
        Path own = waiting_libraries() / fmt::format("{:016x}", version);
        std::error_code shown_as_missing;
        std::filesystem::create_directories(own, shown_as_missing);
        for (const EmbeddedFile& file : embedded_presets()) {
            if (const Path path = own / file.name; read_file(path) != std::string(file.bytes))
                static_cast<void>(write_file(path, file.bytes));
        }
        return own;
    }();
    return folder;
}

Path library_file(const Effect& preset) {
    return library_folder() / library().files.at(preset.name);
}

Effect library_copy(const Effect& preset, const Path& folder) {
    Effect copy = preset;
    if (!copy.effects.empty()) relocate(copy, library_folder(), folder);
    return copy;
}

bool is_waiting_in_library(const Path& file) {
    return real_path(file).parent_path().parent_path() == waiting_libraries();
}

Result<void> bring_library_along(Effect& effect, const Path& folder, const Path& preset) {
    Result<void> result;
    change_with_variants(effect, [&](Effect& version) {
        for (NestedEffect& nested : version.effects) {
            const Path file = real_path(folder / path_from(nested.path));
            if (!result || !is_waiting_in_library(file)) continue;
            result =
                copy_beside(file, preset).map([&](const Path& copy) { nested.path = path_in_preset(copy, folder); });
        }
    });
    return result;
}

}  // namespace mote
