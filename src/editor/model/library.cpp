#include "editor/model/library.h"

#include <algorithm>

#include "asset/embedded.h"
#include "effect/preset.h"

namespace mote {

EmbeddedFiles embedded_presets();

std::span<const Effect> library_presets() {
    static const std::vector<Effect> presets = [] {
        std::vector<Effect> all;
        Diagnostics checked_by_tests;
        for (const EmbeddedFile& file : embedded_presets())
            all.push_back(read_preset(file.bytes, checked_by_tests).value_or(Effect{}));
        constexpr std::array<std::string_view, 8> showcase = {
            "Fountain", "Fire", "Explosion", "Portal", "Firework", "Sword trail", "Tornado", "Summoning circle"};
        std::ranges::sort(all, {}, [&](const Effect& effect) {
            return std::pair(std::ranges::find(showcase, effect.name), effect.name);
        });
        return all;
    }();
    return presets;
}

}  // namespace mote
