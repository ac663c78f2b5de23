#pragma once

#include <algorithm>
#include <array>
#include <span>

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
    /// OpenGL ES has only the first four.
    static constexpr auto switches =
        std::to_array<GLenum>({GL_CULL_FACE, GL_DEPTH_TEST, GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE,
                               GL_DEPTH_CLAMP, GL_PRIMITIVE_RESTART});
    static constexpr GLuint most_attachments = 8;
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
        GLuint texture, sampler;
    };

    static std::span<const GLenum> switches_here();
    void borrow_attachments();
    void return_attachments() const;

    std::array<GLboolean, switches.size()> switched_{};
    std::array<GLint, unpacking.size()> unpacked_{};
    std::array<Attachment, most_attachments> attachments_{};
    std::array<GLenum, most_attachments> draw_buffers_{};
    GLuint attachment_count_ = 0;
    bool narrowed_ = false;  ///< Only the first draw buffer has been left on.
    std::array<Unit, texture_units_used> units_{};
    std::array<GLfloat, 2> offset_{};
    std::array<GLint, 2> polygon_mode_{GL_FILL};
    GLuint program_, vertex_array_, unpack_buffer_, read_framebuffer_;
    GLenum active_unit_, depth_function_, depth_mask_;
};

}  // namespace mote
