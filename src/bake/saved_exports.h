#pragma once

// How an effect was last baked and exported. That is kept beside its preset, in NAME.mote-export.json, which no game
// loads.

#include "bake/settings.h"
#include "convert/export.h"

namespace mote {

/// Where an output goes, and which versions of the effect.
struct Destination {
    Path path{};  ///< Absolute. Empty until it has been chosen.
    std::string variant{};
    bool all_variants = false;
};

struct SavedExports {
    struct Bake : Destination {
        BakeSettings settings{};
    };
    struct Engine : Destination {
        ExportStyle style{};
    };
    std::optional<Bake> bake{};
    std::optional<Engine> engine{};
    bool baked_last = true;

    [[nodiscard]] const Destination* last() const {
        if (baked_last) return bake ? &*bake : nullptr;
        return engine ? &*engine : nullptr;
    }
};

Path saved_exports_file(const Path& preset);

/// Empty if there is no such file. Settings that were saved for a preset of another name lose their paths, so that a
/// copy never writes over its original's outputs. The error names the file and the place.
Result<SavedExports> read_saved_exports(const Path& preset);
Result<void> write_saved_exports(SavedExports saved, const Path& preset);

}  // namespace mote
