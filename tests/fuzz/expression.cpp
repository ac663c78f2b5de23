#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace mote;
    const Expression code{{data, data + size}};
    const auto effect = std::make_shared<const Effect>(
        Effect{.parameters = {{"goal", Quantity::Vector}},
               .emitters = {{.name = "e", .emission = {.bursts = {{}}}, .initializers = {code}, .updaters = {code}}}});
    static AssetCache assets;
    Diagnostics diagnostics;
    Context context;
    Instance instance(context, compile_plan(effect, assets.load(*effect, "", diagnostics), diagnostics));
    instance.advance(0.04);
    Scene scene;
    scene.show(instance);
    for (const SpriteInstance& sprite : scene.batches()[0].instances)
        require(!std::isnan(sprite.position.x + sprite.size.x));
    return 0;
}
