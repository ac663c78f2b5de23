#pragma once

#include "bake/pixel_art.h"
#include "bake/settings.h"
#include "sim/show/scene.h"

namespace mote {

/// Makes an effect's frames. Each depends only on the settings and its number, so any may be made alone.
/// It needs a current OpenGL context.
class Baker {
public:
    static Result<std::unique_ptr<Baker>> make(Context& context, const Plan& given, const BakeSettings& settings);

    /// Does a little of what must come before any frame: the prewarm, and fitting the camera to all the frames.
    /// False once none is left.
    bool prepare();
    /// From 0 to 1.
    [[nodiscard]] double prepared() const { return 1.0 * fitted_ / settings_.frames; }
    /// Once prepared.
    [[nodiscard]] const Shot& shot() const { return shot_; }
    /// Quickest in rising order.
    Result<Image> frame(Renderer& renderer, int number);

private:
    Baker(Context& context, std::shared_ptr<const Plan> plan, const BakeSettings& settings);

    void go_to(double frame);
    Result<Image> paint(Renderer& renderer, const glm::dvec2& shift_in_pixels);

    BakeSettings settings_;
    Instance instance_;
    std::optional<Instance> at_start_;
    Scene scene_;
    Canvas canvas_;
    Framer framer_;
    std::optional<PixelArt> pixel_art_;
    Shot shot_;
    int fitted_ = 0;
};

}  // namespace mote
