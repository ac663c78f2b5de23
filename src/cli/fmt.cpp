#include "cli/commands.h"
#include "effect/variants.h"

namespace mote {
namespace {

int format_file(const std::string& file, const std::string& output, const Changes& changes) {
    std::string earlier_text;
    std::optional<Effect> effect = load_effect(file, changes, &earlier_text);
    if (!effect) return exit_bad_input;
    const Path folder = path_from(file).parent_path();
    const Path target = path_from(output);
    // The preset itself is no source here: it alone may be rewritten in place.
    AssetCache assets;
    for (const Effect& version : all_versions(*effect)) {
        if (Diagnostics told_by_check; output != file) assets.load(version, folder, told_by_check);
    }
    const OutputRules rules(SourceFiles::of({}, *effect, folder, assets));
    // Through a link to the preset, its paths must stay right for the place where it really is.
    if (real_path(target) != real_path(path_from(file))) relocate(*effect, folder, target.parent_path());
    const Planned written = rules.write({{{target, Output::Claim::Named, {}, write_preset(*effect, earlier_text)}}});
    return written ? exit_done : complain(written.error());
}

}  // namespace

int run_fmt(const std::vector<std::string>& files, const std::string& output, const Changes& changes) {
    if (!output.empty() && files.size() > 1) {
        complain("mote fmt", "-o takes one FILE");
        return exit_bad_usage;
    }
    if (!changes.variant.empty() &&
        (output.empty() || real_path(path_from(output)) == real_path(path_from(files[0])))) {
        complain("mote fmt", "--variant writes that variant as a preset of its own, so it needs -o and another file");
        return exit_bad_usage;
    }
    int status = exit_done;
    for (const std::string& file : files)
        status = std::max(status, format_file(file, output.empty() ? file : output, changes));
    return status;
}

}  // namespace mote
