#pragma once

#include <glm/glm.hpp>

#include <string>
#include <vector>

#include "effect/diagnostic.h"

namespace mote {

/// A value in Godot's or Unity's text. Both leave out and rename keys freely, so what is absent reads as a default.
struct Tree {
    std::string text{};               ///< A scalar, or the name before the brackets in `Vector2(1, 0)`.
    std::vector<std::string> keys{};  ///< One for each item, if it is a mapping.
    std::vector<Tree> items{};
    std::vector<double> numbers{};  ///< Those within such brackets.

    [[nodiscard]] const Tree& operator[](std::string_view key) const;
    [[nodiscard]] const Tree& at(std::size_t index) const;
    [[nodiscard]] bool exists() const;

    /// Held within a billion, which also stands for infinity. True is 1.
    [[nodiscard]] double number(double otherwise = 0) const;
    [[nodiscard]] int whole(int otherwise = 0) const { return static_cast<int>(number(otherwise)); }
    [[nodiscard]] bool flag(bool otherwise = false) const { return number(otherwise ? 1 : 0) != 0; }
    [[nodiscard]] std::int64_t id() const;
    /// From its numbers, or from keys that are x, y, z and w or r, g, b and a.
    [[nodiscard]] glm::dvec4 parts(glm::dvec4 otherwise = glm::dvec4(0)) const;
    [[nodiscard]] glm::dvec3 vector(const glm::dvec3& otherwise = glm::dvec3(0)) const { return parts({otherwise, 0}); }

    Tree& add(std::string key, Tree value);
};

inline constexpr int deepest_tree = 64;
inline constexpr std::size_t most_tree_values = 4'000'000;

/// As `Tree::number` reads it. False if it is not a number.
bool read_tree_number(std::string_view text, double& number);

}  // namespace mote
