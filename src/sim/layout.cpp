#include "sim/layout.h"

#include <algorithm>

namespace mote {
namespace {

constexpr std::size_t to_offset = offsetof(AffineFloats, offset);

constexpr auto uniform_names = std::to_array<UniformName>({
    {"seed_key", offsetof(StepClock, seed_key), clock_block, Rate::Instance, Type::Integer},
    {"field_key", offsetof(StepClock, field_key), clock_block, Rate::Instance, Type::Integer},
    {"step", offsetof(StepClock, step), clock_block, Rate::Step, Type::Integer},
    {"random_step", offsetof(StepClock, random_step), clock_block, Rate::Step, Type::Integer},
    {"steps_ahead", offsetof(StepClock, steps_ahead), clock_block, Rate::Step},
    {"dt", offsetof(StepClock, dt), clock_block, Rate::Step},
    {"time", offsetof(StepClock, time), clock_block, Rate::Step},
    {"scale", offsetof(Uniforms, scale)},
    {"flip", offsetof(Uniforms, flip)},
    {"gravity", offsetof(Uniforms, gravity)},
    {"air", offsetof(Uniforms, air)},
    {"grade", offsetof(Uniforms, grade)},
    {"block_origin", offsetof(Uniforms, block_origin)},
    {"field_origin", offsetof(Uniforms, field_origin)},
    {"from_world_turn", offsetof(Uniforms, from_world_turn)},
    {"emitter", offsetof(Uniforms, emitter)},
    {"emitter_offset", offsetof(Uniforms, emitter) + to_offset},
    {"to_world", offsetof(Uniforms, to_world)},
    {"to_world_offset", offsetof(Uniforms, to_world) + to_offset},
    {"from_world", offsetof(Uniforms, from_world)},
    {"from_world_offset", offsetof(Uniforms, from_world) + to_offset},
});

}  // namespace

const UniformName& find_uniform(std::string_view name) {
    const auto found = std::ranges::find(uniform_names, name, &UniformName::name);
    return uniform_names.at(static_cast<std::size_t>(found - uniform_names.begin()));
}

std::variant<Operand, Word> bind_to_particles(std::string_view name, std::uint32_t part) {
    if (name == bank::column) return Operand{Bank::Column, part};
    if (name == bank::scratch) return Operand{Bank::Scratch, part};
    if (name == bank::parameter) return Word{parameter_block, part};
    const UniformName& uniform = find_uniform(name);
    return Word{uniform.block, static_cast<std::uint32_t>(uniform.offset / sizeof(float)) + part};
}

std::uint32_t Layout::add(std::string_view name, std::uint32_t width, float initial, bool custom) {
    if (const Attribute* known = find(name)) return known->first;
    attributes_.push_back({std::string(name), width_, width, initial, custom});
    width_ += width;
    return attributes_.back().first;
}

const Attribute* Layout::find(std::string_view name) const {
    const auto found = std::ranges::find(attributes_, name, &Attribute::name);
    return found == attributes_.end() ? nullptr : &*found;
}

}  // namespace mote
