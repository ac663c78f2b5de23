#pragma once

#include <set>

#include "asset/asset_cache.h"
#include "platform/system.h"

namespace mote {

/// The files that a command works from, each known by what it is and not by how its path is spelt.
class SourceFiles {
public:
    /// The preset, if it has a file, and all that the effect, its variants and its nested presets name.
    /// `assets` has loaded it from `folder`.
    static SourceFiles of(const Path& preset, const Effect& effect, const Path& folder, const AssetCache& assets);

    /// It need not exist: making a file that is looked for changes the effect too.
    void add(const Path& file);

    [[nodiscard]] bool has(const Path& file) const;
    /// Whether a new file there would become a frame of a sequence that is played.
    [[nodiscard]] bool would_play(const Path& file) const;

private:
    void add_named_by(const Effect& effect, const Path& folder, const AssetCache& assets);

    std::set<FileId> present_;
    std::set<Path> absent_;
    std::set<Path> sequences_;
};

}  // namespace mote
