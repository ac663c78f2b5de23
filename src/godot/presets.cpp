// Loading, watching and packing presets, and what they are drawn with.
#include <cstring>
#include "asset/asset_cache.h"
#include "asset/preset_file.h"
#include "convert/exporters/exporters.h"
#include "godot/host.h"

namespace mote::godot {
namespace {

Variant describe_effect(Host& host, mote_effect effect, bool loaded) {
    const std::string message = mote_last_message(host.world);
    host.last_file = std::string();
    if (!loaded) return Variant::dictionary({{"message", message}});
    host.looks.erase(effect);
    mote_effect_info info{};
    host.check(mote_get_effect_info(host.world, effect, &info));
    std::vector<Variant> parameters;
    for (mote_parameter p{}; mote_get_parameter(host.world, effect, parameters.size(), &p) == MOTE_OK;) {
        mote_parameter_description about{};
        mote_describe_parameter(host.world, effect, parameters.size(), &about);
        parameters.push_back(Variant::array({p.name, p.components, p.is_place != 0, std::bit_cast<glm::vec4>(p.value),
                                             double{about.min}, double{about.max}}));
    }
    std::vector<Variant> variants;
    while (const char* name = mote_variant_name(host.world, effect, variants.size())) variants.emplace_back(name);
    bool nests = false;
    for (std::size_t i = 0; const char* name = mote_emitter_name(host.world, effect, i); ++i)
        nests |= std::strchr(name, '/') != nullptr;
    return Variant::dictionary({{"message", message},
                                {"effect", effect},
                                {"duration", info.duration},
                                {"loops", info.loops != 0},
                                {"filmic", info.filmic != 0},
                                {"linear", info.linear != 0},
                                {"bloom_intensity", double{info.bloom_intensity}},
                                {"bloom_threshold", double{info.bloom_threshold}},
                                {"pixels_per_meter", mote_pixels_per_meter(host.world, effect)},
                                {"parameters", Variant::array(parameters)},
                                {"variants", Variant::array(variants)},
                                {"nests", nests}});
}

/// (effect or 0, a path or the bytes)
Variant load(Host& host, Arguments in) {
    const bool is_path = in[1]->type() == GDEXTENSION_VARIANT_TYPE_STRING;
    const std::string source = is_path ? in[1]->text() : in[1]->byte_array();
    if (const mote_effect old = in[0]->whole(); old != 0)
        return describe_effect(
            host, old,
            mote_reload_effect(host.world, old, is_path ? nullptr : source.data(), source.size()) == MOTE_OK);
    const mote_effect effect = is_path
                                   ? mote_load_effect(host.world, source.c_str())
                                   : mote_load_effect_from_memory(host.world, source.data(), source.size(), nullptr);
    return describe_effect(host, effect, effect != 0);
}

/// (effect, name)
Variant variant(Host& host, Arguments in) {
    const mote_effect effect = mote_get_variant(host.world, in[0]->whole(), in[1]->text().c_str());
    return describe_effect(host, effect, effect != 0);
}

Variant unload(Host& host, Arguments in) {
    host.looks.erase(in[0]->whole());
    host.check(mote_unload_effect(host.world, in[0]->whole()));
    return {};
}

/// The files that have changed since this was last asked.
Variant changed_files(Host& host, Arguments /*in*/) {
    std::vector<Variant> changed;
    for (auto& [path, date] : host.files_read) {
        std::error_code missing;
        const auto now = std::filesystem::last_write_time(path, missing);
        if (std::exchange(date, now) != now) changed.emplace_back(text_of(path));
    }
    return Variant::array(changed);
}

/// (path) The bytes, or else a message.
Variant pack(Host& /*host*/, Arguments in) {
    const Path path = path_from(in[0]->text());
    Diagnostics diagnostics;
    const std::optional<Effect> effect = read_preset_file(path, diagnostics);
    if (!effect || diagnostics.has_errors()) return describe(text_of(path.filename()), *diagnostics.first_error());
    const std::string name = preset_stem(path);
    const Result<std::string> bytes = make_pack(*effect, {path.parent_path(), {}, name, {}}, Mark("pack", name));
    return bytes ? Variant::bytes(std::as_bytes(std::span(*bytes))) : Variant(bytes.error());
}

/// (effect, language, flags) Pairs of a number and a description.
Variant looks(Host& host, Arguments in) {
    const mote_effect effect = in[0]->whole();
    const mote_target target{static_cast<mote_language>(in[1]->whole()), static_cast<std::uint32_t>(in[2]->whole()), 0};
    std::vector<Variant> all;
    while (const mote_draw_description* look = mote_get_description(host.world, effect, &target, all.size())) {
        host.looks[effect].insert(look->number);
        all.push_back(Variant::array({look->number, describe_look(*look)}));
    }
    return Variant::array(all);
}

/// (number)
Variant resource(Host& /*host*/, Arguments in) {
    constexpr std::int32_t largest_side = 8192;
    const std::unique_ptr<const mote_resource, void (*)(const mote_resource*)> open(
        mote_open_resource(in[0]->whole(), largest_side), mote_close_resource);
    if (!open) throw std::runtime_error("a texture or a mesh has gone, or memory has run out");
    const auto count = static_cast<std::size_t>(open->width) * static_cast<std::size_t>(std::max(open->height, 1));
    return Variant::dictionary({{"is_data", open->kind == MOTE_DATA},
                                {"mipmaps", (open->sampling & MOTE_SAMPLE_MIPMAPS) != 0},
                                {"width", open->width},
                                {"height", open->height},
                                {"bytes", Variant::bytes({static_cast<const std::byte*>(open->content),
                                                          count * (open->kind == MOTE_DATA ? 16 : 4)})}});
}

}  // namespace

Variant describe_look(const mote_draw_description& look) {
    std::vector<Variant> uniforms;
    for (const mote_uniform& uniform : std::span(look.uniforms, look.uniform_count))
        uniforms.push_back(Variant::array({uniform.name, uniform.components, std::bit_cast<glm::vec4>(uniform.value)}));
    std::vector<Variant> samplers;
    for (const mote_sampler& sampler : std::span(look.samplers, look.sampler_count))
        samplers.push_back(Variant::array({sampler.name, sampler.resource}));
    return Variant::dictionary({{"shader", look.shader},
                                {"code", look.vertex_shader},
                                {"flags", look.flags},
                                {"is_mesh", look.kind == MOTE_MESHES},
                                {"indices", look.indices},
                                {"uniforms", Variant::array(uniforms)},
                                {"samplers", Variant::array(samplers)}});
}

std::span<const Method> preset_methods() {
    static constexpr auto methods = std::to_array<Method>({{"load_preset", 2, load},
                                                           {"variant", 2, variant},
                                                           {"unload_preset", 1, unload},
                                                           {"changed_files", 0, changed_files},
                                                           {"pack", 1, pack},
                                                           {"looks", 3, looks},
                                                           {"resource", 1, resource}});
    return methods;
}

}  // namespace mote::godot
