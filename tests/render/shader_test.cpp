// Generated shaders in a real driver: how often they are compiled, and what OpenGL ES makes of them.

#include <mote_gl.h>

#include "editor/model/library.h"
#include "effect/preset.h"
#include "game.h"
#include "picture/canvas.h"
#include "platform/headless.h"

extern "C" mote_gl_function eglGetProcAddress(const char* name);

namespace mote {
namespace {

/// A game's frame of a world, with a wall behind it that fills the left half of the depth buffer.
Image game_frame(const Game& game, const mote_camera& camera, std::uint32_t flags, bool with_depth = true) {
    constexpr int side = 128;
    Target target;
    target.bind({side, side}, GL_RGBA8, true);
    glClearColor(0.1F, 0.15F, 0.2F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, side / 2, side);
    const glm::vec4 wall = std::bit_cast<View>(camera).projection * glm::vec4(0, 0, -12.2F, 1);
    const float depth = wall.z / wall.w / 2 + 0.5F;
    glClearBufferfv(GL_DEPTH, 0, &depth);
    glDisable(GL_SCISSOR_TEST);
    mote_gl* renderer = mote_gl_create(eglGetProcAddress);
    EXPECT_EQ(mote_gl_draw(renderer, game.world, &camera, flags | (with_depth ? unsigned{MOTE_GL_DEPTH} : 0)), MOTE_OK)
        << mote_last_message(game.world);
    mote_gl_destroy(renderer);
    Image image = Image::filled(side, side);
    glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    return image;
}

std::vector<Image> library_frames(HeadlessContext::Api api) {
    const auto graphics = HeadlessContext::open(load_gl, api).value();
    EXPECT_EQ(is_gl_es(), api == HeadlessContext::Api::Es);
    const auto camera = std::bit_cast<mote_camera>(
        Camera{.center = {0, 1.5, 0}, .extent = 8, .yaw = 20, .pitch = 15, .perspective = true}.view(1));
    std::vector<Image> frames;
    for (const Effect& effect : library_presets()) {
        Game game;
        const std::string text = write_preset(library_copy(effect, std::filesystem::current_path()));
        game.spawn(mote_load_effect_from_memory(game.world, text.data(), text.size(), nullptr));
        game.play(0.25);
        const unsigned flags = effect.color_space == ColorSpace::Linear ? unsigned{MOTE_GL_LINEAR} : 0;
        frames.push_back(game_frame(game, camera, flags, false));
        EXPECT_LT(std::ranges::count(frames.back().pixels, frames.back().pixels[0]), std::ssize(frames.back().pixels))
            << effect.name;
        frames.push_back(game_frame(game, camera, flags | MOTE_GL_WRITE_DEPTH));
    }
    return frames;
}

TEST(Shaders, OpenGlEsDrawsEveryPresetAsOpenGlDoes) {
    const std::vector<Image> desktop = library_frames(HeadlessContext::Api::Desktop);
    const std::vector<Image> es = library_frames(HeadlessContext::Api::Es);
    for (std::size_t i = 0; i < desktop.size(); ++i) {
        for (std::size_t k = 0; k < es[i].pixels.size(); ++k)
            ASSERT_TRUE(close(glm::dvec3(es[i].pixels[k]), glm::dvec3(desktop[i].pixels[k]), 2))
                << library_presets()[i / 2].name;
    }
}

TEST(Shaders, AGamesLightsReplaceThePresetsAndSolidsWriteDepthOnlyWhenAsked) {
    const auto graphics = HeadlessContext::open(load_gl).value();
    Game game;
    const std::string card = burst() + "'size': 4, 'texture': {'path': 'builtin:square'}, ";
    game.spawn(game.load(card + "'render': {'blend': 'opaque'}, 'material': {'lighting': {}}}, {" + card +
                             "'position': [0, 0, -1], 'color': '#0000ff'",
                         "'world': {'lights': [{'type': 'ambient', 'color': '#ff0000'}]}"));
    game.play(0.1);
    const auto middle = [&](std::uint32_t flags) {
        return glm::dvec3(game_frame(game, game.camera, flags).at(64, 64));
    };
    EXPECT_TRUE(close(middle(0), {0, 0, 255}, 1));
    EXPECT_TRUE(close(middle(MOTE_GL_WRITE_DEPTH), {255, 0, 0}, 1));
    const mote_light sun{MOTE_LIGHT_DIRECTIONAL, {0, 1, 0}, 1, {4, 0, -3}, {}, 0};
    mote_set_lights(game.world, &sun, 1);
    EXPECT_TRUE(close(middle(MOTE_GL_WRITE_DEPTH), {0, 0.6 * 255, 0}, 1));
    mote_set_lights(game.world, &sun, 0);
    EXPECT_TRUE(close(middle(MOTE_GL_WRITE_DEPTH), {0, 0, 0}, 1));
    mote_set_lights(game.world, nullptr, 0);
    EXPECT_TRUE(close(middle(MOTE_GL_WRITE_DEPTH), {255, 0, 0}, 1));
}

TEST(Shaders, DraggingNumbersCompilesNothingAndUploadsNothing) {
    const auto graphics = HeadlessContext::open(load_gl).value();
    Renderer renderer;
    Canvas canvas;
    AssetCache assets;
    std::shared_ptr<const Plan> plan;
    std::set<std::uint64_t> textures;
    for (const double number : {0.25, 0.5, 1.0}) {
        const Effect effect = effect_of(
            burst() +
            fmt::format("'trail': {{'tile': {0}}}, 'render': {{'facing': 'axis', 'axis': [{0}, 1, 0], 'pivot': "
                        "[{0}, 0], 'glow': {0}}}, 'material': {{'intensity': {0}, 'soft': {0}, 'erosion': {0}, "
                        "'erosion_softness': {0}, 'scroll': [{0}, 1], 'occlusion': {0}}}, 'velocity': [1, 0, 0]",
                        number));
        Diagnostics diagnostics;
        plan = compile_plan(std::make_shared<const Effect>(effect), assets.load(effect, "", diagnostics), diagnostics);
        for (const DrawTexture& texture : plan->emitters[0].particle_draw->textures)
            textures.insert(texture.resource->number);
        Context context;
        Instance instance(context, plan);
        instance.advance(0.5);
        Scene scene;
        scene.show(instance);
        EXPECT_TRUE(
            canvas.paint(renderer, effect, scene.batches(), {.size = {32, 32}, .props = {{.mesh = unit_cube()}}}));
        EXPECT_EQ(renderer.programs_compiled(), 2U);
    }
    EXPECT_EQ(textures.size(), 2U);
}

TEST(Shaders, PreparingLeavesNothingForTheFirstFrameToCompile) {
    const auto graphics = HeadlessContext::open(load_gl).value();
    Target target;
    target.bind({256, 256}, GL_RGBA8, true);
    Game game;
    const mote_effect effect =
        game.load(burst() + "'size': 9, 'trail': {}, 'velocity': [1, 0, 0]}, {'name': 'small', " + burst() +
                  "'size': 0.1, 'material': {'soft': 1}");
    mote_gl* renderer = mote_gl_create(eglGetProcAddress);
    EXPECT_EQ(mote_gl_prepare(renderer, game.world, effect + 1, 0), MOTE_BAD_HANDLE);
    EXPECT_EQ(mote_gl_prepare(renderer, game.world, effect, MOTE_GL_DEPTH), MOTE_OK);
    const GlProgram before;
    game.spawn(effect);
    game.play(0.1);
    EXPECT_EQ(mote_gl_draw(renderer, game.world, &game.camera, MOTE_GL_DEPTH), MOTE_OK);
    // Mesa hands out the names of programs and shaders in turn.
    EXPECT_EQ(GLuint{GlProgram()}, before + 1);
    mote_gl_destroy(renderer);
}

TEST(Shaders, ARefusalIsAMessageAndTheRestIsDrawn) {
    const auto graphics = HeadlessContext::open(load_gl).value();
    Target target;
    target.bind({8, 8}, GL_RGBA8);
    glClear(GL_COLOR_BUFFER_BIT);
    Game game;
    game.spawn(game.load(burst() + "'name': 'odd'}, {" + burst() + "'size': 99"));
    game.play(0.1);
    const Screen screen(game.camera, 0);
    std::size_t count = game.batches().size();
    const mote_draw* first = mote_get_draws(game.world, &screen.target, &count);
    std::vector<mote_draw> draws(first, first + count);
    mote_draw_description broken = *draws.at(0).description;
    broken.fragment_shader = "#version 330 core\nvoid main() { nonsense; }";
    broken.shader = 1;
    draws[0].description = &broken;

    EXPECT_THAT(GlRenderer().draw(draws, screen),
                testing::AllOf(HasSubstr("odd: the graphics driver refused"), HasSubstr("nonsense")));
    Pixel pixel;
    glReadPixels(4, 4, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    EXPECT_GT(pixel.r, 200);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST(Shaders, AFlatViewShowsWhatIsBeyondItsPlanes) {
    const auto graphics = HeadlessContext::open(load_gl).value();
    for (const int z : {50, -500}) {
        Game game;
        game.spawn(game.load(burst() + "'size': 9, 'texture': {'path': 'builtin:square'}"), {0, 0, z});
        game.play(0.1);
        EXPECT_EQ(game_frame(game, game.camera, 0, false).at(64, 64), Pixel(255)) << z;
    }
}

}  // namespace
}  // namespace mote
