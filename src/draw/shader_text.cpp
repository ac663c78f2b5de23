#include "draw/shader_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "asset/embedded.h"
#include "graph/shader/library.h"
#include "graph/shader/statements.h"

namespace mote {

EmbeddedFiles embedded_shader_library();

namespace {

ShaderLibrary library_of(std::vector<std::string_view> files) {
    for (std::string_view& file : files)
        file = std::ranges::find(embedded_shader_library(), file, &EmbeddedFile::name)->bytes;
    return ShaderLibrary(files);
}

std::string declare_for_opengl(const Graph& stage, const DrawVariant& variant) {
    std::string text;
    for (const DrawUniform* uniform : variant.uniforms) {
        if (stage.reads(uniform->name))
            text += fmt::format("uniform {} {};\n", type_name(Type::Float, uniform->width), uniform->name);
    }
    for (const auto* texture : variant.textures) {
        if (stage.reads(texture->name))
            text += fmt::format("uniform {}sampler2D {};\n", texture->resource->is_table() ? "u" : "", texture->name);
    }
    return text;
}

std::string declare_for_godot(const Stages& stages, const DrawVariant& variant) {
    std::string text;
    for (const DrawUniform* uniform : variant.uniforms)
        text += fmt::format("uniform {} {};\n", type_name(Type::Float, uniform->width), uniform->name);
    // Godot's samplers are set in the shader. The library reads nearest sheets by fetching, whatever these say.
    for (const DrawTexture* texture : variant.textures) {
        text += fmt::format("uniform sampler2D {} : {};\n", texture->name,
                            texture->resource->is_table() ? "filter_nearest, repeat_disable"
                            : std::holds_alternative<ImageRecipe>(texture->resource->recipe)
                                ? "filter_linear_mipmap, repeat_enable"
                                : "filter_linear, repeat_disable");
    }
    for (const auto& [name, width, flat] : stages.varyings)
        text += fmt::format("varying {}{} {};\n", flat ? "flat " : "", type_name(Type::Float, width), name);
    return text;
}

}  // namespace

void write_opengl_shaders(const Stages& stages, Language language, std::uint32_t options, DrawVariant& variant) {
    static const ShaderLibrary library = library_of({"common.glsl", "material.glsl", "opengl.glsl"});
    const auto shader = [&](const Graph& stage, std::string_view passing, const std::string& main) {
        std::string text = language == Language::Glsl330
                               ? "#version 330 core\n\n"
                               : "#version 300 es\n\nprecision highp float;\nprecision highp int;\n"
                                 "precision highp sampler2D;\nprecision highp usampler2D;\n\n";
        text += library.pieces_for(main) + declare_for_opengl(stage, variant);
        for (const auto& [name, width, flat] : stages.varyings)
            text += fmt::format("{}{} {} {};\n", flat ? "flat " : "", passing, type_name(Type::Float, width), name);
        return text + main;
    };
    variant.vertex_shader =
        shader(stages.vertex, "out",
               fmt::format("\nvoid main() {{\n    vec3 {0};\n{1}    gl_Position = mote_project({0}, {2});\n}}\n",
                           draw_output::position, print_statements(stages.vertex),
                           (options & option::clip_from_zero) != 0 ? "0.0" : "-1.0"));
    variant.fragment_shader = shader(
        stages.pixel, "in",
        fmt::format("out vec4 {};\n\nvoid main() {{\n{}}}\n", draw_output::color, print_statements(stages.pixel)));
}

void write_godot_shader(const Stages& stages, Language language, std::uint32_t options, DrawVariant& variant) {
    static const ShaderLibrary spatial = library_of({"common.glsl", "material.glsl", "godot.glsl"});
    static const ShaderLibrary canvas = library_of({"common.glsl", "material.glsl", "godot.glsl", "godot_canvas.glsl"});
    const bool is_spatial = language == Language::GodotSpatial;
    const bool multiplies = variant.blend[0] == BlendFactor::TargetColor;
    const bool is_solid = is_spatial && variant.writes_depth;
    const bool is_linear = ((options & option::linear) != 0) != ((options & option::converts) != 0);

    const bool takes_fog = is_spatial && is_linear && !multiplies && !variant.reads_color;

    std::string modes = multiplies ? "blend_mul" : is_solid ? "depth_draw_always" : "blend_premul_alpha";
    if (is_spatial) {
        modes += ", cull_disabled";
        if (!is_solid) modes += ", depth_draw_never";
        if (!variant.tests_depth) modes += ", depth_test_disabled";
        if (!takes_fog && !is_solid) modes += ", fog_disabled";
    }
    const std::string main = fmt::format(
        "\nvoid vertex() {{\n    mote_begin_vertex\n    vec3 {0};\n{1}    mote_end_vertex({0}, {2})\n}}\n"
        "\nvoid fragment() {{\n    vec4 {3};\n{4}    mote_end_{5}({3})\n}}\n",
        draw_output::position, print_statements(stages.vertex), variant.lies_on_surfaces ? "0.002" : "0.0",
        draw_output::color, print_statements(stages.pixel),
        multiplies  ? "multiplied"
        : is_solid  ? "solid"
        : takes_fog ? "fogged"
                    : "blended");
    variant.vertex_shader =
        fmt::format("shader_type {};\nrender_mode {}, unshaded, skip_vertex_transform;\n\n{}{}{}",
                    is_spatial ? "spatial" : "canvas_item", modes, (is_spatial ? spatial : canvas).pieces_for(main),
                    declare_for_godot(stages, variant), main);
}

}  // namespace mote
