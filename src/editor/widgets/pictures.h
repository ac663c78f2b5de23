#pragma once

#include "asset/asset_cache.h"
#include "render/canvas.h"
#include "sim/show/survey.h"

namespace mote {

/// Images on the GPU for the interface to show. Each is kept for as long as its owner is.
class Pictures {
public:
    /// With straight alpha, as ImGui draws it.
    GLuint texture(const std::shared_ptr<const void>& owner, const Image& image, bool premultiplied);

private:
    std::map<const Image*, std::pair<std::weak_ptr<const void>, GlTexture>> held_;
};

/// Draws a texture, or a canvas's picture, as large as fits within a box.
void draw_fitted(GLuint texture, glm::vec2 size, glm::vec2 low, glm::vec2 high, bool bottom_first = false);

/// An effect playing in a small picture of its own.
class Preview {
public:
    Preview(Context& context, AssetCache& assets, const Effect& effect, const Path& folder);

    /// Shows a good moment. While `playing`, it plays on from there.
    void draw(Renderer& renderer, glm::vec2 low, glm::vec2 high, bool playing);

    void draw_at(double time, Renderer& renderer, glm::vec2 low, glm::vec2 high);

    Camera camera;
    Survey survey{};

private:
    Instance instance_;
    Scene scene_;
    Canvas canvas_;
    double time_ = -1;
    glm::ivec2 size_{0};
};

}  // namespace mote
