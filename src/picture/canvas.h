#pragma once

#include "picture/props.h"

namespace mote {

struct Backdrop {
    glm::vec4 color{0, 0, 0, 1};  ///< With no alpha, the picture gets straight alpha of its own.
    float checker = 0;            ///< The side of a square in pixels, or 0 for a plain colour.
    GLuint picture = 0;           ///< With straight alpha. It is fitted inside the view.
    double picture_aspect = 1;
};

/// All that goes into one picture, besides the particles.
struct Shot {
    glm::ivec2 size{512};
    Camera camera{};
    Backdrop backdrop{};
    std::vector<Prop> props{};
    std::optional<Lights> lights{};  ///< In place of the preset's.
    std::span<const Light> glows{};  ///< The instance's lights, whose point lights fall on the props.
    bool overdraw = false;
    bool blends_linearly = false;    ///< Whatever the effect was made for, it is converted as for an engine that does.
    bool bloom_ends_within = false;  ///< Bloom fades toward the edges, so that the picture can be used as a sprite.

    [[nodiscard]] double aspect() const { return 1.0 * size.x / size.y; }
    [[nodiscard]] View view() const { return camera.view(aspect()); }
};

/// Makes finished pictures: backdrop, props and particles, then the effect's bloom and tone mapping.
class Canvas {
public:
    /// The batches must be sorted for the shot's camera. If an emitter cannot be drawn, the picture lacks it.
    Result<void> paint(Renderer& renderer, const Effect& effect, std::span<const Batch> batches, const Shot& shot);

    /// The last picture, in sRGB, with its bottom row first.
    [[nodiscard]] GLuint texture() const { return finished_.texture(); }
    [[nodiscard]] Image read();

private:
    void fill_screen() const;
    void paint_backdrop(Renderer& renderer, const Shot& shot, bool linear) const;
    void spread_bloom(Renderer& renderer, double threshold);

    static constexpr std::size_t most_bloom_levels = 9;

    Target working_, finished_;
    std::array<Target, most_bloom_levels> bloom_;
    GlVertexArray no_vertices_;
};

}  // namespace mote
