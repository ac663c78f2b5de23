#include <fmt/core.h>

#include "cli/commands.h"

namespace mote {

int run_check(const std::vector<std::string>& files, const Changes& changes) {
    int status = exit_done;
    for (const std::string& file : files) {
        if (std::optional<LoadedPreset> loaded = load_preset(file, changes, Severity::Error);
            loaded && load_variants(file, *loaded, Severity::Error)) {
            fmt::print("{}: ok\n", file);
        } else {
            status = exit_bad_input;
        }
    }
    return status;
}

}  // namespace mote
