#pragma once

#include "asset/assets.h"
#include "draw/resource.h"
#include "effect/effect.h"
#include "graph/interpreter/program.h"

namespace mote {

/// What a target is like, and so which variant of a draw it gets. A graph reads each as a source.
namespace option {
enum : std::uint32_t {
    linear = 1,             ///< Colours are worked out in linear light.
    scene_depth = 2,        ///< Shaders can read the scene's depth.
    scene_color = 4,        ///< And its colour.
    transparent = 8,        ///< Its alpha will let something show through, which multiplying must then shade.
    clip_from_zero = 16,    ///< The projection's z runs from 0.
    overdraw = 32,          ///< It counts layers in red, 1/256 for each.
    outlined = 64,          ///< Sprites are octagons around their visible pixels.
    converts = 128,         ///< The target blends in the other space: see other_space.h.
    few_blends = 256,       ///< It can only blend by alpha, or multiply by a colour.
    depth_in_pixels = 512,  ///< Vertices cannot read the scene's depth.
};
}
inline constexpr std::string_view option_source = "option";

/// The outputs of a draw's graph.
namespace draw_output {
inline constexpr std::string_view position = "mote_position";  ///< Of a vertex, in the world.
inline constexpr std::string_view color = "mote_color";        ///< Of a pixel, premultiplied.
inline constexpr std::string_view plain_color = "plain_color";
inline constexpr std::string_view plain_shown = "plain_shown";  ///< 0 for the copy of a face that is not drawn.
}  // namespace draw_output

struct DrawUniform {
    std::string name;
    std::size_t width = 1;
    glm::vec4 value{0};
};

struct DrawTexture {
    std::string name;
    std::shared_ptr<const Resource> resource;
};

/// A number that the simulation works out for each particle, since it is random, follows its life or is a game's.
struct DrawValue {
    enum class Kind {
        Track,
        Travel,  ///< The track's integral over the particle's age.
        Name,    ///< What an expression calls so.
        Random,
        Pick,   ///< A whole number below `part`.
        Along,  ///< From 0 at a strip's head to 1 at its tail.
        Grade,  ///< The instance's: its hue in turns, its saturation or its brightness.
    };

    Kind kind = Kind::Track;
    std::string name{};  ///< It also selects random numbers.
    std::uint32_t part = 0;
    Track track{};
};

struct LayerError {
    std::size_t layer = 0;
    std::string cause;
};

enum class Geometry { Sprites, Strip, Meshes };

/// All that any renderer needs to know of an emitter's particles, or of its trails. A number that an artist can drag
/// is a uniform, so dragging it leaves the graph as it is.
struct DrawPlan {
    std::string emitter;
    Geometry geometry = Geometry::Sprites;
    Blend blend = Blend::Alpha;
    Facing facing = Facing::Camera;
    bool is_linear = false;  ///< Its effect was made in linear light.
    bool has_extras = false;
    bool distorts = false;
    bool refracts = false;
    bool is_flare = false;
    bool is_lit = false;
    bool culls = false;
    bool shows_normals = false;
    bool takes_instance_grade = false;
    bool orders_faces = false;  ///< Each of its mesh's triangles comes twice: see asset/mesh_order.h.

    std::shared_ptr<const Resource> indices{};          ///< Null if there is nothing to draw.
    std::shared_ptr<const Resource> outline_indices{};  ///< Null if its sprites must be whole quads.
    std::shared_ptr<const Resource> mesh{};
    std::vector<DrawUniform> uniforms{};
    std::vector<DrawTexture> textures{};
    std::vector<DrawValue> values{};   ///< The last stream of its data, four to a texel.
    std::vector<LayerError> errors{};  ///< Those layers are left out.
    Graph graph{};
    Program plain{};  ///< Places and colours plain vertices: see plain.h.

    // For renderers that run no graph.
    std::shared_ptr<const Flipbook> flipbook{};
    std::optional<ColorRamp> ramp{};
    Grade texture_grade{};  ///< Its brightness is left to the vertices.
    bool nearest = false;
    bool repeats = false;  ///< Its texture wraps along it.
    glm::vec3 axis{0};
    glm::vec2 pivot{0};
    float intensity = 1;

    [[nodiscard]] std::size_t value_texels() const { return (values.size() + 3) / 4; }
};

/// Whether drawing needs a SpriteExtra beside each SpriteInstance.
bool needs_extras(const Emitter& emitter);

struct DrawRequest {
    const Effect& effect;
    const Emitter& emitter;
    const EmitterAssets& assets;
    bool strip = false;
    std::map<std::string, std::size_t, std::less<>> attributes{};  ///< The widths of those that its stages make.
    std::shared_ptr<const Resource> mesh{};
    bool normals = false;  ///< It shows its normals in the camera's axes, in place of its colours.
    bool instance_grade = false;
};

std::shared_ptr<const DrawPlan> compile_draw(const DrawRequest& request);

}  // namespace mote
