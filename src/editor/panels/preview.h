#pragma once

#include "asset/asset_cache.h"
#include "picture/canvas.h"
#include "sim/show/survey.h"

namespace mote {

/// An effect playing in a small picture of its own.
class Preview {
public:
    Preview(Context& context, AssetCache& assets, const Effect& effect, const Path& folder);

    /// Shows a good moment. While `playing`, it plays on from there.
    void draw(Renderer& renderer, glm::vec2 low, glm::vec2 high, bool playing);

    void draw_at(double time, Renderer& renderer, glm::vec2 low, glm::vec2 high);

    /// Of that moment, which the camera then closes in on.
    Image still(Renderer& renderer, glm::ivec2 size);

    Camera camera;
    Survey survey{};

private:
    void paint(double time, Renderer& renderer, glm::ivec2 size);

    Instance instance_;
    Scene scene_;
    Canvas canvas_;
    double time_ = -1;
    glm::ivec2 size_{0};
};

}  // namespace mote
