#include "sim/compile/scope.h"

#include <algorithm>

#include <fmt/core.h>

#include <numbers>

#include "graph/random.h"
#include "sim/compile/look.h"

namespace mote {
namespace {

constexpr auto writable = std::to_array<std::string_view>({"position", "velocity", "life", "color", "size", "angle"});
constexpr auto read_only = std::to_array<std::string_view>({"age", "t", "id", "time", "dt", "pi", "origin"});
constexpr std::size_t most_attributes = 64;

Typed typed(const Vec& v) {
    return {{v.x, v.y, v.z}, 3};
}

std::optional<Typed> read_builtin(Particle& particle, std::string_view name) {
    if (name == "position") return typed(particle.displaced(particle.position()));
    if (name == "velocity") return typed(particle.velocity());
    if (name == "origin") return typed(particle.displaced(particle.origin()));
    if (name == "color") return Typed{own_color(particle), 4};
    if (name == "size") return Typed{own_size(particle), 2};
    if (name == "life") return Typed{{particle.life()}};
    if (name == "angle") return Typed{{own_angle(particle)}};
    if (name == "age") return Typed{{particle.age()}};
    if (name == "t") return Typed{{particle.t()}};
    if (name == "id") return Typed{{Recorder::apply(Op::Since, particle.get(column::id), Num::integer(0), 0)}};
    if (name == "time") return Typed{{particle.time()}};
    if (name == "dt") return Typed{{particle.dt()}};
    if (name == "pi") return Typed{{std::numbers::pi}};
    return std::nullopt;
}

}  // namespace

std::optional<Typed> read_name(Particle& particle, std::string_view name) {
    if (const std::optional<Typed> builtin = read_builtin(particle, name)) return builtin;
    const Parameters& parameters = particle.recipe.effect.parameters;
    if (const int index = find_parameter(parameters, name); index >= 0) {
        return Typed{particle.parameter(name),
                     static_cast<std::size_t>(components(parameters[static_cast<std::size_t>(index)].quantity))};
    }
    if (const Attribute* attribute = particle.recipe.layout.find(name)) {
        Typed value{.width = attribute->width};
        for (std::uint32_t i = 0; i < attribute->width; ++i) value.parts[i] = particle.get(attribute->first + i);
        return value;
    }
    return std::nullopt;
}

bool is_builtin_name(std::string_view name) {
    return std::ranges::count(writable, name) + std::ranges::count(read_only, name) > 0;
}

Scope::Scope(const Emitter& emitter, Layout& layout) : layout_(layout) {
    for (const std::vector<Stage>* stages : {&emitter.initializers, &emitter.updaters}) {
        for (const Stage& stage : *stages) {
            const auto* expression = std::get_if<Expression>(&stage);
            if (expression == nullptr) continue;
            try {
                bool at_start = true;
                for (const Token& token : tokenize(expression->code)) {
                    if (at_start && token.kind == Token::Kind::Name) assigned_.emplace(token.text);
                    at_start = token.kind == Token::Kind::EndOfStatement;
                }
            } catch (const ExpressionError&) {
                continue;  // It is reported when that stage is compiled.
            }
        }
    }
}

Result<void> Scope::apply(std::string_view code, Particle& particle) {
    particle_ = &particle;
    return apply_expression(code, *this);
}

Typed Scope::read(const Token& name, bool /*assigning*/) {
    Particle& particle = *particle_;
    if (const std::optional<Typed> known = read_name(particle, name.text)) return *known;
    const Parameters& parameters = particle.recipe.effect.parameters;
    if (assigned_.contains(name.text)) return {};

    std::vector<std::string_view> names(assigned_.begin(), assigned_.end());
    names.insert(names.end(), writable.begin(), writable.end());
    names.insert(names.end(), read_only.begin(), read_only.end());
    for (const Parameter& parameter : parameters) names.push_back(parameter.name);
    throw ExpressionError(name, fmt::format("nothing is named \"{}\"{}", name.text, suggestion(name.text, names)));
}

void Scope::write(const Token& name, std::vector<std::size_t> parts, const Typed& value) {
    Particle& particle = *particle_;
    if (std::ranges::count(read_only, name.text) > 0 ||
        find_parameter(particle.recipe.effect.parameters, name.text) >= 0) {
        throw ExpressionError(name, fmt::format("\"{}\" can be read, but not assigned", name.text));
    }
    const bool builtin = std::ranges::count(writable, name.text) > 0;
    if (!builtin && layout_.find(name.text) == nullptr) {
        if (layout_.attributes().size() >= most_attributes + (layout_.find(attribute::stroke) != nullptr ? 1 : 0))
            throw ExpressionError(name, fmt::format("more than the limit of {} attributes", most_attributes));
        layout_.add(name.text, static_cast<std::uint32_t>(value.width), 0, true);
    }
    parts = assigned_parts(name, std::move(parts), read(name, true).width, value);
    wrote_visible_ |= builtin && name.text != "velocity" && name.text != "life" && particle.phase != Phase::Birth;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto part = static_cast<std::uint32_t>(parts[i]);
        Num number =
            Recorder::apply(Op::Finite, name.text == "position" ? particle.undisplaced(value[i], part) : value[i]);
        // An updater can end a life now, but not in the past.
        if (name.text == "life" && particle.phase != Phase::Birth)
            number = max(number, min(particle.age(), particle.life()));
        if (name.text == "angle") {
            layout_.add("angle", 1);
            set_angle(particle, number);
        } else if (name.text == "color" || name.text == "size") {
            particle.set(layout_.add(name.text == "color" ? color_parts[part] : size_parts[part], 1, 1), number);
        } else {
            const std::uint32_t first = !builtin                  ? layout_.find(name.text)->first
                                        : name.text == "life"     ? column::life
                                        : name.text == "position" ? column::position
                                                                  : column::velocity;
            particle.set(first + part, number);
        }
    }
}

Num Scope::random(const Token& /*call*/, std::string_view target) {
    Particle& particle = *particle_;
    const bool at_birth = particle.phase == Phase::Birth;
    const std::string purpose = fmt::format("{} {}", at_birth ? "initializer" : "updater", target);
    const std::uint32_t key = hash_pair(random_calls_[purpose]++, hash_name(purpose));
    if (at_birth) return particle.random(key);
    const Num of_particle = Recorder::apply(Op::Hash, particle.get(column::id), particle.emitter_key());
    return Recorder::apply(Op::Random, of_particle,
                           Recorder::apply(Op::Hash, particle.uniform("random_step"), Num::integer(key)));
}

}  // namespace mote
