#pragma once

#include <algorithm>
#include <map>

#include "asset/assets.h"
#include "effect/effect.h"
#include "graph/algebra.h"
#include "sim/layout.h"
#include "sim/registry.h"

namespace mote {

/// What an emitter's programs are compiled from.
struct Recipe {
    const Effect& effect;
    const Emitter& emitter;
    const EmitterAssets& assets;
    const Registry& registry;
    const Layout& layout;
    double repeat_time = 0;  ///< After which noise must repeat, or 0.
};

enum class Phase {
    Birth,
    FirstStep,  ///< Each particle has lived its own part of the step.
    Step,
};

/// Components of the colour and size tracks, by the names under which they are stored once a stage writes them.
inline constexpr std::array<std::string_view, 4> color_parts = {"color.r", "color.g", "color.b", "color.a"};
inline constexpr std::array<std::string_view, 2> size_parts = {"size.x", "size.y"};

/// A particle as a program sees it. Reading and writing it records that program's graph.
class Particle {
public:
    Particle(const Recipe& from, Phase when) : recipe(from), emitter(from.emitter), phase(when) {}

    Num get(std::uint32_t column);
    /// As it was before this program wrote anything.
    Num load(std::uint32_t column);
    Vec load_vector(std::uint32_t first) { return {load(first), load(first + 1), load(first + 2)}; }
    Vec get_vector(std::uint32_t first) { return {get(first), get(first + 1), get(first + 2)}; }
    void set(std::uint32_t column, Num value) { written_[column] = value; }
    void set(std::uint32_t first, const Vec& value);
    /// The first column of an optional attribute, if the emitter stores it.
    [[nodiscard]] std::optional<std::uint32_t> stored(std::string_view name) const;
    [[nodiscard]] bool wrote_vector(std::uint32_t first) const;

    Num input(std::uint32_t index) { return graph.input(bank::scratch, Rate::Particle, index); }
    Vec input_vector(std::uint32_t first) { return {input(first), input(first + 1), input(first + 2)}; }
    void output(std::uint32_t index, Num value) { graph.output(bank::scratch, index, value); }
    void output(std::uint32_t first, const Vec& value);

    Vec position() { return get_vector(column::position); }
    Vec velocity() { return get_vector(column::velocity); }
    Num life() { return get(column::life); }
    Num age();
    /// A little more than the age: what is due within a microsecond, or within rounding, has happened.
    Num age_reached();
    /// The share of its life that has passed.
    Num t();
    /// How much of this step it lives through.
    Num dt();
    Num time();

    /// By its name in `StepClock` or `Uniforms`.
    Num uniform(std::string_view name, std::uint32_t part = 0);
    Vec uniform_vector(std::string_view name, std::uint32_t first = 0);
    Basis uniform_basis(std::string_view name);
    Vec to_world(const Vec& point);
    Vec from_world(const Vec& point);
    /// Positions are stored from their block's origin. Expressions see them with that added.
    Vec displaced(const Vec& stored_point);
    Num undisplaced(Num coordinate, std::uint32_t axis);
    Parts parameter(std::string_view name);
    /// The parameter as a factor on `count` components, or ones if there is none. A number applies to all of them.
    Parts scaling(std::string_view name, std::size_t count);
    /// Where the emitter is, and how it is turned: at the birth, or else now.
    Vec origin();
    Basis basis();
    Vec anchor(const Anchor& anchor);

    /// From the effect's seed and the emitter's, as `mix_seed` has it.
    Num emitter_key();
    /// A number from 0 up to 1, all equally likely, that this particle keeps for life. Each purpose has its own.
    Num random(std::string_view purpose, std::uint32_t part = 0);
    Num random(std::uint32_t key);

    /// For a program that must leave the particle as it was.
    void forget_writes() { written_.clear(); }
    /// Stores what has been written, and assembles the graph.
    Program finish();

    const Recipe& recipe;
    const Emitter& emitter;
    const Phase phase;
    Recorder graph;

private:
    std::map<std::uint32_t, Num> written_;
};

}  // namespace mote
