#pragma once

#include "render/camera.h"
#include "render/gpu_assets.h"
#include "render/screen_copy.h"
#include "render/shader.h"
#include "render/stream.h"

namespace mote {

/// What the bound framebuffer is like.
struct Destination {
    bool linear = false;       ///< It holds linear light, not sRGB.
    bool has_depth = false;    ///< Its depth buffer holds a scene, which hides and softens particles.
    bool overdraw = false;     ///< Count layers in red, 1/256 for each, in place of colours.
    bool transparent = false;  ///< Its alpha will let something show through, which multiplying must then shade.
};

/// Draws batches into the bound framebuffer, with one draw for each.
class Renderer {
public:
    Renderer();

    /// False if the driver had no room for a copy of the screen.
    bool draw(std::span<const Batch> batches, const View& view, Destination destination);

    bool outlines = true;  ///< Off, every sprite is a whole quad: only to measure what outlines save.
    Shaders shaders;
    GpuAssets assets;

private:
    const Shader& use_shader(const Batch& batch, const Destination& destination, bool outlined);
    void bind_material(const Shader& shader, const Batch& batch);
    void draw_particles(const Shader& shader, const Batch& batch, bool outlined);
    void draw_strip(const Batch& batch);

    Stream instances_{GL_RGBA32UI}, extras_{GL_RGBA32F};
    GlBuffer quad_indices_, strip_vertices_;
    GlVertexArray quad_array_, strip_array_;
    ScreenCopy scene_depth_, scene_color_;
};

}  // namespace mote
