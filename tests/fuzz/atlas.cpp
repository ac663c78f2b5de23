// The content decides the format, so the seeds decide which reader is exercised.
#include "harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace mote;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (is_image(bytes) && !bytes.starts_with("DDS ")) return 0;  // Its decoder is not Mote's.
    Result<Atlas> atlas =
        load_atlas(bytes.starts_with("fileFormat") ? "input.png.meta" : "input", files_around(data, size));
    const auto is_small = [](const AtlasFrame& frame) { return frame.source_size.x * frame.source_size.y < 1e5; };
    if (!atlas || !std::ranges::all_of(atlas->frames, is_small)) return 0;
    const auto shared = std::make_shared<const Atlas>(*std::move(atlas));
    require(make_flipbook(shared, {}, false).has_value());
    for (const AtlasClip& clip : shared->clips) static_cast<void>(make_flipbook(shared, {.clip = clip.name}, false));
    return 0;
}
