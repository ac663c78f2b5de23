#include "asset/pack/pack.h"

#include <fmt/core.h>

#include <fstream>
#include <set>

#include "asset/builtin.h"
#include "asset/pack/byte_reader.h"
#include "asset/pack/packed_assets.h"
#include "effect/text.h"
#include "effect/variants.h"

namespace mote {
namespace {

/// What follows the header.
Result<std::string_view> checked_body(std::string_view bytes) {
    if (!is_pack(bytes)) return failure("not a Mote pack");
    if (bytes.size() < pack_header_bytes) return failure("the pack is truncated");
    ByteReader header(bytes.substr(pack_signature.size()));
    if (const std::uint32_t version = header.u32(); version != pack_version) {
        return failure(version == 0 ? "the pack is damaged: it has no version"
                                    : fmt::format("pack version {} needs a newer Mote; this one reads up to version {}",
                                                  version, pack_version));
    }
    const std::size_t size = header.u32();
    if (size > largest_file_bytes)
        return failure(fmt::format("the pack is damaged, or larger than the limit of {} MB", largest_file_bytes >> 20));
    if (bytes.size() < size) return failure(fmt::format("the pack is truncated: {} of {} bytes", bytes.size(), size));
    // A game's loader may put a zero after the file, as for text.
    if (size < pack_header_bytes || bytes.find_first_not_of('\0', size) != std::string_view::npos)
        return failure("the pack is damaged: it is longer than it states");
    const std::string_view body = bytes.substr(pack_header_bytes, size - pack_header_bytes);
    if (header.u64() != stable_hash(body)) return failure("the pack is damaged: its checksum is wrong");
    return body;
}

/// A pack never makes a game read another file. `paths` are those of the assets so far.
void check_self_contained(const Effect& effect, const std::set<std::string>& paths, Diagnostics& diagnostics) {
    const auto check = [&](const Field& field, const std::string& pointer) {
        const std::string path = names_file(field) ? *std::get<std::string*>(field.value) : "";
        const bool is_generated = field.role == Role::MeshFile && path.starts_with(builtin_prefix);
        if (!path.empty() && !is_generated && !paths.contains(path))
            diagnostics.error(pointer, fmt::format("the pack is damaged: it does not hold {}", path));
    };
    for (Effect& version : all_versions(effect)) for_each_field(record(version), "", check);
}

PresetFile read_packed_preset(std::string_view bytes, const std::set<std::string>& paths) {
    Diagnostics diagnostics;
    std::optional<Effect> effect = read_preset(ByteReader(bytes).inflated(largest_preset_bytes), diagnostics);
    if (effect) check_self_contained(*effect, paths, diagnostics);
    if (!effect || diagnostics.has_errors()) throw PackError(describe("its preset", *diagnostics.first_error()));
    return {*std::move(effect), std::move(diagnostics)};
}

/// Returns their paths.
std::set<std::string> read_assets(ByteReader& in, AssetCache& assets) {
    std::set<std::string> paths;
    std::size_t presets = 0;
    for (std::size_t left = in.count(9, most_packed_assets, "assets"); left > 0; --left) {
        const auto kind = static_cast<PackedKind>(in.byte());
        const std::string_view name = in.bytes();
        const std::string_view bytes = in.bytes();
        const std::string path = packed_folder(bytes) + std::string(name);
        try {
            if (kind > PackedKind::Preset) throw PackError("it is of an unknown kind");
            if (kind == PackedKind::Preset) {
                if (++presets > most_nested_effects) throw PackError("it is past the limit of nested presets");
                assets.add_packed(path, read_packed_preset(bytes, paths));
            } else if (!assets.has_packed(path)) {
                kind == PackedKind::Texture ? assets.add_packed(path, read_packed_texture(bytes))
                                            : assets.add_packed(path, read_packed_mesh(bytes));
            }
        } catch (const PackError& error) {
            throw PackError(fmt::format("\"{}\": {}", valid_utf8(name), error.what()));
        }
        paths.insert(path);
    }
    return paths;
}

}  // namespace

std::string packed_folder(std::string_view asset_bytes) {
    return fmt::format("{}{:016x}/", packed_prefix, stable_hash(asset_bytes));
}

bool is_pack(std::string_view bytes) {
    return !bytes.empty() && pack_signature.starts_with(bytes.substr(0, pack_signature.size()));
}

bool is_pack_file(const Path& path) {
    if (lower_case(text_of(path.extension())) == ".motepack") return true;
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return false;
    std::string start(pack_signature.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == pack_signature;
}

std::optional<Effect> read_pack(std::string_view bytes, AssetCache& assets, Diagnostics& diagnostics,
                                std::span<const Override> overrides) try {
    const Result<std::string_view> body = checked_body(bytes);
    if (!body) {
        diagnostics.error("", body.error());
        return std::nullopt;
    }
    ByteReader in(*body);
    in.bytes();  // The mark.
    const std::string text = in.inflated(largest_preset_bytes);
    std::optional<Effect> effect = read_preset(text, diagnostics);
    if (effect) check_self_contained(*effect, read_assets(in, assets), diagnostics);
    if (diagnostics.has_errors()) return std::nullopt;
    if (overrides.empty()) return effect;
    diagnostics = {};  // Reading it again gives its warnings again.
    return read_preset(text, diagnostics, overrides);
} catch (const PackError& error) {
    diagnostics.error("", fmt::format("the pack is damaged: {}", error.what()));
    return std::nullopt;
}

std::optional<Effect> read_pack_file(const Path& path, AssetCache& assets, Diagnostics& diagnostics,
                                     std::span<const Override> overrides) {
    const Result<std::string> bytes = read_file(path);
    if (bytes) return read_pack(*bytes, assets, diagnostics, overrides);
    diagnostics.error("", bytes.error());
    return std::nullopt;
}

}  // namespace mote
