#pragma once

#include "asset/preset_file.h"
#include "output/source_files.h"
#include "sim/plan.h"

namespace mote {

/// --variant, --set and --seed, which are made in that order.
struct Changes {
    std::optional<Integer> seed{};
    std::vector<std::string> settings{};  ///< Each is POINTER=JSON.

    std::string variant{};

    /// `read` gives the effect with some overrides made. The result of a variant has no variants.
    [[nodiscard]] std::optional<Effect> make(
        const std::function<std::optional<Effect>(std::span<const Override>)>& read, Diagnostics& diagnostics) const;
};

/// A preset that is ready to play, and the files that it is made from.
struct LoadedPreset {
    std::shared_ptr<const Plan> plan;
    SourceFiles sources;
    AssetCache assets;
};

/// These report what is wrong, and return nothing if that includes an error. `text` gets the file's own.
std::optional<Effect> load_effect(const std::string& file, const Changes& changes, std::string* text = nullptr);
/// Also takes a pack, whose textures and meshes go to `assets`.
std::optional<Effect> load_effect(const std::string& file, const Changes& changes, AssetCache& assets);
std::optional<LoadedPreset> load_preset(const std::string& file, const Changes& changes,
                                        Severity faulty_texture = Severity::Warning);
/// Loads each of its variants too, for its faults and its files. False if one has an error.
bool load_variants(const std::string& file, LoadedPreset& loaded, Severity faulty_texture = Severity::Warning);
std::optional<LoadedPreset> plan_effect(const std::string& file, Effect effect, AssetCache cache,
                                        Severity faulty_texture = Severity::Warning);

}  // namespace mote
