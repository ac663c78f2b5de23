#include <fmt/core.h>

#include "bake/job.h"
#include "cli/commands.h"
#include "platform/headless.h"

namespace mote {

int run_bake(const std::string& file, const Changes& changes, const std::string& output, const BakeSettings& settings,
             bool force) {
    const Result<BakeFormat> format = bake_format_of(path_from(output));
    const bool in_range = settings.first() + settings.count() <= settings.frames;
    if (!format || !in_range) {
        in_range ? complain(output, format.error())
                 : complain("--range", fmt::format("the last frame is {}", settings.frames - 1));
        return exit_bad_usage;
    }
    const std::optional<LoadedPreset> loaded = load_preset(file, changes);
    if (!loaded) return exit_bad_input;
    const std::shared_ptr<const Plan>& plan = loaded->plan;
    SourceFiles sources = loaded->sources;
    if (!settings.palette.empty()) sources.add(settings.palette);
    const OutputRules rules(sources, force);
    const auto outputs = baked_outputs(path_from(output), settings);
    if (!outputs) return complain(output, outputs.error());
    if (const Planned allowed = rules.check(*outputs); !allowed) return complain(allowed.error());
    OpenedWriter writer = open_writer(path_from(output), settings, rules);
    if (!writer) return complain(output, writer.error());
    const auto graphics = HeadlessContext::open(load_gl);
    if (!graphics) return complain("mote", graphics.error());

    const auto context = Engine().make_context();
    auto baker = Baker::make(*context, *plan, settings);
    if (!baker) return complain(file, baker.error());
    Renderer renderer;
    Progress progress(output);
    BakeJob job(*std::move(baker), *std::move(writer), settings);
    for (; !job.finished(); progress.show(job.progress())) {
        if (const Result<void> worked = job.work(renderer); !worked) return complain(output, worked.error());
    }
    if (!job.warning().empty()) complain(output, "warning: " + job.warning());
    return exit_done;
}

}  // namespace mote
