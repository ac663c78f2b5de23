#include <fmt/core.h>

#include "asset/asset_cache.h"
#include "cli/commands.h"
#include "effect/json.h"

namespace mote {

int run_atlas(const std::string& file) {
    const auto atlas = AssetCache().atlas(file, "");
    if (!atlas) {
        fmt::print(stderr, "{}\n", atlas.error());
        return exit_bad_input;
    }
    for (const std::string& warning : (*atlas)->warnings) fmt::print(stderr, "{}: warning: {}\n", file, warning);
    const auto pair = [](glm::dvec2 v) { return Json::array({v.x, v.y}); };
    Json json = {{"pages", Json::array()}, {"frames", Json::array()}, {"clips", Json::array()}};
    for (const AtlasPage& page : (*atlas)->pages)
        json["pages"].push_back({{"path", page.path},
                                 {"size", {page.image.width, page.image.height}},
                                 {"premultiplied", page.premultiplied}});
    for (const AtlasFrame& f : (*atlas)->frames) {
        json["frames"].push_back({{"name", f.name},
                                  {"page", f.page},
                                  {"rect", {f.rect.x, f.rect.y, f.rect.z, f.rect.w}},
                                  {"rotated", f.turn != 0},
                                  {"turn", f.turn},
                                  {"source_size", pair(f.source_size)},
                                  {"offset", pair(f.offset)},
                                  {"pivot", pair(f.pivot)},
                                  {"duration", f.duration ? Json(*f.duration) : Json()}});
    }
    for (const AtlasClip& clip : (*atlas)->clips)
        json["clips"].push_back({{"name", clip.name}, {"frames", clip.frames}});
    fmt::print("{}", format_json(json));
    return exit_done;
}

}  // namespace mote
