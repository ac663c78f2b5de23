#include "sim/compile/particle.h"

#include <algorithm>

#include "graph/interpreter/assemble.h"
#include "graph/random.h"

namespace mote {

Num Particle::get(std::uint32_t column) {
    return written_.contains(column) ? written_.at(column) : load(column);
}

Num Particle::load(std::uint32_t column) {
    const bool counts = column == column::id || column == column::birth_step;
    return graph.input(bank::column, Rate::Particle, column, counts ? Type::Integer : Type::Float);
}

void Particle::set(std::uint32_t first, const Vec& value) {
    for (int axis = 0; axis < 3; ++axis) set(first++, value[axis]);
}

void Particle::output(std::uint32_t first, const Vec& value) {
    for (int axis = 0; axis < 3; ++axis) output(first++, value[axis]);
}

std::optional<std::uint32_t> Particle::stored(std::string_view name) const {
    const Attribute* found = recipe.layout.find(name);
    return found != nullptr ? std::optional(found->first) : std::nullopt;
}

bool Particle::wrote_vector(std::uint32_t first) const {
    return written_.lower_bound(first) != written_.lower_bound(first + 3);
}

Num Particle::age() {
    if (phase == Phase::Birth) return 0;
    const Num steps = Recorder::apply(Op::Since, uniform("step"), get(column::birth_step), get(column::first_age));
    return (steps + uniform("steps_ahead")) / recipe.effect.step_rate;
}

Num Particle::age_reached() {
    return age() * (1 + 0x1p-22) + 1e-6;
}

Num Particle::t() {
    return phase == Phase::Birth ? 0 : min(age() / life(), 1);
}

Num Particle::dt() {
    if (phase == Phase::Birth) return 0;
    Num lived = uniform("dt");
    if (phase == Phase::FirstStep) lived = min(lived, age());
    // Only hits, events and trails that linger can tell where in the step a particle died.
    if (emitter.collision || !emitter.events.empty() || lingers(emitter))
        lived = max(lived - max(age() - load(column::life), 0), 0);
    return lived;
}

Num Particle::time() {
    return phase == Phase::Birth ? input(scratch::birth_time) : uniform("time");
}

Num Particle::uniform(std::string_view name, std::uint32_t part) {
    const UniformName& found = find_uniform(name);
    return graph.input(name, found.rate, part, found.type);
}

Vec Particle::uniform_vector(std::string_view name, std::uint32_t first) {
    return {uniform(name, first), uniform(name, first + 1), uniform(name, first + 2)};
}

Basis Particle::uniform_basis(std::string_view name) {
    return {uniform_vector(name), uniform_vector(name, 3), uniform_vector(name, 6)};
}

// World space differs from the world only by the instance's scale and the block's origin.
Vec Particle::to_world(const Vec& point) {
    const Basis m = uniform_basis("to_world");
    const Vec offset = uniform_vector("to_world_offset");
    return (emitter.space == Space::World ? point * Vec(m.x.x, m.y.y, m.z.z) : m * point) + offset;
}

Vec Particle::from_world(const Vec& point) {
    const Basis m = uniform_basis("from_world");
    if (emitter.space == Space::World) return (point - uniform_vector("to_world_offset")) * Vec(m.x.x, m.y.y, m.z.z);
    return m * point + uniform_vector("from_world_offset");
}

Vec Particle::displaced(const Vec& stored_point) {
    Vec point = uniform_vector("block_origin");
    for (int axis = 0; axis < 3; ++axis) point[axis] = graph.displaced(stored_point[axis], point[axis]);
    return point;
}

Num Particle::undisplaced(Num coordinate, std::uint32_t axis) {
    return graph.measured_from(coordinate, uniform("block_origin", axis));
}

Parts Particle::parameter(std::string_view name) {
    const auto index = static_cast<std::size_t>(find_parameter(recipe.effect.parameters, name));
    Parts parts;
    for (std::size_t i = 0; i < static_cast<std::size_t>(components(recipe.effect.parameters[index].quantity)); ++i)
        parts[i] = graph.input(bank::parameter, Rate::Instance, static_cast<std::uint32_t>(4 * index + i));
    return parts;
}

Parts Particle::scaling(std::string_view name, std::size_t count) {
    Parts factors = {1, 1, 1, 1};
    if (name.empty()) return factors;
    const Parts value = parameter(name);
    const bool is_number = value[1].is_constant();
    for (std::size_t i = 0; i < 4; ++i) {
        if (is_number ? i < count : !value[i].is_constant()) factors[i] = value[is_number ? 0 : i];
    }
    return factors;
}

Vec Particle::origin() {
    return phase == Phase::Birth ? input_vector(scratch::origin) : uniform_vector("emitter_offset");
}

Basis Particle::basis() {
    if (phase != Phase::Birth) return uniform_basis("emitter");
    return {input_vector(scratch::basis), input_vector(scratch::basis + 3), input_vector(scratch::basis + 6)};
}

Vec Particle::anchor(const Anchor& anchor) {
    if (anchor.parameter.empty()) return origin() + basis() * Vec(anchor.offset);
    return from_world(vec_of(parameter(anchor.parameter)));
}

Num Particle::emitter_key() {
    const Integer seed = seed_of(emitter);
    const Num high =
        Recorder::apply(Op::Hash, Num::integer(static_cast<std::uint32_t>(seed >> 32)), uniform("seed_key"));
    return Recorder::apply(Op::Hash, Num::integer(static_cast<std::uint32_t>(seed)), high);
}

Num Particle::random(std::string_view purpose, std::uint32_t part) {
    return random(hash_pair(part, hash_name(purpose)));
}

Num Particle::random(std::uint32_t key) {
    return Recorder::apply(Op::Random, Recorder::apply(Op::Hash, get(column::id), emitter_key()), Num::integer(key));
}

Program Particle::finish() {
    for (const auto& [column, value] : written_) graph.output(bank::column, column, value);
    return assemble(std::move(graph).finish(), bind_to_particles);
}

}  // namespace mote
