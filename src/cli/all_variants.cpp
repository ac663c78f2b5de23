#include "cli/commands.h"
#include "cli/messages.h"
#include "output/variant_names.h"

namespace mote {

int for_each_variant(const std::string& file, Changes changes, const std::function<int(const Changes&)>& run) {
    AssetCache assets;
    const std::optional<Effect> effect = load_effect(file, {}, assets);
    if (!effect) return exit_bad_input;
    if (const Result<void> distinct = check_variant_file_names(effect->variants); !distinct)
        return complain(file, distinct.error());
    int status = run(changes);
    for (std::size_t i = 0; i < effect->variants.size() && status == exit_done; ++i) {
        changes.variant = effect->variants[i].name;
        status = run(changes);
    }
    return status;
}

}  // namespace mote
