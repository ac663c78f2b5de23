#include "effect/preset.h"

#include <fmt/core.h>

#include <charconv>

#include "effect/comments.h"
#include "effect/record_json.h"
#include "effect/validate.h"
#include "effect/variants.h"

namespace mote {
namespace {

std::optional<Json> parse(std::string_view text, Diagnostics& diagnostics) {
    if (text.size() > largest_preset_bytes) {
        diagnostics.error("", fmt::format("larger than the limit for a preset, {} MB", largest_preset_bytes >> 20));
        return std::nullopt;
    }
    auto json = parse_json(text);
    if (json) return *std::move(json);
    diagnostics.add(json.error());
    return std::nullopt;
}

void apply(const Override& change, Json& root, Diagnostics& diagnostics) {
    const auto value = parse_json(change.json);
    if (!value) return diagnostics.error(change.pointer, "the new value is not JSON; text needs double quotes");
    const auto steps = steps_of(change.pointer);
    if (!steps) return diagnostics.error(change.pointer, "not a JSON pointer, such as /emitters/0/life");
    if (const Result<void> set = set_at(root, *steps, *value); !set) diagnostics.error(change.pointer, set.error());
}

bool has_known_version(const JsonReader& in) {
    if (!in.has("version")) {
        in.fail(fmt::format("not a Mote preset: it needs \"version\": {}", format_version));
        return false;
    }
    const std::optional<Integer> version = in.at("version").integer({1, largest_number});
    if (version && *version > format_version) {
        in.at("version").fail(
            fmt::format("version {} needs a newer Mote; this one reads up to version {}", *version, format_version));
    }
    return version && *version <= format_version;
}

Json preset_json(Effect effect) {
    Json json = {{"version", format_version}};
    json.update(to_json(record(effect)));
    return json;
}

}  // namespace

std::optional<Effect> read_preset(std::string_view text, Diagnostics& diagnostics,
                                  std::span<const Override> overrides) {
    std::optional<Json> json = parse(text, diagnostics);
    if (!json) return std::nullopt;
    if (json->is_object()) json->erase(std::string(output_mark_key));
    for (const Override& change : overrides) apply(change, *json, diagnostics);
    const JsonReader in(*json, "", diagnostics);
    if (diagnostics.has_errors() || !in.is_object() || !has_known_version(in)) return std::nullopt;

    Effect effect;
    read_record(in, record(effect), "version");
    for (Emitter& emitter : effect.emitters) {
        if (emitter.name.empty()) emitter.name = unused_name(effect.emitters, "emitter");
    }
    for (NestedEffect& nested : effect.effects) {
        if (nested.name.empty()) nested.name = unused_name(effect.effects, "effect");
    }
    if (!diagnostics.has_errors()) validate(effect, diagnostics);
    if (!diagnostics.has_errors()) check_variants(effect, diagnostics);
    return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(effect));
}

std::string write_preset(const Effect& effect, std::string_view earlier_text) {
    const Json json = preset_json(effect);
    if (earlier_text.find('/') == std::string_view::npos) return format_json(json);
    Diagnostics told_at_reading;
    const std::optional<Json> earlier = parse(earlier_text, told_at_reading);
    const JsonComments comments = earlier ? find_comments(earlier_text) : JsonComments();
    if (!earlier || comments.empty()) return format_json(json);
    // Items are recognised by their content, so both versions must be spelt alike.
    const std::optional<Effect> read = read_preset(earlier_text, told_at_reading);
    return format_json(json, carry_comments(comments, read ? preset_json(*read) : *earlier, json));
}

std::string write_fields(std::span<const Field> rows) {
    Json json = Json::object();
    for (const Field& row : rows) json[row.key] = to_json(row);
    return format_json(json);
}

std::size_t read_fields(std::string_view text, std::span<const Field> rows, Diagnostics& diagnostics) {
    const std::optional<Json> json = parse(text, diagnostics);
    if (!json) return 0;
    const JsonReader in(*json, "", diagnostics);
    std::size_t count = 0;
    for (const Field& row : rows) {
        if (!in.has(row.key)) continue;
        // A record leaves its defaults out, so it must start from them.
        if (const auto* inner = std::get_if<Record>(&row.value)) reset(*inner);
        read_field(in.at(row.key), row);
        ++count;
    }
    return count;
}

std::string write_emitter(const Emitter& emitter) {
    Emitter copy = emitter;
    return format_json(to_json(record(copy)));
}

std::optional<Emitter> read_emitter(std::string_view text, Diagnostics& diagnostics) {
    const std::optional<Json> json = parse(text, diagnostics);
    if (!json) return std::nullopt;
    Emitter emitter;
    read_record(JsonReader(*json, "", diagnostics), record(emitter));
    return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(emitter));
}

double custom_number(const CustomType& custom, std::string_view key, double fallback) {
    const auto found = std::ranges::find(custom.unknown, key, &UnknownKey::key);
    const Json value = found == custom.unknown.end() ? Json() : json_of(found->json);
    return value.is_number() ? value.get<double>() : fallback;
}

}  // namespace mote
