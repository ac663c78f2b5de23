#include <mote_gl.h>
#include <numeric>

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

TEST(GameRenderer, SharingBatchesChangesNoPixel) {
    const auto graphics = HeadlessContext::open(load_gl).value();
    constexpr int side = 384;
    Target target;
    target.bind({side, side}, GL_RGBA8, true);
    Game game;
    game.camera = std::bit_cast<mote_camera>(
        std::array{glm::translate(glm::mat4(1), {0, 0, -22}), glm::perspective(0.9F, 1.0F, 0.1F, 99.0F)});
    std::vector<mote_effect> effects;
    for (const char* name : {"explosion", "impact", "hit_spark", "smoke_puff", "plasma_burst", "confetti"})
        effects.push_back(game.load_from_library(name));
    for (const char* blend : {"multiply", "screen"})
        effects.push_back(game.load(
            fmt::format("{}'size': 2, 'color': [1, 0.2, 0, 0.7], 'render': {{'blend': '{}'}}}}, {{{}'name': 'b'",
                        burst(), blend, burst())));
    effects.push_back(game.load(burst() + "'size': 3, 'material': {'distortion': 0.02}"));
    std::vector<mote_instance> far_to_near;
    for (std::size_t i = 0; i < 90; ++i) {
        const auto turn = static_cast<float>(i);
        far_to_near.push_back(game.spawn(effects[i % effects.size()],
                                         {10 * std::sin(turn * 2.4F), 9 * std::sin(turn * 1.3F), turn / 10 - 5}));
        mote_step(game.world, 0.007);
    }

    const std::unique_ptr<mote_gl, void (*)(mote_gl*)> renderer(mote_gl_create(eglGetProcAddress), mote_gl_destroy);
    const auto draw = [&](std::span<const mote_instance> instances, std::uint32_t flags) {
        glClearColor(0.2F, 0.3F, 0.4F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        std::size_t count = 0;
        mote_fill_batches_of(game.world, &game.camera, instances.data(), instances.size(), flags, &count);
        EXPECT_EQ(mote_gl_draw_batches(renderer.get(), game.world, &game.camera, 0), MOTE_OK);
        std::vector<std::uint8_t> levels(std::size_t{4} * side * side);
        glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, levels.data());
        return std::pair(count, levels);
    };
    const auto [apart, expected] = draw(far_to_near, MOTE_APART);
    // Light that is added in another order may round otherwise.
    const auto changed = [&expected = expected](const std::vector<std::uint8_t>& levels) {
        return std::inner_product(levels.begin(), levels.end(), expected.begin(), 0, std::plus(),
                                  [](int a, int b) { return std::abs(a - b) > 2; });
    };
    const std::vector<mote_instance> near_to_far(far_to_near.rbegin(), far_to_near.rend());
    const auto [shared, levels] = draw(near_to_far, 0);
    EXPECT_EQ(changed(levels), 0);
    EXPECT_LT(shared, apart * 2 / 3);
    EXPECT_GT(changed(draw(near_to_far, MOTE_APART).second), 1000);  // So order does show here.
}

}  // namespace
}  // namespace mote
