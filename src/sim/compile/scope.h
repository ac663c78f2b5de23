#pragma once

#include <set>

#include "graph/expression/expression.h"
#include "sim/compile/particle.h"

namespace mote {

/// What the names in one emitter's initializers and updaters mean.
class Scope : Names {
public:
    /// `layout` is the particle's own. It gains a column for whatever is assigned for the first time.
    Scope(const Emitter& emitter, Layout& layout);

    /// Makes the code's assignments to the particle.
    Result<void> apply(std::string_view code, Particle& particle);

    /// Whether anything written so far can be seen before the next step.
    [[nodiscard]] bool wrote_visible() const { return wrote_visible_; }

    [[nodiscard]] bool assigns(std::string_view name) const { return assigned_.contains(name); }

private:
    Typed read(const Token& name, bool assigning) override;
    void write(const Token& name, std::vector<std::size_t> parts, const Typed& value) override;
    /// New at each step too. It depends on what is being assigned, and on no other line.
    Num random(const Token& call, std::string_view target) override;

    Layout& layout_;
    Particle* particle_ = nullptr;
    std::set<std::string, std::less<>> assigned_;  ///< Anywhere in the emitter. Read before that, they are 0.
    std::map<std::string, std::uint32_t, std::less<>> random_calls_;
    bool wrote_visible_ = false;
};

/// A built-in name, a parameter or an attribute.
std::optional<Typed> read_name(Particle& particle, std::string_view name);

/// Whether it means something in every expression, and so hides a parameter.
bool is_builtin_name(std::string_view name);

}  // namespace mote
