#pragma once

// A folder of the artist's own effects, images and meshes, and of what they have saved there by name.

#include <future>

#include "asset/files.h"
#include "effect/effect.h"

namespace mote {

struct ProjectFile {
    enum class Kind { Effect, Emitter, Texture, Mesh, Gradient, Curve, Swatch };
    Kind kind = Kind::Effect;
    Path path{};
    std::string folder{};  ///< From the project's, which is itself "".
    std::string name{};
    std::string tags{};
    std::filesystem::file_time_type changed{};
    std::optional<Track> track{};  ///< Of a gradient, a curve or a swatch that could be read.

    bool operator==(const ProjectFile&) const = default;
};

inline constexpr std::size_t most_project_files = 20000;

struct ProjectListing {
    Path root{};
    std::vector<ProjectFile> files{};  ///< By path.
    bool is_whole = true;              ///< False if the folder was too large to go through.

    bool operator==(const ProjectListing&) const = default;
};

/// Reads only those files that have changed since `before`. Hidden folders and exports' are passed over.
ProjectListing list_project(const Path& root, const ProjectListing& before = {});

/// Follows the folder on another thread, so that the editor never waits for it.
class Project {
public:
    /// Call it often. Returns whether the listing has changed. With an empty path there is no project.
    bool follow(const Path& root);
    [[nodiscard]] const ProjectListing& listing() const { return listing_; }
    [[nodiscard]] int version() const { return version_; }

    /// Where to save something of that name. It makes the folder, and fails if the name is taken.
    Result<Path> place_for(ProjectFile::Kind kind, const std::string& name);
    /// Saves a gradient, a curve or a swatch.
    Result<void> keep(ProjectFile::Kind kind, const std::string& name, Track track);

private:
    ProjectListing listing_;
    int version_ = 0;
    std::chrono::steady_clock::time_point next_look_;
    std::future<ProjectListing> looking_;
};

}  // namespace mote
