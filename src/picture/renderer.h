#pragma once

#include "picture/camera.h"
#include "picture/shader.h"
#include "picture/target.h"
#include "render/renderer.h"
#include "runtime/draw_list.h"

namespace mote {

/// Draws batches as a game's renderer does, but from a scene that belongs to no world.
class Renderer {
public:
    explicit Renderer(std::size_t page_rows = DrawList::most_rows) : list_({}, page_rows) {}

    /// Into the bound framebuffer. `flags` are a mote_target's. What fails is left out, and the rest is drawn.
    Result<void> draw(std::span<const Batch> batches, const View& view, std::uint32_t flags = 0,
                      const std::optional<Lights>& lights = {});
    /// Binds a mesh's positions as attribute 0. It is uploaded once, and forgotten when nobody else holds it.
    void bind_mesh(const std::shared_ptr<const Mesh>& mesh);

    [[nodiscard]] std::size_t programs_compiled() const { return gl_.programs_compiled(); }

    bool outlines = true;  ///< Off, every sprite is a whole quad: only to measure what outlines save.
    Shaders shaders;

private:
    struct Uploaded {
        GlVertexArray array;
        GlBuffer vertices;
    };

    DrawList list_;
    GlRenderer gl_;
    std::map<std::weak_ptr<const Mesh>, Uploaded, std::owner_less<>> meshes_;
};

}  // namespace mote
