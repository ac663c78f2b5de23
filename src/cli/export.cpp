#include <fmt/core.h>

#include "cli/commands.h"

namespace mote {

int run_export(const std::string& file, const Changes& changes, const std::string& output,
               const ExportOptions& options) {
    std::optional<LoadedPreset> loaded = load_preset(file, changes);
    if (!loaded || !load_variants(file, *loaded)) return exit_bad_input;
    const std::shared_ptr<const Plan>& plan = loaded->plan;
    const Path preset = path_from(file);
    const ExportStyle style{options.target, options.flat.value_or(has_tag(*plan->effect, "2d"))};
    const auto written =
        export_effect(*plan,
                      {preset.parent_path(), path_from(output),
                       options.name.empty() ? preset_stem(preset) : options.name, style, &loaded->assets},
                      OutputRules(loaded->sources, options.force));
    if (!written) return complain(written.error());
    for (const Path& path : *written) fmt::print("{}\n", text_of(path));

    const Diagnostics losses = find_losses(*plan->source, style);
    report(file, losses);
    if (!losses.all().empty() && !is_exact(style.target))
        fmt::print(stderr, "To keep all of its look, bake it instead: see mote bake --help.\n");
    return exit_done;
}

}  // namespace mote
