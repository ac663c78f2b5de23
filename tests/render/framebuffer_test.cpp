// The game's renderer on the kinds of framebuffer that games have, against values worked out by hand.

#include <mote_gl.h>

#include "game.h"
#include "picture/target.h"
#include "platform/headless.h"

extern "C" mote_gl_function eglGetProcAddress(const char* name);

namespace mote {
namespace {

struct FramebufferKind {
    GLenum color = GL_RGBA8;
    GLenum depth = GL_DEPTH_COMPONENT24;
    int samples = 0;
    bool reversed = false;
    bool clips_from_zero = false;
};

class GameFramebuffer : public testing::TestWithParam<FramebufferKind> {
protected:
    static constexpr int side = 20;

    GameFramebuffer() {
        const FramebufferKind& screen = GetParam();
        const auto attach = [](GLenum place, GLenum format, int samples) {
            GLuint buffer = 0;
            glGenRenderbuffers(1, &buffer);
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, side, side);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
        };
        glBindFramebuffer(GL_FRAMEBUFFER, resolved);
        attach(GL_COLOR_ATTACHMENT0, screen.color, 0);
        glBindFramebuffer(GL_FRAMEBUFFER, drawn);
        attach(GL_COLOR_ATTACHMENT0, screen.color, screen.samples);
        attach(GL_DEPTH_ATTACHMENT, screen.depth, screen.samples);
        glViewport(0, 0, side, side);

        // The view runs from z = 10 to z = -89, and the scene is a grey wall at z = -1.
        glm::mat4 remap(1);
        remap[2][2] = (screen.reversed ? -1.0F : 1.0F) * (screen.clips_from_zero ? 0.5F : 1.0F);
        remap[3][2] = screen.clips_from_zero ? 0.5F : 0;
        auto matrices = std::bit_cast<std::array<glm::mat4, 2>>(game.camera);
        matrices[1] = remap * matrices[1];
        game.camera = std::bit_cast<mote_camera>(matrices);
        if (screen.clips_from_zero) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        glClearDepth(screen.reversed ? 1 - 11.0 / 99 : 11.0 / 99);
        glClearColor(0.4F, 0.4F, 0.4F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    /// The red of the middle pixel as it is stored, from 0 to 255.
    double draw(const std::string& look) {
        const bool encodes = GetParam().color == GL_SRGB8_ALPHA8;
        game.spawn(game.load(burst() + "'size': 8, 'texture': {'path': 'builtin:square'}, " + look));
        game.play(0.1);
        if (encodes) glEnable(GL_FRAMEBUFFER_SRGB);
        mote_gl* renderer = mote_gl_create(eglGetProcAddress);
        EXPECT_EQ(mote_gl_draw(renderer, game.world, &game.camera, MOTE_GL_DEPTH | (encodes ? MOTE_GL_LINEAR : 0)),
                  MOTE_OK);
        mote_gl_destroy(renderer);
        glDisable(GL_FRAMEBUFFER_SRGB);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
        glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved);
        Pixel pixel;
        glReadPixels(side / 2, side / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return pixel.r;
    }

    std::unique_ptr<HeadlessContext> graphics = HeadlessContext::open(load_gl).value();
    GlObject<GlKind::Framebuffer> drawn, resolved;
    Game game;
};

TEST_P(GameFramebuffer, HazeOverAPlainWallChangesNothing) {
    EXPECT_NEAR(draw("'material': {'distortion': 0.1}"), 102, 1);
}

TEST_P(GameFramebuffer, ASoftSpriteHalfWayToItsDepthIsHalfThere) {
    // In linear light, half of sRGB's 0.4 is 0.286.
    EXPECT_NEAR(draw("'color': [0, 0, 0], 'material': {'soft': 2}"), GetParam().color == GL_SRGB8_ALPHA8 ? 73 : 51, 2);
}

TEST_P(GameFramebuffer, TheWallHidesWhatIsBehindIt) {
    EXPECT_NEAR(draw("'position': [0, 0, -2]}, {'name': 'flare', " + burst() +
                     "'size': 8, 'position': [0, 0, -2], 'material': {'occlusion': 1}"),
                102, 1);
}

TEST_P(GameFramebuffer, AFlareBeforeTheWallShows) {
    EXPECT_NEAR(draw("'material': {'occlusion': 1}"), 255, 1);
}

INSTANTIATE_TEST_SUITE_P(Kinds, GameFramebuffer,
                         testing::Values(FramebufferKind{}, FramebufferKind{GL_SRGB8_ALPHA8},
                                         FramebufferKind{GL_SRGB8_ALPHA8, GL_DEPTH24_STENCIL8, 4},
                                         FramebufferKind{GL_RGBA16F, GL_DEPTH_COMPONENT16, 4},
                                         FramebufferKind{.reversed = true},
                                         FramebufferKind{GL_R11F_G11F_B10F, GL_DEPTH32F_STENCIL8, 4, true, true}),
                         [](const auto& kind) { return std::to_string(kind.index); });

TEST(GameAttachments, EachKeepsItsBlendingAndOnlyTheFirstIsDrawnTo) {
    const auto graphics = HeadlessContext::open(load_gl).value();
    Target target;
    target.bind({4, 4}, GL_RGBA8);
    const GlTexture normals = upload_image(Image::filled(4, 4, Pixel(9)));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, normals, 0);
    glDrawBuffers(2, std::array<GLenum, 2>{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1}.data());
    glEnablei(GL_BLEND, 1);
    glBlendFunciARB(1, GL_DST_COLOR, GL_ONE);
    glBlendEquationiARB(1, GL_MAX);

    Game game;
    game.spawn(game.load(burst() + "'size': 99"));
    game.play(0.1);
    mote_gl* renderer = mote_gl_create(eglGetProcAddress);
    EXPECT_EQ(mote_gl_draw(renderer, game.world, &game.camera, 0), MOTE_OK);
    mote_gl_destroy(renderer);

    const auto state_of = [](GLuint index) {
        std::array<GLint, 3> state{glIsEnabledi(GL_BLEND, index)};
        glGetIntegeri_v(GL_BLEND_SRC_RGB, index, &state[1]);
        glGetIntegeri_v(GL_BLEND_EQUATION_RGB, index, &state[2]);
        return state;
    };
    EXPECT_THAT(state_of(0), testing::ElementsAre(GL_FALSE, GL_ONE, GL_FUNC_ADD));
    EXPECT_THAT(state_of(1), testing::ElementsAre(GL_TRUE, GL_DST_COLOR, GL_MAX));
    Pixel pixel;
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    glReadPixels(2, 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    EXPECT_EQ(pixel.r, 9);
}

}  // namespace
}  // namespace mote
