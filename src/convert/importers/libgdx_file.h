#pragma once

#include "convert/importers/importers.h"

namespace mote {

/// One of libGDX's values: a low range and a high one, and a curve that leads from the first toward the second.
struct GdxValue {
    bool active = false;
    glm::dvec2 low{0}, high{0};
    bool relative = false;
    bool independent = false;
    std::vector<glm::dvec2> curve{{0, 1}};

    [[nodiscard]] double scaling(double t) const;
    [[nodiscard]] double low_weight(double scaling) const { return relative ? 1 : 1 - scaling; }
    /// The least and the most that it can be at `t`.
    [[nodiscard]] glm::dvec2 bounds(double t) const;
    [[nodiscard]] double mean(double t) const { return (bounds(t).x + bounds(t).y) / 2; }
    [[nodiscard]] bool varies() const;
    [[nodiscard]] bool draws_low() const;
    [[nodiscard]] bool draws_high() const;
    [[nodiscard]] bool is_fixed() const { return !varies() && !draws_low() && !draws_high(); }
};

/// An emitter's sections. What is missing reads as zero, false or empty.
class GdxEmitter {
public:
    struct Line {
        std::string_view text;
        int number = 0;
    };

    [[nodiscard]] std::string_view text(std::string_view section, std::string_view key) const {
        return line(section, key).text;
    }
    [[nodiscard]] double number(std::string_view section, std::string_view key) const;
    [[nodiscard]] bool option(std::string_view key) const { return text("Options", key) == "true"; }
    /// KEY0, KEY1 and so on, as many as KEYCount says.
    [[nodiscard]] std::vector<double> numbers(std::string_view section, std::string_view key) const;
    /// Its numbers are multiplied by `unit`.
    [[nodiscard]] GdxValue value(std::string_view section, double unit) const;

    std::string name;
    std::map<std::string_view, std::map<std::string_view, Line>> sections;
    std::vector<std::string> images;

private:
    [[nodiscard]] Line line(std::string_view section, std::string_view key) const;
};

/// They refer to `text`.
std::vector<GdxEmitter> read_libgdx_file(std::string_view text);

}  // namespace mote
