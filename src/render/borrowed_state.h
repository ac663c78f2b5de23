#pragma once

#include <array>

#include "render/gl.h"

namespace mote {

/// Notes the OpenGL state that the renderer changes, sets what it takes for granted, and puts it all back at the end.
class BorrowedState {
public:
    BorrowedState();
    BorrowedState(const BorrowedState&) = delete;
    BorrowedState& operator=(const BorrowedState&) = delete;
    ~BorrowedState();

private:
    static constexpr auto switches =
        std::to_array<GLenum>({GL_CULL_FACE, GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL,
                               GL_PRIMITIVE_RESTART, GL_SAMPLE_ALPHA_TO_COVERAGE});
    static constexpr auto unpacking =
        std::to_array<GLenum>({GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS});
    static constexpr auto blending =
        std::to_array<GLenum>({GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA,
                               GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA});

    struct Attachment {
        GLboolean blends;
        std::array<GLboolean, 4> mask;
        std::array<GLint, blending.size()> blend;
    };

    struct Unit {
        GLuint texture, buffer_texture, sampler;
    };

    std::array<GLboolean, switches.size()> switched_{};
    std::array<GLint, unpacking.size()> unpacked_{};
    std::array<Attachment, 8> attachments_{};  ///< Every driver has this many.
    std::array<Unit, texture_units_used> units_{};
    std::array<GLfloat, 2> offset_{};
    std::array<GLint, 2> polygon_mode_{};
    GLuint program_, vertex_array_, array_buffer_, texture_buffer_, unpack_buffer_, read_framebuffer_;
    GLenum active_unit_, depth_function_, depth_mask_;
};

}  // namespace mote
