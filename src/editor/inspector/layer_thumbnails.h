#pragma once

#include "editor/workbench/studio.h"
#include "picture/canvas.h"

namespace mote {

/// Pictures of one particle, with its material as it stands after each layer.
class LayerThumbnails {
public:
    explicit LayerThumbnails(Studio& studio) : studio_(studio) {}

    /// With its bottom row first, or 0 before there is one. Only one is made in a frame, so it may lag an edit.
    GLuint after(const std::shared_ptr<const Plan>& plan, std::size_t emitter, std::size_t layer, int side);

private:
    struct Thumbnail {
        std::weak_ptr<const Plan> plan;
        std::size_t emitter = 0;
        int painted_in = -1;  ///< The frame's number.
        Canvas canvas;
    };

    void paint(Canvas& canvas, const Plan& plan, std::size_t emitter, std::size_t layer, int side);

    Studio& studio_;
    std::array<Thumbnail, most_layers> thumbnails_;
    int painted_in_ = -1;
};

}  // namespace mote
