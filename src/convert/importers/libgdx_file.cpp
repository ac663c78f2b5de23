#include "convert/importers/libgdx_file.h"
#include <fmt/core.h>
#include <algorithm>

#include "effect/text.h"

namespace mote {
namespace {

[[noreturn]] void fail_at_line(int line, std::string cause) {
    throw ImportError(Diagnostic{Severity::Error, "", std::move(cause), line, 1});
}

std::optional<std::string_view> section_title(std::string_view line) {
    if (line.size() < 4 || !line.starts_with("- ") || !line.ends_with(" -")) return std::nullopt;
    return trimmed(line.substr(1, line.size() - 2));
}

}  // namespace

double GdxValue::scaling(double t) const {
    const auto next = std::ranges::upper_bound(curve, t, {}, [](const glm::dvec2& point) { return point.x; });
    if (next == curve.begin() || next == curve.end()) return next == curve.begin() ? curve.front().y : curve.back().y;
    return glm::mix(next[-1].y, next->y, (t - next[-1].x) / (next->x - next[-1].x));
}

glm::dvec2 GdxValue::bounds(double t) const {
    const glm::dvec2 a = low * low_weight(scaling(t));
    const glm::dvec2 b = high * scaling(t);
    return {std::min(a.x, a.y) + std::min(b.x, b.y), std::max(a.x, a.y) + std::max(b.x, b.y)};
}

bool GdxValue::varies() const {
    const bool same_ends = high.x == high.y && (relative ? high.x == 0 : low == high);
    return !same_ends && std::ranges::any_of(curve, [this](const glm::dvec2& point) { return point.y != curve[0].y; });
}

bool GdxValue::draws_low() const {
    return low.x != low.y &&
           std::ranges::any_of(curve, [this](const glm::dvec2& point) { return low_weight(point.y) != 0; });
}

bool GdxValue::draws_high() const {
    return high.x != high.y && std::ranges::any_of(curve, [](const glm::dvec2& point) { return point.y != 0; });
}

GdxEmitter::Line GdxEmitter::line(std::string_view section, std::string_view key) const {
    const auto found = sections.find(section);
    return found != sections.end() && found->second.contains(key) ? found->second.at(key) : Line{};
}

double GdxEmitter::number(std::string_view section, std::string_view key) const {
    const Line found = line(section, key);
    return found.number == 0 ? 0 : number_in(found.text, fmt::format("{}, {}", section, key), found.number);
}

std::vector<double> GdxEmitter::numbers(std::string_view section, std::string_view key) const {
    const std::string counter = fmt::format("{}Count", key);
    std::vector<double> all;
    while (static_cast<double>(all.size()) < number(section, counter)) {
        const std::string item = fmt::format("{}{}", key, all.size());
        if (line(section, item).number == 0)
            fail_at_line(line(section, counter).number, fmt::format("{}: {} is missing", section, item));
        if (all.size() == 3 * longest_list)
            fail_at_line(line(section, counter).number,
                         fmt::format("{}: more than the limit of {} points", section, longest_list));
        all.push_back(number(section, item));
    }
    return all;
}

GdxValue GdxEmitter::value(std::string_view section, double unit) const {
    GdxValue read{sections.contains(section) && text(section, "active") != "false"};
    if (!read.active) return read;
    read.low = glm::dvec2(number(section, "lowMin"), number(section, "lowMax")) * unit;
    read.high = glm::dvec2(number(section, "highMin"), number(section, "highMax")) * unit;
    read.relative = text(section, "relative") == "true";
    read.independent = text(section, "independent") == "true";
    const std::vector<double> times = numbers(section, "timeline");
    const std::vector<double> scalings = numbers(section, "scaling");
    if (!times.empty() && !scalings.empty()) read.curve.clear();
    for (std::size_t i = 0; i < std::min(times.size(), scalings.size()); ++i)
        read.curve.emplace_back(std::clamp(times[i], i == 0 ? 0 : read.curve.back().x, 1.0), scalings[i]);
    return read;
}

std::vector<GdxEmitter> read_libgdx_file(std::string_view text) {
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find('\n', at), text.size());
        lines.push_back(trimmed(text.substr(at, end - at)));
        at = end + 1;
    }

    std::vector<GdxEmitter> emitters;
    std::string_view section;
    for (std::size_t i = 0; i < lines.size() && emitters.size() <= longest_list; ++i) {
        const auto number = static_cast<int>(i + 1);
        // The line before an emitter's first section is its name, whatever it looks like.
        if (lines[i].empty() || (i + 1 < lines.size() && section_title(lines[i + 1]) == "Delay")) continue;
        const std::optional<std::string_view> title = section_title(lines[i]);
        if (title == "Delay") emitters.emplace_back().name = i > 0 ? lines[i - 1] : "";
        const std::size_t colon = lines[i].find(':');
        if (emitters.empty()) fail_at_line(number, "expected an emitter's name, and then \"- Delay -\"");
        if (title) {
            emitters.back().sections[section = *title];
        } else if (section.starts_with("Image Path")) {
            emitters.back().images.emplace_back(lines[i]);
        } else if (colon != std::string_view::npos) {
            emitters.back().sections[section][trimmed(lines[i].substr(0, colon))] = {
                trimmed(lines[i].substr(colon + 1)), number};
        } else {
            fail_at_line(number,
                         fmt::format("expected \"key: value\", found \"{}\"", valid_utf8(lines[i].substr(0, 40))));
        }
    }
    if (emitters.empty() ||
        !std::ranges::all_of(emitters, [](const GdxEmitter& emitter) { return emitter.sections.contains("Options"); }))
        fail_at_line(static_cast<int>(lines.size()), "the file is truncated: an emitter ends before its options");
    return emitters;
}

}  // namespace mote
