#pragma once

#include "editor/widgets/basics.h"
#include "picture/camera.h"

namespace mote {

/// Between the world and the pixels of a viewport.
class Lens {
public:
    Lens(const Camera& camera, glm::vec2 corner, glm::vec2 size) : camera_(camera), corner_(corner), size_(size) {
        const View view = camera.view(size.x / size.y);
        to_clip_ = glm::dmat4(view.projection) * glm::dmat4(view.view);
    }

    [[nodiscard]] glm::dvec3 backward() const { return camera_.axes()[2]; }
    [[nodiscard]] bool sees(const glm::dvec3& point) const {
        return clip(point).w > (camera_.perspective ? camera_.extent * 0.03 : 0);
    }
    [[nodiscard]] glm::vec2 project(const glm::dvec3& point) const {
        return corner_ + size_ * glm::vec2(glm::dvec2(clip(point)) / clip(point).w * glm::dvec2(0.5, -0.5) + 0.5);
    }
    /// The length that one pixel covers at a point.
    [[nodiscard]] double pixel_at(const glm::dvec3& point) const {
        return camera_.extent / size_.y * clip(point).w / clip(camera_.center).w;
    }
    /// The motion across the view, at a point's depth, that a motion of the pointer stands for.
    [[nodiscard]] glm::dvec3 across(glm::vec2 pixels, const glm::dvec3& point) const {
        return camera_.axes() * glm::dvec3(pixels.x, -pixels.y, 0) * pixel_at(point);
    }
    /// Likewise, but as a distance along a unit direction.
    [[nodiscard]] double along(glm::vec2 pixels, const glm::dvec3& point, const glm::dvec3& direction) const {
        const double reach = 50 * pixel_at(point);
        const glm::vec2 seen = project(point + direction * reach) - project(point);
        return reach * glm::dot(pixels, seen) / std::max(glm::dot(seen, seen), 25.0F);
    }

    void line(const glm::dvec3& from, const glm::dvec3& to, ImU32 shade, float width = 1) const {
        if (sees(from) && sees(to)) canvas().AddLine(im(project(from)), im(project(to)), shade, px(width));
    }

private:
    [[nodiscard]] glm::dvec4 clip(const glm::dvec3& point) const { return to_clip_ * glm::dvec4(point, 1); }

    Camera camera_;
    glm::vec2 corner_, size_;
    glm::dmat4 to_clip_;
};

}  // namespace mote
