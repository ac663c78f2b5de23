#pragma once

#include "bake/baker.h"
#include "editor/workbench/studio.h"

namespace mote {

/// Plays the frames that a bake would write. It makes them a few at a time, and starts again when anything changes.
class BakePreview {
public:
    void draw(Studio& studio, const std::shared_ptr<const Plan>& plan, BakeSettings settings, glm::vec2 size);

    /// Of the last frames that it has fitted.
    [[nodiscard]] const std::optional<Camera>& camera() const { return camera_; }

private:
    void bake_some(Renderer& renderer);

    std::pair<std::shared_ptr<const Plan>, BakeSettings> shown_;
    Result<std::unique_ptr<Baker>> baker_;
    std::vector<GlTexture> frames_;
    std::optional<Camera> camera_;
    double began_ = 0;
};

}  // namespace mote
