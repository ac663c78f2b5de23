#include "convert/exporters/godot_scene.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "effect/text.h"
#include "output/outputs.h"

namespace mote {
namespace {

std::string lines_of(const GodotScene::Properties& properties) {
    std::string lines;
    for (const auto& [name, value] : properties) lines += fmt::format("{} = {}\n", name, value);
    return lines + "\n";
}

}  // namespace

std::string GodotScene::number(double value) {
    const std::string digits = fmt::format("{:.6g}", std::abs(value) < 1e-9 ? 0 : value);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string GodotScene::quoted(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < ' ') {
            result += fmt::format("\\u{:04x}", letter == 0 ? 0xfffd : letter);
        } else {
            result += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
        }
    }
    return result + "\"";
}

std::string GodotScene::array(std::string_view type, std::span<const double> numbers) const {
    std::string items;
    for (const double value : numbers) items += (items.empty() ? "" : ", ") + number(value);
    return fmt::format("{}{}({})", either("Pool", "Packed"), type, items);
}

std::string GodotScene::id(int count) const {
    return four ? fmt::format("\"{}\"", count) : std::to_string(count);
}

std::string GodotScene::texture(std::string_view file) {
    textures_ += fmt::format("[ext_resource path={} type=\"{}\" id={}]\n\n", quoted(file),
                             either("Texture", "Texture2D"), id(++count_));
    return fmt::format("ExtResource({})", id(count_));
}

std::string GodotScene::resource(std::string_view type, const Properties& properties) {
    resources_ += fmt::format("[sub_resource type=\"{}\" id={}]\n{}", type, id(++count_), lines_of(properties));
    return fmt::format("SubResource({})", id(count_));
}

std::string GodotScene::curve(std::span<const glm::dvec2> points) {
    const auto slope = [&](std::size_t to) {
        return to == 0 || to == points.size() ? 0
                                              : (points[to].y - points[to - 1].y) / (points[to].x - points[to - 1].x);
    };
    std::vector<std::string> items;
    double highest = 1;
    for (std::size_t i = 0; i < points.size(); ++i) {
        items.push_back(fmt::format("Vector2({}, {}), {}, {}, 0, 0", number(points[i].x), number(points[i].y),
                                    number(slope(i)), number(slope(i + 1))));
        highest = std::max(highest, points[i].y);
    }
    return resource("Curve", {{"max_value", number(highest)}, {"_data", fmt::format("[{}]", fmt::join(items, ", "))}});
}

std::string GodotScene::node(std::string_view name, std::string_view type, const Properties& properties) {
    std::string unique = safe_name(name);
    for (int count = 2; !names_.empty() && std::count(names_.begin() + 1, names_.end(), unique) > 0; ++count)
        unique = fmt::format("{} {}", safe_name(name), count);
    nodes_ += fmt::format("[node name={} type=\"{}\"{}]\n{}", quoted(unique), type,
                          nodes_.empty() ? "" : " parent=\".\"", lines_of(properties));
    names_.push_back(unique);
    return unique;
}

std::string GodotScene::text() const {
    return fmt::format("[gd_scene load_steps={} format={}]\n\n{}{}{}", count_ + 1, four ? 3 : 2, textures_, resources_,
                       nodes_);
}

}  // namespace mote
