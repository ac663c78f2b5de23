#include "draw/variant.h"

#include "draw/shader_text.h"
#include "graph/recorder.h"

namespace mote {
namespace {

std::array<BlendFactor, 4> blend_factors(const DrawPlan& plan, std::uint32_t options, bool reads_color) {
    using enum BlendFactor;
    if ((options & option::overdraw) != 0) return {One, OneLessSourceAlpha, One, OneLessSourceAlpha};
    if (plan.shows_normals) return {One, OneLessSourceAlpha, One, OneLessSourceAlpha};
    if (reads_color) return {One, OneLessSourceAlpha, Zero, One};
    if (plan.blend == Blend::Multiply && (options & option::transparent) != 0)
        return {Zero, SourceColor, One, OneLessSourceAlpha};
    if (plan.blend == Blend::Multiply) return {TargetColor, OneLessSourceAlpha, Zero, One};
    const bool screens = plan.blend == Blend::Screen && (options & option::few_blends) == 0;
    return {One, screens ? OneLessSourceColor : OneLessSourceAlpha, One, OneLessSourceAlpha};
}

Graph with_options(const Graph& graph, std::uint32_t options) {
    return Recorder::rewrite(graph, Recorder::Purpose::Printing, [&](Recorder& /*recorder*/, NodeId id) {
        const Source* source = graph.source_of(id);
        if (source == nullptr || source->name != option_source) return std::optional<Num>();
        return std::optional<Num>((options & graph.nodes[id].which) != 0 ? 1 : 0);
    });
}

// The npm package's module has no use for Godot's shaders.
#if defined(__EMSCRIPTEN__) && MOTE_PACKS_ONLY
constexpr bool writes_for_godot = false;
#else
constexpr bool writes_for_godot = true;
#endif

}  // namespace

std::optional<DrawVariant> make_variant(const DrawPlan& plan, Language language, std::uint32_t options) {
    const bool for_godot =
        writes_for_godot && (language == Language::GodotSpatial || language == Language::GodotCanvas);
    if (for_godot) options |= option::depth_in_pixels;
    if (for_godot || (options & option::converts) != 0) options |= option::few_blends;
    const Resource* indices = ((options & option::outlined) != 0 ? plan.outline_indices : plan.indices).get();
    if (indices == nullptr) return std::nullopt;
    const Stages stages =
        split_into_stages(with_options(plan.graph, options), draw_output::position, draw_output::color);
    const auto reads = [&](std::string_view name) { return stages.vertex.reads(name) || stages.pixel.reads(name); };
    DrawVariant variant{
        .blend = blend_factors(plan, options, reads("mote_behind")),
        .tests_depth = !plan.is_flare || (options & option::scene_depth) == 0,
        .writes_depth = plan.blend == Blend::Opaque && !plan.distorts && (options & option::overdraw) == 0,
        .lies_on_surfaces = plan.facing == Facing::Surface || plan.facing == Facing::Fixed,
        .reads_depth = reads("mote_scene_distance") || reads("mote_visible_share"),
        .reads_color = reads("mote_behind"),
        .reads_backdrop = reads("mote_backdrop"),
        .is_lit = plan.is_lit,
        .indices = indices};
    if (variant.reads_color && (options & option::scene_color) == 0) return std::nullopt;
    for (const DrawUniform& uniform : plan.uniforms) {
        if (reads(uniform.name)) variant.uniforms.push_back(&uniform);
    }
    for (const DrawTexture& texture : plan.textures) {
        if (reads(texture.name)) variant.textures.push_back(&texture);
    }
    (for_godot ? write_godot_shader : write_opengl_shaders)(stages, language, options, variant);
    return variant;
}

}  // namespace mote
