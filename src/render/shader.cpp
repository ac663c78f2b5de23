#include "render/shader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "asset/embedded.h"

namespace mote {

EmbeddedFiles embedded_shaders();

namespace {

std::string_view source_of(std::string_view name) {
    return std::ranges::find(embedded_shaders(), name, &EmbeddedFile::name)->bytes;
}

}  // namespace

Shader::Shader(std::string_view vertex, std::string_view fragment, const std::string& defines) {
    std::array<char, 2048> log{};
    std::string complaints;
    for (const std::string_view name : {vertex, fragment}) {
        const std::string source = fmt::format(
            "#version 330 core\n{}#define PASS {}\n{}{}{}", defines, name == vertex ? "out" : "in",
            source_of("common.glsl"), fragment == "particle.frag" ? source_of("varyings.glsl") : "", source_of(name));
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(name == vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        complaints += log.data();
        glAttachShader(program_, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program_);
    GLint linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return;
    glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    throw std::runtime_error(
        fmt::format("the graphics driver refused {} and {}: {}{}", vertex, fragment, complaints, log.data()));
}

void Shader::bind(const char* name, int unit, GLuint texture, GLenum target) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(target, texture);
    set(name, unit);
}

const Shader& Shaders::use(std::string_view vertex, std::string_view fragment,
                           std::initializer_list<Feature> features) {
    std::uint32_t chosen = 0;
    for (const Feature& feature : features) chosen = chosen * 2 + (feature.second ? 1 : 0);
    auto variant = variants_.find({vertex, fragment, chosen});
    if (variant == variants_.end()) {
        std::string defines;
        for (const auto& [name, on] : features) defines += on ? fmt::format("#define {}\n", name) : "";
        variant = variants_.emplace(std::tuple(vertex, fragment, chosen), Shader(vertex, fragment, defines)).first;
    }
    variant->second.use();
    return variant->second;
}

}  // namespace mote
