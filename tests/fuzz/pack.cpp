// The length and the checksum are mended first, or no change would get past them. The rest is also tried as an asset.
#include "asset/pack/pack.h"
#include "asset/pack/byte_reader.h"
#include "asset/pack/packed_assets.h"
#include "convert/exporters/pack_coding.h"
#include "effect/text.h"
#include "harness.h"

namespace mote {
namespace {

void try_pack(std::string_view body) {
    ByteWriter pack{std::string(pack_signature)};
    pack.u32(pack_version);
    pack.u32(pack_header_bytes + body.size());
    pack.u64(stable_hash(body));
    AssetCache assets(files_around(nullptr, 0));
    Diagnostics diagnostics;
    const std::optional<Effect> effect = read_pack(pack.written.append(body), assets, diagnostics);
    require(effect.has_value() != diagnostics.has_errors());
}

/// Deflating hides a layout from the fuzzer, so it is given one to change in the open.
void try_deflated(std::string_view part) {
    ByteWriter mesh;
    mesh.deflated(part);
    static const std::string page = encode_png(Image::filled(16, 16, Pixel(200)));
    ByteWriter layout{std::string("\1\0\0\0\0\0", 6)};
    layout.bytes(page);
    layout.written += mesh.written;
    const ByteWriter changes{std::string("\1\0\0\0\0\1", 6) + mesh.written};
    for (const std::string& bytes : {mesh.written, layout.written, changes.written}) {
        try {
            if (bytes == mesh.written) {
                require(read_packed_mesh(bytes).triangles() > 0);
                continue;
            }
            const auto atlas = std::make_shared<const Atlas>(read_packed_texture(bytes));
            const auto is_small = [](const AtlasFrame& f) {
                return std::abs(f.source_size.x) + std::abs(f.source_size.y) < 600;
            };
            if (std::ranges::all_of(atlas->frames, is_small)) static_cast<void>(make_flipbook(atlas, {}, false));
        } catch (const PackError&) {
            continue;
        }
    }
}

}  // namespace
}  // namespace mote

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    mote::is_pack(bytes) ? mote::try_pack(bytes.substr(std::min(size, mote::pack_header_bytes)))
                         : mote::try_deflated(bytes);
    return 0;
}
