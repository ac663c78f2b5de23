#pragma once

#include "draw/draw_plan.h"

namespace mote {

enum class Language { Glsl330, Essl300, GodotSpatial, GodotCanvas };

enum class BlendFactor { Zero, One, SourceColor, OneLessSourceColor, OneLessSourceAlpha, TargetColor };

/// A draw, as one kind of target gets it. It points into its plan.
struct DrawVariant {
    /// The factors on the source's colour and on the target's, then on their alphas.
    std::array<BlendFactor, 4> blend{};
    bool tests_depth = true;
    bool writes_depth = false;
    bool lies_on_surfaces = false;  ///< So it is to be drawn a little nearer than it is.
    bool reads_depth = false;
    bool reads_color = false;
    bool reads_backdrop = false;  ///< The scene's colour, with or without earlier draws.
    bool is_lit = false;
    const Resource* indices = nullptr;
    /// Those that its shaders declare.
    std::vector<const DrawUniform*> uniforms{};
    std::vector<const DrawTexture*> textures{};
    std::string vertex_shader{}, fragment_shader{};
};

/// Nothing if the target has no way to draw it. `options` are from `option`.
std::optional<DrawVariant> make_variant(const DrawPlan& plan, Language language, std::uint32_t options);

}  // namespace mote
