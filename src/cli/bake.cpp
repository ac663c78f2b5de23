#include <fmt/core.h>

#include "bake/job.h"
#include "cli/commands.h"
#include "platform/headless.h"

namespace mote {

int run_bake(const std::string& file, const Changes& changes, const std::string& output, const BakeSettings& settings) {
    const Result<BakeFormat> format = bake_format_of(path_from(output));
    const bool in_range = settings.first() + settings.count() <= settings.frames;
    if (!format || !in_range) {
        in_range ? complain(output, format.error())
                 : complain("--range", fmt::format("the last frame is {}", settings.frames - 1));
        return exit_bad_usage;
    }
    const auto plan = load_plan(file, changes);
    if (!plan) return exit_bad_input;
    OpenedWriter writer = open_writer(path_from(output), settings);
    if (!writer) return complain(output, writer.error());
    const auto graphics = HeadlessContext::open();
    if (!graphics) return complain("mote", graphics.error());

    const auto context = Engine().make_context();
    auto baker = Baker::make(*context, *plan->effect, plan->assets, settings);
    if (!baker) return complain(file, baker.error());
    Renderer renderer;
    Progress progress(output);
    for (BakeJob job(*std::move(baker), *std::move(writer), settings); !job.finished(); progress.show(job.progress())) {
        if (const Result<void> worked = job.work(renderer); !worked) return complain(output, worked.error());
    }
    return exit_done;
}

}  // namespace mote
