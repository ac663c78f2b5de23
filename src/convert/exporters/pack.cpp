// A pack is made from the files of a bundle, so it holds no more than one would.

#include <fmt/core.h>
#include <algorithm>

#include "asset/pack/format.h"
#include "convert/exporters/exporters.h"
#include "convert/exporters/pack_coding.h"
#include "convert/exporters/shipped_files.h"
#include "effect/preset.h"
#include "effect/text.h"

namespace mote {
namespace {

class PackWriter final : public Shipment {
public:
    Result<std::string> add(const BundledAsset& asset, bool is_mesh) override {
        if (const auto found = std::ranges::find(added_, asset, &Added::files); found != added_.end())
            return found->path;
        std::map<Path, const std::string*> by_name;
        for (const BundledFile& file : asset) by_name[path_from(file.name).lexically_normal()] = &file.bytes;
        const Files files{[&](const Path& path) -> Result<std::string> {
                              const auto found = by_name.find(path.lexically_normal());
                              return found != by_name.end() ? Result<std::string>(*found->second) : failure("absent");
                          },
                          [](const Path& /*folder*/) { return std::vector<std::string>(); }};
        const Path first = path_from(asset[0].name);
        const Result<std::string> bytes =
            is_mesh
                ? load_mesh(first, files).map(write_packed_mesh)
                : load_atlas(first, files).map([&](const Atlas& atlas) { return write_packed_texture(atlas, asset); });
        if (!bytes) return failure(bytes.error());
        return append(is_mesh ? PackedKind::Mesh : PackedKind::Texture, asset, *bytes);
    }

    Result<std::string> add_preset(const std::string& stem, const ShipNested& ship) override {
        return ship(*this).map([&](const Effect& nested) {
            const BundledAsset file{{stem + ".mote.json", write_preset(nested)}};
            if (const auto found = std::ranges::find(added_, file, &Added::files); found != added_.end())
                return found->path;
            ByteWriter text;
            text.deflated(file[0].bytes);
            return append(PackedKind::Preset, file, text.written);
        });
    }

    [[nodiscard]] std::string finish(const Effect& effect, const Mark& mark) const {
        ByteWriter body;
        body.bytes(mark.text());
        body.deflated(write_preset(effect));
        body.u32(added_.size());
        body.written += assets_.written;
        ByteWriter header{std::string(pack_signature)};
        header.u32(pack_version);
        header.u32(pack_header_bytes + body.written.size());
        header.u64(stable_hash(body.written));
        return header.written + body.written;
    }

private:
    struct Added {
        BundledAsset files;
        std::string path;
    };

    std::string append(PackedKind kind, const BundledAsset& files, const std::string& bytes) {
        assets_.byte(static_cast<std::size_t>(kind));
        assets_.bytes(files[0].name);
        assets_.bytes(bytes);
        return added_.emplace_back(Added{files, packed_folder(bytes) + files[0].name}).path;
    }

    std::vector<Added> added_;
    ByteWriter assets_;
};

}  // namespace

Result<std::string> make_pack(Effect effect, const ExportRequest& request, const Mark& mark) {
    PackWriter pack;
    const Result<void> shipped = ship_files(effect, request, pack);
    if (!shipped) return failure(shipped.error());
    std::string bytes = pack.finish(effect, mark);
    if (bytes.size() > largest_file_bytes)
        return failure(
            fmt::format("{}: its pack is larger than the limit of {} MB", request.name, largest_file_bytes >> 20));
    return bytes;
}

}  // namespace mote
