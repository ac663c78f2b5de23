#pragma once

#include "picture/canvas.h"
#include "platform/headless.h"
#include "support.h"

namespace mote {

inline const std::string square = "'texture': {'path': 'builtin:square'}, ";
inline const Pixel red(255, 0, 0, 255), green(0, 255, 0, 255), blue(0, 0, 255, 255), white(255);

class Drawing : public testing::Test {
protected:
    /// 64 pixels for 4 metres, from the front.
    Image draw(const Effect& effect, double time = 0) {
        Playing playing(effect, folder.path);
        playing.at(time);
        Scene scene;
        scene.show(playing.instance);
        scene.sort(shot.view().forward());
        shot.props = collider_props(playing.instance.plan(), shot.camera);
        for (Prop& prop : shot.props) prop.color = {0, 0, 0, 1};
        const Result<void> painted = canvas.paint(renderer, effect, scene.batches(), shot);
        EXPECT_TRUE(painted) << painted.error();
        Image picture = canvas.read();
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return picture;
    }
    Image draw(const std::string& emitter, const std::string& effect = "", double time = 0) {
        return draw(effect_of(emitter, effect), time);
    }

    /// Makes each multiple of 1/16 m the middle of a pixel.
    void center_on_a_pixel() { shot.camera.center += glm::dvec3(-1, 1, 0) / 32.0; }

    static glm::dvec4 at(const Image& picture, double x = 0, double y = 0) {
        return glm::dvec4(picture.at(static_cast<int>(32 + 16 * x), static_cast<int>(32 - 16 * y))) / 255.0;
    }
    static testing::AssertionResult shows(const Image& picture, const glm::dvec3& color, double x = 0, double y = 0) {
        return close(at(picture, x, y), color, 2.0 / 255);
    }
    void texture(const std::string& name, const Image& image) const { folder.write(name, encode_png(image)); }

    std::unique_ptr<HeadlessContext> graphics = HeadlessContext::open(load_gl).value();
    Renderer renderer;
    Canvas canvas;
    Folder folder;
    Shot shot{.size = {64, 64}};
};

}  // namespace mote
