#pragma once

#include <array>
#include <span>

#include "render/programs.h"
#include "render/resources.h"
#include "render/screen.h"
#include "render/screen_copy.h"

namespace mote {

/// Makes mote.h's draws with OpenGL or OpenGL ES. Each function returns why something failed, or else nothing. A draw
/// that fails does not stop the others.
class GlRenderer {
public:
    /// Compiles and uploads what the description needs, and leaves all of it bound.
    std::string bind(const mote_draw_description& description);
    /// Into the bound framebuffer. The draws must be for the screen's target.
    std::string draw(std::span<const mote_draw> draws, const Screen& screen);

    [[nodiscard]] std::size_t programs_compiled() const { return programs_.compiled(); }

private:
    struct DataTexture {
        GlTexture texture;
        int rows = 0;
    };

    void upload_data(const mote_draw& draw);

    Programs programs_;
    const LinkedProgram* bound_ = nullptr;
    Resources resources_;
    /// They take turns, so that an upload need not wait for the last frame's draws.
    std::array<DataTexture, 3> data_;
    std::size_t uploads_ = 0;
    ScreenCopy scene_depth_, scene_color_;
};

}  // namespace mote
