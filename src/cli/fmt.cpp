#include "cli/commands.h"
#include "platform/system.h"

namespace mote {
namespace {

int format_file(const std::string& file, const std::string& output, const Changes& changes) {
    std::optional<Effect> effect = load_effect(file, changes);
    if (!effect) return exit_bad_input;
    const Path target = path_from(output);
    relocate(record(*effect), path_from(file).parent_path(), target.parent_path());
    const std::string text = write_preset(*effect);
    if (read_file(target, largest_preset_bytes) == text) return exit_done;
    const Result<void> written = write_file(target, text);
    return written ? exit_done : complain(output, written.error());
}

}  // namespace

int run_fmt(const std::vector<std::string>& files, const std::string& output, const Changes& changes) {
    if (!output.empty() && files.size() > 1) {
        complain("mote fmt", "-o takes one FILE");
        return exit_bad_usage;
    }
    int status = exit_done;
    for (const std::string& file : files)
        status = std::max(status, format_file(file, output.empty() ? file : output, changes));
    return status;
}

}  // namespace mote
