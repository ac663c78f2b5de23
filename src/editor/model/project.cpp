#include "editor/model/project.h"

#include <fmt/format.h>

#include "asset/image.h"
#include "asset/mesh.h"
#include "asset/preset_file.h"
#include "effect/preset.h"
#include "effect/record_json.h"
#include "effect/text.h"
#include "platform/system.h"

namespace mote {
namespace {

using FileKind = ProjectFile::Kind;

struct Shelf {
    FileKind kind;
    std::string_view folder, ending;
};
constexpr std::array<Shelf, 4> shelves = {{{FileKind::Emitter, "emitters", ".emitter.mote.json"},
                                           {FileKind::Gradient, "gradients", ".gradient.json"},
                                           {FileKind::Curve, "curves", ".curve.json"},
                                           {FileKind::Swatch, "swatches", ".swatch.json"}}};

/// And the length of the ending that tells.
std::optional<std::pair<FileKind, std::size_t>> kind_of_file(const std::string& name) {
    for (const Shelf& shelf : shelves) {
        if (name.ends_with(shelf.ending)) return std::pair(shelf.kind, shelf.ending.size());
    }
    if (name.ends_with(".mote.json")) return std::pair(FileKind::Effect, std::string_view(".mote.json").size());
    const std::string ending = name.substr(std::min(name.rfind('.'), name.size()));
    if (std::ranges::count(image_endings, ending) > 0 || ending == ".gif" || ending == ".apng" || ending == ".atlas" ||
        ending == ".ase" || ending == ".aseprite")
        return std::pair(FileKind::Texture, ending.size());
    if (std::ranges::count(mesh_endings, ending) > 0) return std::pair(FileKind::Mesh, ending.size());
    return std::nullopt;
}

Field saved_row(FileKind kind, Track& track) {
    return {.value = &track, .range = kind == FileKind::Curve ? Range{} : zero_to_one};
}

/// A file that cannot be read is listed all the same. Opening it says what is wrong.
void read_project_file(ProjectFile& file) {
    if (file.kind == FileKind::Texture || file.kind == FileKind::Mesh) return;
    const auto json = parse_json(read_file(file.path, largest_preset_bytes).value_or(""));
    if (!json) return;
    Diagnostics diagnostics;
    const JsonReader in(*json, "", diagnostics);
    if (file.kind == FileKind::Effect || file.kind == FileKind::Emitter) {
        if (in.has("tags")) assign(file.tags, in.at("tags").text());
        return;
    }
    Track track = Track::single(file.kind == FileKind::Curve ? Value::number(0) : Value::color(glm::dvec4(1)));
    read_field(in, saved_row(file.kind, track));
    if (!diagnostics.has_errors()) file.track = std::move(track);
}

}  // namespace

ProjectListing list_project(const Path& root, const ProjectListing& before) {
    namespace fs = std::filesystem;
    constexpr std::size_t most_entries = 10 * most_project_files;
    ProjectListing listing{root};
    std::error_code ended;
    std::size_t seen = 0;
    for (fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, ended);
         !ended && entry != fs::recursive_directory_iterator() && listing.is_whole; entry.increment(ended)) {
        listing.is_whole = ++seen < most_entries && listing.files.size() < most_project_files;
        const std::string name = text_of(entry->path().filename());
        if (name.starts_with('.') || name.ends_with("_files") || name == "node_modules") {
            entry.disable_recursion_pending();
            continue;
        }
        const auto kind = kind_of_file(lower_case(name));
        std::error_code gone;
        if (!kind || !entry->is_regular_file(gone)) continue;
        const std::string folder = text_of(entry->path().lexically_relative(root).parent_path());
        ProjectFile file{kind->first,
                         entry->path(),
                         valid_utf8(folder),
                         valid_utf8(name.substr(0, name.size() - kind->second)),
                         {},
                         entry->last_write_time(gone)};
        const auto known = std::ranges::lower_bound(before.files, file.path, {}, &ProjectFile::path);
        const bool is_known = known != before.files.end() && known->path == file.path && known->changed == file.changed;
        if (!is_known) read_project_file(file);
        listing.files.push_back(is_known ? *known : file);
    }
    std::ranges::sort(listing.files, {}, &ProjectFile::path);
    return listing;
}

bool Project::follow(const Path& root) {
    const int before = version_;
    const auto now = std::chrono::steady_clock::now();
    if (root != listing_.root) {
        listing_ = {root};
        next_look_ = now;
        ++version_;
    }
    if (!looking_.valid() && now >= next_look_ && !root.empty()) {
        looking_ = std::async(std::launch::async, list_project, root, listing_);
        next_look_ = now + std::chrono::seconds(2);
    }
    if (looking_.valid() && looking_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        if (ProjectListing found = looking_.get(); found.root == root && found != listing_) {
            listing_ = std::move(found);
            ++version_;
        }
    }
    return version_ != before;
}

Result<Path> Project::place_for(ProjectFile::Kind kind, const std::string& name) {
    if (listing_.root.empty()) return failure("there is no project folder yet. Choose one in the File menu");
    const Shelf& shelf = *std::ranges::find(shelves, kind, &Shelf::kind);
    const Path path = listing_.root / shelf.folder / path_from(safe_name(name) + std::string(shelf.ending));
    if (file_id(path)) return failure(fmt::format("{} exists already", text_of(path)));
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(path.parent_path(), reported_by_the_write);
    next_look_ = {};
    return path;
}

Result<void> Project::keep(ProjectFile::Kind kind, const std::string& name, Track track) {
    for (TrackKey& key : track.keys) key.value.parameter.clear();
    return place_for(kind, name).and_then([&](const Path& path) {
        return write_file(path, format_json(to_json(saved_row(kind, track))));
    });
}

}  // namespace mote
