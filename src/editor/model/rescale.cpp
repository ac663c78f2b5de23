#include "editor/model/rescale.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <glm/common.hpp>
#include <map>
#include <utility>

#include "graph/expression/tokens.h"

namespace mote {
namespace {

using Factors = std::map<std::string, double, std::less<>>;

/// Wraps each name that has a unit, so that the code goes on working in the units that it was written for.
std::string rescaled_code(std::string_view code, const Factors& factors) {
    std::string result;
    std::size_t copied = 0;
    const auto copy_to = [&](std::size_t offset) {
        result += code.substr(copied, offset - copied);
        copied = offset;
    };
    const auto factor_of = [&](const Token& token) {
        return factors.contains(token.text) ? factors.find(token.text)->second : 1;
    };
    const std::vector<Token> tokens = tokenize(code);
    for (std::size_t i = 0; tokens[i].kind != Token::Kind::End; ++i) {
        if (tokens[i].kind != Token::Kind::Name) continue;
        double target = factor_of(tokens[i]);
        while (tokens[i + 1].kind != Token::Kind::End && !tokens[i].text.ends_with('=')) ++i;
        if (tokens[i].text == "*=" || tokens[i].text == "/=") target = 1;
        copy_to(tokens[i + 1].offset);
        if (target != 1) result += fmt::format("{:.6g} * (", target);
        for (; tokens[i + 1].kind != Token::Kind::End && tokens[i + 1].kind != Token::Kind::EndOfStatement; ++i) {
            const Token& token = tokens[i + 1];
            const double factor = tokens[i].text == "." ? 1 : factor_of(token);
            copy_to(token.offset);
            result += factor != 1 ? fmt::format("({} / {:.6g})", token.text, factor) : std::string(token.text);
            copied += token.text.size();
        }
        if (target != 1) result += ")";
    }
    copy_to(code.size());
    return result;
}

}  // namespace

void multiply(const Field& field, double factor, int digits) {
    if (factor == 1) return;
    if (std::holds_alternative<Integer*>(field.value) || std::holds_alternative<glm::dvec4*>(field.value)) return;
    for_each_number(field, [&](double& number, int /*part*/) {
        if (number != 0) number = std::clamp(rounded(number * factor, digits), field.range.min, field.range.max);
    });
}

Effect rescaled(Effect effect, double size, double time) {
    const Factors by_unit = {{"m", size},
                             {"/m", 1 / size},
                             {"s", time},
                             {"/s", 1 / time},
                             {"°/s", 1 / time},
                             {"m/s", size / time},
                             {"m/s²", size / time / time}};
    Factors by_name = {{"position", size}, {"origin", size}, {"size", size}, {"velocity", size / time},
                       {"life", time},     {"age", time},    {"time", time}, {"dt", time}};
    std::vector<std::string*> codes;
    for_each_field(record(effect), "", [&](const Field& field, const std::string& /*pointer*/) {
        if (!field.relevant) return;
        if (const auto* anchor = std::get_if<Anchor*>(&field.value)) by_name.emplace((*anchor)->parameter, size);
        if (field.role == Role::Code) codes.push_back(std::get<std::string*>(field.value));
        if (const auto found = by_unit.find(field.scaling_unit()); found != by_unit.end())
            multiply(field, found->second);
    });
    by_name.erase("");
    for (Parameter& parameter : effect.parameters) {
        if (!by_name.contains(parameter.name)) continue;
        parameter.value *= size;
        if (parameter.min) *parameter.min *= size;
        if (parameter.max) *parameter.max *= size;
    }
    for (Emitter& emitter : effect.emitters) {
        if (emitter.animation.timing == Timing::Atlas)
            multiply({.value = &emitter.animation.speed, .range = {0, 1e3}}, 1 / time);
    }
    for (std::string* code : codes) {
        try {
            *code = rescaled_code(*code, by_name);
        } catch (const ExpressionError&) {
            continue;  // Code that does not play has no look to keep.
        }
    }
    return effect;
}

}  // namespace mote
