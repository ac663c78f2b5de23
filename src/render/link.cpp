#include "render/link.h"

#include <array>

namespace mote {

std::string link_program(GLuint program, const char* vertex_shader, const char* fragment_shader) {
    std::array<char, 2048> log{};
    std::string complaints;
    for (const auto& [stage, text] : {std::pair<GLenum, const char*>(GL_VERTEX_SHADER, vertex_shader),
                                      std::pair<GLenum, const char*>(GL_FRAGMENT_SHADER, fragment_shader)}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        complaints += log.data();
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return {};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    complaints += log.data();
    complaints.erase(complaints.find_last_not_of('\n') + 1);
    return complaints.empty() ? "it gave no reason" : complaints;
}

}  // namespace mote
