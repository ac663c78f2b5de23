#pragma once

#include <set>

#include "sim/expression/functions.h"

namespace mote {

/// What the names in one emitter's expressions mean.
class Scope {
public:
    /// `layout` is the particle's own. It gains a column for whatever is assigned for the first time.
    Scope(const Emitter& emitter, Layout& layout);

    Typed read(Particle& particle, const Token& name);
    /// `parts` lists the components to write; empty means all.
    void write(Particle& particle, const Token& name, std::vector<std::size_t> parts, const Typed& value);

    /// From 0 up to 1: new at each call and at each step. It depends on what is being assigned, and on no other line.
    Num random(Particle& particle, std::string_view target);

    /// Whether anything written so far can be seen before the next step.
    [[nodiscard]] bool wrote_visible() const { return wrote_visible_; }

    [[nodiscard]] bool assigns(std::string_view name) const { return assigned_.contains(name); }

private:
    Layout& layout_;
    std::set<std::string, std::less<>> assigned_;  ///< Anywhere in the emitter. Read before that, they are 0.
    std::map<std::string, std::uint32_t, std::less<>> draws_;
    bool wrote_visible_ = false;
};

}  // namespace mote
