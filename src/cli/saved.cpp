// bake --saved and export --saved.

#include "asset/preset_file.h"
#include "bake/saved_exports.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "output/variant_names.h"

namespace mote {
namespace {

int run_saved_one(const Path& preset, const SavedExports& saved, bool bakes, bool force) {
    const std::string file = text_of(preset);
    const Destination& destination = bakes ? static_cast<const Destination&>(*saved.bake) : *saved.engine;
    if (destination.path.empty())
        return complain(file, "its settings have no output of its own yet; export it once from the editor");
    const auto run = [&](const Changes& changes) {
        const Path output =
            bakes && destination.all_variants ? variant_path(destination.path, changes.variant) : destination.path;
        if (!bakes) {
            return run_export(file, changes, text_of(output),
                              {saved.engine->style.target, saved.engine->style.flat, force,
                               variant_stem(preset_stem(preset), changes.variant)});
        }
        std::error_code reported_by_the_write;
        std::filesystem::create_directories(output.parent_path(), reported_by_the_write);
        return run_bake(file, changes, text_of(output), saved.bake->settings, force);
    };
    return destination.all_variants ? for_each_variant(file, {}, run) : run({.variant = destination.variant});
}

}  // namespace

int run_saved(const std::string& file, bool bakes, bool force) {
    std::vector<Path> presets{path_from(file)};
    if (!std::filesystem::exists(presets[0])) return complain(file, "No such file or directory");
    if (std::filesystem::is_directory(presets[0])) {
        presets.clear();
        for (const auto& entry : std::filesystem::recursive_directory_iterator(
                 path_from(file), std::filesystem::directory_options::skip_permission_denied)) {
            if (text_of(entry.path()).ends_with(".mote.json")) presets.push_back(entry.path());
        }
        std::ranges::sort(presets);
    }
    int status = exit_done;
    bool found = false;
    for (const Path& preset : presets) {
        const Result<SavedExports> saved = read_saved_exports(preset);
        if (saved && !(bakes ? saved->bake.has_value() : saved->engine.has_value())) continue;
        found = true;
        status =
            std::max(status, saved ? run_saved_one(preset, *saved, bakes, force) : complain("mote", saved.error()));
    }
    return found ? status : complain(file, "no settings have been saved; export once from the editor");
}

}  // namespace mote
