#pragma once

#include <glm/glm.hpp>
#include <span>
#include <string>
#include <vector>

namespace mote {

/// The text of a .tscn file, in Godot 3's or Godot 4's spelling. Values are given as that text.
class GodotScene {
public:
    using Properties = std::vector<std::pair<std::string, std::string>>;

    explicit GodotScene(bool is_four) : four(is_four) {}

    [[nodiscard]] const char* either(const char* in_three, const char* in_four) const {
        return four ? in_four : in_three;
    }
    [[nodiscard]] static std::string number(double value);
    [[nodiscard]] static std::string quoted(std::string_view text);
    /// `type` is such as "Vector2Array".
    [[nodiscard]] std::string array(std::string_view type, std::span<const double> numbers) const;

    // Each of these returns a reference to what it adds.
    std::string texture(std::string_view file);
    std::string resource(std::string_view type, const Properties& properties);
    /// Straight lines between the points.
    std::string curve(std::span<const glm::dvec2> points);

    /// The first is the root, and the rest are its children. Returns the name, made fit for a path and unique.
    std::string node(std::string_view name, std::string_view type, const Properties& properties);

    [[nodiscard]] std::string text() const;

    const bool four;

private:
    [[nodiscard]] std::string id(int count) const;

    std::string textures_, resources_, nodes_;
    std::vector<std::string> names_;
    int count_ = 0;
};

}  // namespace mote
