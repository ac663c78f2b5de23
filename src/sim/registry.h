#pragma once

// How a program adds its own initializers, updaters and distributions. See examples/custom_stage.cpp.

#include <functional>
#include <map>

#include "effect/fields.h"
#include "sim/layout.h"
#include "sim/pool.h"

namespace mote {

/// Some particles, as one array for each attribute.
class Particles {
public:
    Particles(const Block& block, const Layout& layout, Columns scratch_columns)
        : block_(block), layout_(layout), scratch_(scratch_columns) {}

    [[nodiscard]] std::size_t size() const { return block_.count; }
    [[nodiscard]] std::span<float> position(std::size_t axis) const {
        return rows(block_.columns[column::position + axis]);
    }
    [[nodiscard]] std::span<float> velocity(std::size_t axis) const {
        return rows(block_.columns[column::velocity + axis]);
    }
    /// A particle dies once its age has reached this.
    [[nodiscard]] std::span<float> life() const { return rows(block_.columns[column::life]); }
    [[nodiscard]] std::span<const float> age() const { return rows(scratch_[scratch::age]); }
    /// The time that each has lived in this step: less for newborns, and 0 in an initializer.
    [[nodiscard]] std::span<const float> dt() const { return rows(scratch_[scratch::dt]); }
    /// One that the stage declares. Empty for any other name.
    [[nodiscard]] std::span<float> attribute(std::string_view name) const {
        const Attribute* found = layout_.find(name);
        return found != nullptr ? rows(block_.columns[found->first]) : std::span<float>();
    }

private:
    [[nodiscard]] std::span<float> rows(float* first) const { return {first, block_.count}; }

    const Block& block_;
    const Layout& layout_;
    Columns scratch_;
};

struct CustomStage {
    /// Called on several threads at once, with different particles. It may also be called for a time between steps,
    /// on a copy. To keep results repeatable, treat each particle on its own and keep no state.
    std::function<void(const Particles&)> run;
    /// Numbers to keep for each particle, from 0. Expressions see them too. Declaring "color.r" (g, b, a), "size.x"
    /// or "size.y" overrides that part of the track.
    std::vector<std::string> attributes{};
};

struct Registry {
    /// By the `type` that presets use. Each makes a stage from the settings that the preset gives it.
    std::map<std::string, std::function<CustomStage(const CustomType&)>, std::less<>> stages{};
    /// Each takes a random number from 0 up to 1, and gives a share of the way from `min` to `max`.
    std::map<std::string, std::function<float(float)>, std::less<>> distributions{};
};

}  // namespace mote
