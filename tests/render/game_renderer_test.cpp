#include <mote_gl.h>

#include "game.h"
#include "picture/target.h"
#include "platform/headless.h"

extern "C" mote_gl_function eglGetProcAddress(const char* name);

namespace mote {
namespace {

std::vector<GLint> gl_state() {
    std::vector<GLint> state;
    const auto add = [&](GLenum name) {
        std::array<GLint, 4> values{};
        glGetIntegerv(name, values.data());
        state.insert(state.end(), values.begin(), values.end());
    };
    const GLint active = gl_limit(GL_ACTIVE_TEXTURE);
    for (const int name : {GL_ACTIVE_TEXTURE,
                           GL_CURRENT_PROGRAM,
                           GL_VERTEX_ARRAY_BINDING,
                           GL_ARRAY_BUFFER_BINDING,
                           GL_ELEMENT_ARRAY_BUFFER_BINDING,
                           GL_TEXTURE_BUFFER,
                           GL_PIXEL_UNPACK_BUFFER_BINDING,
                           GL_COPY_WRITE_BUFFER,
                           GL_UNPACK_ROW_LENGTH,
                           GL_UNPACK_ALIGNMENT,
                           GL_DRAW_FRAMEBUFFER_BINDING,
                           GL_READ_FRAMEBUFFER_BINDING,
                           GL_VIEWPORT,
                           GL_BLEND,
                           GL_BLEND_SRC_RGB,
                           GL_BLEND_DST_RGB,
                           GL_BLEND_SRC_ALPHA,
                           GL_BLEND_DST_ALPHA,
                           GL_BLEND_EQUATION_RGB,
                           GL_BLEND_EQUATION_ALPHA,
                           GL_CULL_FACE,
                           GL_DEPTH_TEST,
                           GL_DEPTH_FUNC,
                           GL_DEPTH_WRITEMASK,
                           GL_DEPTH_CLAMP,
                           GL_POLYGON_OFFSET_FILL,
                           GL_POLYGON_OFFSET_FACTOR,
                           GL_POLYGON_OFFSET_UNITS,
                           GL_POLYGON_MODE,
                           GL_PRIMITIVE_RESTART,
                           GL_SCISSOR_TEST})
        add(static_cast<GLenum>(name));
    for (GLenum unit = 0; unit < 16; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (const int name : {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_BUFFER, GL_SAMPLER_BINDING})
            add(static_cast<GLenum>(name));
    }
    glActiveTexture(static_cast<GLenum>(active));
    return state;
}

TEST(GameRenderer, DrawsUnderAwkwardStateAndLeavesItAsItWas) {
    const auto graphics = HeadlessContext::open(load_gl).value();
    Target target;
    target.bind({20, 20}, GL_RGBA8, true);
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    const GlTexture texture;
    const GlBuffer buffer;
    const GlVertexArray array;
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glBindVertexArray(array);
    for (const int place : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_TEXTURE_BUFFER})
        glBindBuffer(static_cast<GLenum>(place), buffer);
    for (GLuint unit = 0; unit < 12; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture);
        glBindSampler(unit, sampler);
    }
    for (const int on : {GL_CULL_FACE, GL_DEPTH_TEST, GL_PRIMITIVE_RESTART}) glEnable(static_cast<GLenum>(on));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glBlendEquation(GL_MIN);
    glDepthFunc(GL_GREATER);
    glPolygonOffset(2, 3);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    const std::vector<GLint> before = gl_state();

    Game game;
    game.spawn(game.load(burst() +
                         "'size': 8, 'color': [1, 0, 0, 0.6], 'texture': {'path': 'builtin:square'}, 'material': "
                         "{'soft': 1}, 'trail': {}}, {" +
                         burst() +
                         "'name': 'haze', 'position': [8, 8, 0], 'material': {'distortion': 0.1, 'ramp': {}}"));
    game.play(0.1);
    mote_gl* renderer = mote_gl_create(eglGetProcAddress);
    EXPECT_EQ(mote_gl_draw(renderer, game.world, &game.camera, MOTE_GL_DEPTH), MOTE_OK);
    EXPECT_EQ(gl_state(), before);
    mote_gl_destroy(renderer);
    EXPECT_EQ(gl_state(), before);

    Pixel pixel;
    glReadPixels(12, 9, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    EXPECT_TRUE(close(glm::dvec3(pixel), {153, 0, 102}, 1.5));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

}  // namespace
}  // namespace mote
