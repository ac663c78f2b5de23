#include <fmt/core.h>
#include <algorithm>
#include "convert/importers/importers.h"
#include "effect/maths.h"

namespace mote {

double number_in(std::string_view text, std::string_view place, int line) {
    std::string digits(trimmed(text));
    std::ranges::replace(digits, ',', '.');
    std::string_view rest = digits;
    if (rest.starts_with('+')) rest.remove_prefix(1);
    double number = 0;
    const bool read = take_number(rest, number) && rest.empty();
    if (read && std::abs(number) <= largest_number) return number;
    const std::string cause = fmt::format("expected a number{}, found \"{}\"", read ? " within a billion" : "",
                                          valid_utf8(text.substr(0, 40)));
    throw ImportError(line > 0
                          ? Diagnostic{Severity::Error, "", fmt::format("{}: {}", valid_utf8(place), cause), line, 1}
                          : Diagnostic{Severity::Error, valid_utf8(place), cause});
}

Value between(double a, double b, Quantity quantity) {
    const glm::dvec4 parts(1, quantity == Quantity::Size ? 1 : 0, 0, 0);
    Value value = a == b ? Value::constant(quantity, parts * a)
                         : Value::range(quantity, parts * std::min(a, b), parts * std::max(a, b));
    value.linked = a != b && quantity == Quantity::Size;
    return value;
}

Launch fan(double from, double to) {
    return {{unit_circle((from + to) / 720), 0}, std::min(std::abs(to - from) / 2, 360.0), true};
}

Track track_through(std::vector<TrackKey> keys) {
    if (std::ranges::all_of(keys, [&](const TrackKey& key) { return key.value == keys[0].value; }))
        return Track::single(keys[0].value);
    const bool random =
        std::ranges::any_of(keys, [](const TrackKey& key) { return key.value.form != Value::Form::Constant; });
    const bool start_end = keys.size() == 2 && keys[0].t == 0 && keys[1].t == 1;
    return {start_end ? Track::Form::StartEnd : Track::Form::Keys, std::move(keys), random};
}

std::string code_of(double number) {
    return fmt::format("{:.7g}", std::abs(number) < 1e-12 ? 0 : number);
}

std::string draw_code(double a, double b) {
    return a == b ? code_of(a) : fmt::format("random({}, {})", code_of(a), code_of(b));
}

std::string curve_code(std::span<const glm::dvec2> points, std::string_view share) {
    if (points.size() == 2 && points[0].x == 0 && points[1].x == 1 && points[0].y != points[1].y)
        return fmt::format("mix({}, {}, {})", code_of(points[0].y), code_of(points[1].y), share);
    std::string changes;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const glm::dvec2 change = points[i] - points[i - 1];
        if (change.y == 0) continue;
        const std::string start = code_of(points[i - 1].x);
        const std::string since = start == "0" ? std::string(share) : fmt::format("({} - {})", share, start);
        changes += fmt::format(" {} {}{}", change.y < 0 ? '-' : '+',
                               std::abs(change.y) == 1 ? "" : code_of(std::abs(change.y)) + " * ",
                               change.x < 1e-6 ? fmt::format("({} > {})", share, start)
                                               : fmt::format("clamp({} / {}, 0, 1)", since, code_of(change.x)));
    }
    return changes.empty() ? code_of(points[0].y) : fmt::format("({}{})", code_of(points[0].y), changes);
}

void add_code(std::vector<Stage>& stages, const std::string& line) {
    if (auto* last = stages.empty() ? nullptr : std::get_if<Expression>(&stages.back())) {
        last->code += "\n" + line;
    } else {
        stages.emplace_back(Expression{line});
    }
}

void add_steering(Emitter& emitter, const std::string& velocity) {
    add_code(emitter.updaters,
             fmt::format("wanted = {}\nposition.xy += (wanted - velocity.xy) * dt\nvelocity.xy = wanted", velocity));
}

}  // namespace mote
