#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <span>
#include <string>

#include "render/gl.h"

namespace mote {

/// A linked pair of the files in shaders/picture. Setting a uniform that it does not use does nothing.
class Shader {
public:
    Shader(std::string_view vertex, std::string_view fragment, const std::string& defines);

    void use() const { glUseProgram(program_); }
    void set(const char* name, int value) const { glUniform1i(find(name), value); }
    void set(const char* name, double value) const { glUniform1f(find(name), static_cast<float>(value)); }
    void set(const char* name, const glm::vec2& v) const { glUniform2f(find(name), v.x, v.y); }
    void set(const char* name, const glm::vec3& v) const { glUniform3f(find(name), v.x, v.y, v.z); }
    void set(const char* name, const glm::vec4& v) const { glUniform4f(find(name), v.x, v.y, v.z, v.w); }
    void set(const char* name, const glm::mat3& m) const { glUniformMatrix3fv(find(name), 1, GL_FALSE, &m[0].x); }
    void set(const char* name, const glm::mat4& m) const { glUniformMatrix4fv(find(name), 1, GL_FALSE, &m[0].x); }
    void set(const char* name, std::span<const glm::vec4> items) const {
        if (!items.empty()) glUniform4fv(find(name), static_cast<GLsizei>(items.size()), &items[0].x);
    }
    /// Leaves that unit active.
    void bind(const char* name, int unit, GLuint texture) const;

private:
    [[nodiscard]] GLint find(const char* name) const { return glGetUniformLocation(program_, name); }

    GlProgram program_;
};

/// A `#define` that is made if its condition holds.
using Feature = std::pair<const char*, bool>;

/// Compiles each variant when it is first wanted. Throws std::runtime_error if the driver refuses one.
class Shaders {
public:
    /// Also makes it current.
    const Shader& use(std::string_view vertex, std::string_view fragment, std::initializer_list<Feature> features = {});

private:
    std::map<std::tuple<std::string_view, std::string_view, std::uint32_t>, Shader> variants_;
};

}  // namespace mote
