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

}  // namespace mote
