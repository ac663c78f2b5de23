#include "editor/model/library.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "asset/embedded.h"
#include "asset/files.h"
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

std::vector<std::string> words_of(std::string_view text) {
    std::istringstream stream(lower_case(text));
    return {std::istream_iterator<std::string>(stream), {}};
}

bool matches_search(std::string_view text, std::string_view search) {
    const std::string lower = lower_case(text);
    return std::ranges::all_of(words_of(search),
                               [&](const std::string& word) { return lower.find(word) != std::string::npos; });
}

}  // namespace mote
