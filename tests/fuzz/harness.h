#pragma once

#include <cstdlib>

#include "artwork/artwork.h"
#include "asset/asset_cache.h"
#include "effect/preset.h"
#include "sim/show/scene.h"

namespace mote {

inline void require(bool holds) {
    if (!holds) std::abort();
}

/// The input is the file "input", and a PNG's .meta file. Any PNG is a small image, and nothing else exists.
inline Files files_around(const std::uint8_t* data, std::size_t size) {
    install_artwork_readers();
    static const std::string image = encode_png(Image::filled(32, 32, Pixel(200)));
    return {[=](const Path& path) -> Result<std::string> {
                if (path == "input" || path == "input.png.meta") return std::string(data, data + size);
                return path.extension() == ".png" ? Result<std::string>(image) : failure("absent");
            },
            [](const Path&) { return std::vector<std::string>(); }};
}

/// It must save, load as itself, and play a few steps.
inline void exercise(Effect effect) {
    Diagnostics diagnostics;
    const std::string saved = write_preset(effect);
    const std::optional<Effect> again = read_preset(saved, diagnostics);
    require(again && write_preset(*again) == saved);

    effect.prewarm = 0;
    for (Emitter& emitter : effect.emitters) emitter.max_particles = std::min<Integer>(emitter.max_particles, 40);
    static AssetCache assets(files_around(nullptr, 0));
    static int uses = 0;
    if (++uses % 1000 == 0) assets = AssetCache(files_around(nullptr, 0));
    Context context;
    Instance instance(context, compile_plan(std::make_shared<const Effect>(effect),
                                            assets.load(effect, "", diagnostics), diagnostics));
    instance.advance(4.5 / effect.step_rate);
    Scene scene;
    scene.show(instance);
    scene.sort({0, 0, -1});
}

}  // namespace mote
