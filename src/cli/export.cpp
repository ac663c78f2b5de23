#include <fmt/core.h>

#include "cli/commands.h"

namespace mote {

int run_export(const std::string& file, const Changes& changes, const std::string& output,
               const ExportOptions& options) {
    const auto plan = load_plan(file, changes);
    if (!plan) return exit_bad_input;
    const Path preset = path_from(file);
    const ExportStyle style{options.target, options.flat.value_or(has_tag(*plan->effect, "2d"))};
    const Result<OutputFiles> files = export_effect(*plan, preset.parent_path(), preset_stem(preset), style);
    if (!files) return complain(file, files.error());
    if (const Result<void> written = write_outputs(*files, path_from(output), preset); !written)
        return complain("mote export", written.error());
    for (const OutputFile& written : *files) fmt::print("{}\n", text_of(path_from(output) / path_from(written.name)));

    const Diagnostics losses = find_losses(*plan->effect, style);
    report(file, losses);
    if (!losses.all().empty()) fmt::print(stderr, "To keep all of its look, bake it instead: see mote bake --help.\n");
    return exit_done;
}

}  // namespace mote
