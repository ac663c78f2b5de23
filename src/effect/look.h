#pragma once

// How an emitter's particles are drawn. None of it changes where they go.

#include "effect/layers.h"
#include "effect/lights.h"

namespace mote {

enum class Filter { Linear, Nearest };

struct Texture {
    std::string path{};
    Integer columns = 1;
    Integer rows = 1;
    std::optional<Integer> frames{};
    double margin = 0;
    double spacing = 0;
    std::string clip{};
    Filter filter = Filter::Linear;
    bool mipmaps = true;
    bool alpha_from_brightness = false;
    bool dark_edges = false;
    bool hdr = false;
    UnknownKeys unknown{};
    bool operator==(const Texture&) const = default;
};

enum class AnimationMode { Static, Once, Loop, Reverse, PingPong, Random };
enum class Timing { Even, Atlas, Curve };

struct Animation {
    AnimationMode mode = AnimationMode::Static;
    Integer first = 0;
    std::optional<Integer> last{};
    Timing timing = Timing::Even;
    std::optional<double> fps{};
    Track curve = Track::start_end(Value::number(0), Value::number(1));
    double speed = 1;
    bool random_start = false;
    bool random_row = false;
    bool blend = false;
    std::string motion_vectors{};
    double motion_scale = 0.1;
    UnknownKeys unknown{};
    bool operator==(const Animation&) const = default;
};

enum class Draw { Sprite, Mesh, None };
enum class Blend { Alpha, Additive, Premultiplied, Multiply, Screen, Opaque };
enum class Facing { Camera, Velocity, Axis, Fixed, Surface, Upright };
enum class Sort { Distance, NewestOnTop, OldestOnTop };

inline constexpr std::size_t most_meshes = 16;

/// For built-in meshes.
struct MeshSettings {
    Integer segments = 32;
    double arc = 360;
    double thickness = 0.25;
    double taper = 1;
    double turns = 2;
    Integer variety = 4;
    Integer seed = 0;
    UnknownKeys unknown{};
    bool operator==(const MeshSettings&) const = default;
};

struct OtherMesh {
    std::string path = "builtin:cube";
    UnknownKeys unknown{};
    bool operator==(const OtherMesh&) const = default;
};

enum class Normals { File, Flat };

struct Render {
    Draw draw = Draw::Sprite;
    std::string mesh = "builtin:ring";
    Blend blend = Blend::Alpha;
    Track glow = Track::single(Value::number(0));
    Facing facing = Facing::Camera;
    double stretch = 0;
    glm::dvec3 axis{0, 1, 0};
    Value tilt = Value::vector({0, 0, 0});
    Value tumble = Value::vector({0, 0, 0});
    glm::dvec2 pivot{0};
    glm::dvec2 flip{0};
    Sort sort = Sort::Distance;
    Integer order = 0;
    MeshSettings mesh_settings{};
    std::vector<OtherMesh> other_meshes{};
    Track scale = Track::single(Value::vector({1, 1, 1}));
    Normals normals = Normals::File;
    bool vertex_colors = false;
    bool cull_back = false;
    UnknownKeys unknown{};
    bool operator==(const Render&) const = default;
};

struct Material {
    double intensity = 1;
    double soft = 0;
    Track erosion = Track::single(Value::number(0));
    double erosion_softness = 0.2;
    glm::dvec2 scroll{0};
    std::string mask{};
    double distortion = 0;
    double occlusion = 0;
    std::optional<ColorRamp> ramp{};
    std::optional<Mapping> mapping{};
    std::optional<Lighting> lighting{};
    std::vector<Layer> layers{};
    UnknownKeys unknown{};
    bool operator==(const Material&) const = default;
};

enum class TrailMode { Behind, Ribbon, Span, Beam };

struct Trail {
    TrailMode mode = TrailMode::Behind;
    double length = 0.3;
    Integer points = 12;
    Anchor from{};
    Anchor to = Anchor::at({0, 1, 0});
    Integer smoothing = 1;
    double noise = 0;
    double noise_scale = 1;
    double noise_speed = 0;
    Track width = Track::single(Value::number(1));
    Track color = Track::single(Value::color({1, 1, 1, 1}));
    std::string texture{};
    double tile = 0;
    double scroll = 0;
    bool linger = false;
    bool per_parent = false;
    UnknownKeys unknown{};
    bool operator==(const Trail&) const = default;
};

Fields fields(Texture& texture);
Fields fields(Animation& animation);
Fields fields(Render& render);
Fields fields(MeshSettings& settings);
Fields fields(OtherMesh& mesh);
Fields fields(Material& material);
Fields fields(Trail& trail);

inline bool has_variety(std::string_view mesh) {
    return mesh == "builtin:rock" || mesh == "builtin:shard";
}

/// Whether what is drawn later hides what was drawn before, so that their order matters.
constexpr bool covers(Blend blend) {
    return blend == Blend::Alpha || blend == Blend::Premultiplied || blend == Blend::Opaque;
}

/// Whether each particle has a direction of its own for it.
constexpr bool has_direction(Facing facing) {
    return facing == Facing::Velocity || facing == Facing::Fixed || facing == Facing::Surface;
}

constexpr bool adds_light(Blend blend) {
    return blend == Blend::Additive || blend == Blend::Screen;
}

}  // namespace mote
