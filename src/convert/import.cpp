#include "convert/import.h"
#include <fmt/core.h>
#include <algorithm>

#include <pugixml.hpp>

#include "artwork/artwork.h"
#include "asset/gif.h"
#include "asset/other_formats.h"
#include "asset/preset_file.h"
#include "convert/importers/importers.h"

namespace mote {
namespace {

using Kind = ImportFailure::Kind;

[[noreturn]] void refuse(std::string_view seems, Kind kind = Kind::Foreign) {
    throw ImportError(
        Diagnostic{
            .message = fmt::format(
                "this is not an effect from Godot, Unity, cocos, Starling, libGDX or Pixi: it seems to be {}", seems)},
        kind);
}

void import_xml(std::string_view bytes, Import& import) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size());
    const pugi::xml_node root = document.document_element();
    const std::string_view kind = root.name();
    if (const auto offset = static_cast<std::size_t>(parsed.offset); !parsed) {
        // A tool that saves over a longer file without shortening it leaves the old end behind, which cocos ignores.
        if (kind.empty() || bytes.find(fmt::format("</{}>", kind)) >= offset)
            throw ImportError(error_at_offset(
                bytes, offset, fmt::format("the XML is truncated or damaged: {}", parsed.description())));
        import.note(fmt::format("</{}>", kind), "the text after this is ignored");
    }
    if (kind == "particleEmitterConfig") return import_designer(read_pex(root), import);
    if (kind == "EffekseerProject")
        throw ImportError(Diagnostic{.message = readers_for(*other_format("EFKE"), Holds::Unread).error()},
                          Kind::Useless);
    if (kind != "plist")
        refuse(kind == "TextureAtlas" ? "a texture atlas"
                                      : fmt::format("XML whose root is <{}>", valid_utf8(kind.substr(0, 60))));
    const DesignerFile file = read_plist(root);
    if (!file.is_emitter())
        refuse(file.values.contains("frames") ? "a texture atlas" : "another kind of property list");
    import_designer(file, import);
}

void import_json(std::string_view bytes, Import& import) {
    const auto json = parse_json(bytes, RepeatedKeys::KeepLast);
    if (!json) throw ImportError(json.error());
    if (json->contains("behaviors") || json->contains("lifetime") || json->contains("frequency"))
        return import_pixi(*json, import);
    if (json->contains("frames") || json->contains("textures")) refuse("a texture atlas");

    const DesignerFile file = read_designer_json(*json);
    if (!file.is_emitter())
        json->contains("version") ? refuse("a Mote preset already", Kind::Own) : refuse("other JSON");
    import_designer(file, import);
}

void import_binary_plist(std::string_view bytes, Import& import) {
    const Result<std::string> xml = xml_of_binary_plist(bytes);
    if (!xml) throw ImportError(Diagnostic{.message = xml.error()});
    import_xml(*xml, import);
}

void import_any(const Path& file, std::string_view bytes, Import& import) {
    constexpr auto signatures = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"PK\3\4", "a zip archive"}, {"\x1f\x8b", "a gzip archive"}, {"{unique:", "a libGDX 3D effect"}});
    // The first mark, past any byte-order mark.
    const std::string_view start = bytes.substr(
        std::min(bytes.find_first_not_of(std::string_view("\xef\xbb\xbf\xff\xfe \t\r\n\0", 10)), bytes.size()));
    if (bytes.substr(0, 1000).find("- Delay -") != std::string_view::npos) return import_libgdx(bytes, import);
    if (start.empty()) refuse("empty");
    if (start.starts_with("[gd_")) return import_godot(file, import);
    if (start.starts_with("%YAML")) return import_unity(file, import);
    if (const OtherFormat* other = other_format(bytes)) {
        if (other->holds == Holds::PropertyList) return import_binary_plist(bytes, import);
        if (other->holds != Holds::Unread) refuse(other->name);
        throw ImportError(Diagnostic{.message = readers_for(*other, Holds::Unread).error()}, Kind::Useless);
    }
    const std::string ending = lower_case(text_of(file.extension()));
    if ((ending == ".prefab" || ending == ".unity") && start.find('\0') != std::string_view::npos)
        throw ImportError(
            Diagnostic{.message = fmt::format("this {} is binary; in Unity, set Edit > Project Settings > Editor "
                                              "> Asset Serialization to Force Text, which saves it again as text",
                                              ending == ".unity" ? "scene" : "prefab")});
    if (is_image(bytes) || is_gif(bytes)) refuse("an image");
    for (const auto& [signature, seems] : signatures) {
        if (start.starts_with(signature)) refuse(seems);
    }
    if (start.starts_with('<')) return import_xml(bytes, import);
    if (start.starts_with('{') || start.starts_with("//") || start.starts_with("/*")) return import_json(bytes, import);
    refuse(start.find('\0') != std::string_view::npos        ? "binary data"
           : start.find("filter:") != std::string_view::npos ? "a texture atlas"
                                                             : "plain text");
}

void round_numbers(Json& json) {
    if (json.is_number_float()) json = std::abs(json.get<double>()) < 1e-12 ? 0 : rounded(json.get<double>(), 7);
    if (!json.is_structured()) return;
    for (Json& item : json) round_numbers(item);
}

/// Without the noise of converted units, and checked as any preset is.
Effect tidied(const Effect& effect) {
    Json json = Json::parse(write_preset(effect));
    round_numbers(json);
    Diagnostics diagnostics;
    if (std::optional<Effect> read = read_preset(json.dump(), diagnostics)) return *std::move(read);
    const Diagnostic& error = *diagnostics.first_error();
    throw ImportError(Diagnostic{
        .message = fmt::format("it is beyond what a preset can hold: {}: {}", error.pointer, error.message)});
}

}  // namespace

tl::expected<Imported, ImportFailure> import_preset(const Path& file, const Path& texture, const Files& files) try {
    const Result<std::string> bytes = files.read(file);
    if (!bytes) throw ImportError(Diagnostic{.message = bytes.error()});
    if (bytes->size() > largest_import_bytes)
        refuse(fmt::format("too large, at more than the limit of {} MB", largest_import_bytes >> 20));
    Import import(file.parent_path(), texture, files);
    import.result.effect.name = valid_utf8(text_of(file.stem()));
    import.result.effect.tags = "2d";
    import_any(file, *bytes, import);
    import.result.effect = tidied(import.result.effect);
    return std::move(import.result);
} catch (const ImportError& error) {
    // Nothing else has these endings, so such a file is no texture to try next.
    const std::string ending = lower_case(text_of(file.extension()));
    const bool is_an_effect = ending == ".p" || ending == ".pex" ||
                              ((ending == ".tscn" || ending == ".prefab") && error.failure.kind == Kind::Foreign);
    return tl::unexpected(ImportFailure{error.failure.diagnostic, is_an_effect ? Kind::Faulty : error.failure.kind});
}

}  // namespace mote
