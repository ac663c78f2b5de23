#include "picture/shader.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "asset/embedded.h"
#include "render/link.h"

namespace mote {

EmbeddedFiles embedded_shaders();

namespace {

std::string_view source_of(std::string_view name) {
    return std::ranges::find(embedded_shaders(), name, &EmbeddedFile::name)->bytes;
}

}  // namespace

Shader::Shader(std::string_view vertex, std::string_view fragment, const std::string& defines) {
    const auto whole = [&](std::string_view name) {
        return fmt::format("#version 330 core\n{}{}{}", defines, source_of("common.glsl"), source_of(name));
    };
    const std::string refusal = link_program(program_, whole(vertex).c_str(), whole(fragment).c_str());
    if (!refusal.empty())
        throw std::runtime_error(fmt::format("the graphics driver refused {} and {}: {}", vertex, fragment, refusal));
}

void Shader::bind(const char* name, int unit, GLuint texture) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, texture);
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
