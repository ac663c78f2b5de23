#pragma once

// What programs read and write: a pool's columns, the scratch columns and the uniforms.

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "draw/limits.h"
#include "graph/interpreter/program.h"

namespace mote {

/// Every pool starts with these.
namespace column {
enum : std::uint32_t {
    position = 0,
    velocity = 3,
    life = 6,
    id,          ///< The low 32 bits.
    birth_step,  ///< The low 32 bits.
    first_age,   ///< Age at `birth_step`, in steps.
    first_optional,
};
}

/// Columns that are only stored where an emitter needs them.
struct Attribute {
    std::string name;
    std::uint32_t first = 0;
    std::uint32_t width = 1;
    float initial = 0;
    bool custom = false;  ///< Named by an expression or a registered stage.

    bool operator==(const Attribute&) const = default;
};

class Layout {
public:
    /// Returns its first column, whether it is new or not.
    std::uint32_t add(std::string_view name, std::uint32_t width, float initial = 0, bool custom = false);
    [[nodiscard]] const Attribute* find(std::string_view name) const;
    [[nodiscard]] const std::vector<Attribute>& attributes() const { return attributes_; }
    [[nodiscard]] std::uint32_t width() const { return width_; }

    bool operator==(const Layout&) const = default;

private:
    std::vector<Attribute> attributes_;
    std::uint32_t width_ = column::first_optional;
};

/// The optional attributes that Mote itself uses. No expression can spell their names.
namespace attribute {
inline constexpr std::string_view heading = "#heading";  ///< The last direction of motion.
inline constexpr std::string_view normal = "#normal";    ///< Of the surface that it lies on; zero before that.
inline constexpr std::string_view stuck = "#stuck";      ///< The collider that holds it, from 1.
inline constexpr std::string_view push = "#push";        ///< The updaters' acceleration in the last step.
inline constexpr std::string_view carried = "#carried";  ///< How fast the updaters moved it in the last step.
inline constexpr std::string_view whole_life = "#whole_life";
inline constexpr std::string_view tint = "#tint";
inline constexpr std::string_view scale = "#scale";
inline constexpr std::string_view given_look = "#given_look";  ///< A colour and a size, each negative if not given.
inline constexpr std::string_view span = "#span";        ///< To a sheet's far edge, or the offset of a beam's end.
inline constexpr std::string_view history = "#history";  ///< The place of birth, then a ring of later places.
inline constexpr std::string_view stroke = "#stroke";    ///< Which unbroken piece of a ribbon or a sheet it is in.
}  // namespace attribute

namespace scratch {
enum : std::uint32_t {
    // From the step's programs.
    alive = 0,
    arrived,
    age,
    dt,
    acceleration,
    start_position = acceleration + 3,
    start_velocity = start_position + 3,
    moved_position = start_velocity + 3,
    near = moved_position + 3,
    hit_time,  ///< Of the step's first impact, from its start, or -1.
    hit_position,
    // For the birth program.
    origin = hit_position + 3,
    basis = origin + 3,
    carried_velocity = basis + 9,
    tint = carried_velocity + 3,
    scale = tint + 3,
    normal = scale + 2,
    birth_time = normal + 3,
    place,
    stroke,
    // From the look program.
    shown_position,
    shown_size = shown_position + 3,
    shown_color = shown_size + 2,
    shown_angle = shown_color + 4,
    shown_frame,
    shown_glow,
    shown_age,
    shown_light_intensity,
    shown_light_radius,
    // From the pack program: a SpriteInstance, then a SpriteExtra.
    packed,
    // From both: the values of the trail's draw, or of the particles'.
    draw_values = packed + 16,
    count = draw_values + most_draw_values,
};
}

struct AffineFloats {
    glm::mat3 linear{1};
    glm::vec3 offset{0};
};

/// What no two instances have alike in a step.
struct StepClock {
    std::uint32_t seed_key = 0;   ///< With an emitter's seed, it gives that emitter's key.
    std::uint32_t field_key = 0;  ///< From the effect's seed, so that emitters feel the same swirls and gusts.
    std::uint32_t step = 0;
    std::uint32_t random_step = 0;  ///< The step as random numbers see it, which differs when they repeat.
    float steps_ahead = 0;          ///< Of `step`, when a time between steps is shown.
    float dt = 0;
    float time = 0;
};

/// The rest of what is the same for all of an emitter's particles in one step. Vectors are in the particles' own space.
struct Uniforms {
    float scale = 1;
    glm::vec2 flip{1};  ///< -1 where the effect is mirrored.
    glm::vec3 gravity{0};
    glm::vec3 air{0};
    glm::vec3 grade{0, 1, 1};  ///< With its hue in turns.
    glm::vec3 block_origin{0};
    glm::vec3 field_origin{0};  ///< The same, as it would be had the game never shifted its own.
    glm::mat3 from_world_turn{1};
    AffineFloats emitter{};
    AffineFloats to_world{};
    AffineFloats from_world{};
};

/// The names by which graphs know the two sets of columns and the effect's parameters. Any other is a uniform's.
namespace bank {
inline constexpr std::string_view column = "column";
inline constexpr std::string_view scratch = "scratch";
inline constexpr std::string_view parameter = "parameter";
}  // namespace bank

/// The blocks of numbers that programs' inputs come from.
enum : std::uint32_t { clock_block, uniform_block, parameter_block };

/// A member of `StepClock` or `Uniforms`. An affine map's name stands for its linear part, and its offset's ends in
/// "_offset".
struct UniformName {
    std::string_view name;
    std::size_t offset = 0;
    std::uint32_t block = uniform_block;
    Rate rate = Rate::Instance;
    Type type = Type::Float;
};
const UniformName& find_uniform(std::string_view name);

std::variant<Operand, Word> bind_to_particles(std::string_view name, std::uint32_t part);

}  // namespace mote
