#include "convert/importers/godot/scene.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "effect/maths.h"

namespace mote {
namespace {

constexpr std::size_t most_godot_nodes = 100000;
constexpr std::size_t deepest_instances = 16;

glm::dmat4 own_transform(const GodotObject& node) {
    if (const std::vector<double>& rows = node["transform"].numbers; rows.size() == 12) {
        glm::dmat4 matrix(1);
        for (int i = 0; i < 12; ++i)
            (i < 9 ? matrix[i % 3][i / 3] : matrix[3][i % 3]) = rows[static_cast<std::size_t>(i)];
        return matrix;
    }
    glm::dvec3 position = node["position"].vector();
    glm::dvec3 scale = node["scale"].vector(glm::dvec3(1));
    const glm::dvec3 degrees = glm::degrees(node["rotation"].vector());
    glm::dmat3 turn =
        rotation_matrix({0, degrees.y, 0}) * rotation_matrix({degrees.x, 0, 0}) * rotation_matrix({0, 0, degrees.z});
    if (!node.type.ends_with("3D")) {
        // A Control is placed by its offsets.
        position += glm::dvec3(node["offset_left"].number(node["margin_left"].number()),
                               node["offset_top"].number(node["margin_top"].number()), 0);
        position *= glm::dvec3(pixel, -pixel, 0);
        scale.z = (std::abs(scale.x) + std::abs(scale.y)) / 2;
        turn = rotation_matrix({0, 0, -glm::degrees(node["rotation"].number())});
    }
    return glm::scale(glm::translate(glm::dmat4(1), position) * glm::dmat4(turn), scale);
}

void inherit(GodotNode& node, const GodotNode& parent) {
    const GodotObject& own = node.object;
    // These have no place, so their children start afresh.
    if (own.type == "Node" || own.type == "CanvasLayer" || own.type.ends_with("Viewport")) return;
    node.transform = (own["top_level"].flag() ? glm::dmat4(1) : parent.transform) * own_transform(own);
    node.modulate = parent.modulate * own["modulate"].parts(glm::dvec4(1));
    node.z_index =
        std::clamp(own["z_index"].whole() + (own["z_as_relative"].flag(true) ? parent.z_index : 0), -1000, 1000);
    node.visible = own["visible"].flag(true) && parent.visible;
    node.texture_filter = own["texture_filter"].whole() != 0 ? own["texture_filter"].whole() : parent.texture_filter;
    node.canvas_material = own["use_parent_material"].flag() ? parent.canvas_material : own.object("material");
}

class SceneReader {
public:
    explicit SceneReader(Import& import) : import_(import) {}

    /// Its root is the node at `root`.
    void add_scene(const GodotFile& file, const std::string& root) {
        if (std::ranges::count(within_, &file) > 0 || within_.size() == deepest_instances)
            throw ImportError(
                Diagnostic{Severity::Error, valid_utf8(root),
                           fmt::format("the scenes instance themselves, or lie more than the limit of {} deep",
                                       deepest_instances)});
        within_.push_back(&file);
        for (const GodotSection& section : file.sections) {
            if (section.tag == "node") add_node(section, file, root);
        }
        // Last, since a script adds its nodes to a scene that is complete.
        for (const GodotSection& section : file.sections) {
            if (section.tag == "node" && !section.attributes["parent"].exists())
                add_spawned(section.properties, file, root);
        }
        within_.pop_back();
    }

    std::vector<GodotNode> nodes;

private:
    std::size_t node_at(const std::string& path, const std::string& name, const std::string& parent) {
        if (++visits_ > most_godot_nodes)
            throw ImportError(Diagnostic{.message = fmt::format("more than the limit of {} nodes", most_godot_nodes)});
        const auto above = places_.find(parent);
        const int parent_index = above != places_.end() ? static_cast<int>(above->second) : nodes.empty() ? -1 : 0;
        const auto [entry, is_new] = places_.try_emplace(path, nodes.size());
        if (is_new) nodes.push_back({path, valid_utf8(name), parent_index});
        return entry->second;
    }

    void add_node(const GodotSection& section, const GodotFile& file, const std::string& root) {
        const Tree& attributes = section.attributes;
        const std::string parent = node_path_from(root, attributes["parent"].text);
        const std::string path = attributes["parent"].exists() ? node_path_from(parent, attributes["name"].text) : root;
        const std::size_t index = node_at(path, attributes["name"].text, parent);
        if (const GodotObject scene = GodotObject::resolve(attributes["instance"], file);
            scene.file.extension() == ".tscn" || scene.file.extension() == ".scn") {
            const auto loaded = file.project->load(scene.file);
            loaded ? add_scene(**loaded, path)
                   : import_.note(nodes[index].place(), "any particles in it are left out: " +
                                                            describe(text_of(scene.file.filename()), loaded.error()));
        }
        if (attributes["type"].exists()) nodes[index].object.type = attributes["type"].text;
        nodes[index].object.override_with(section.properties, file);
    }

    /// Scenes that the root's script is given, such as an explosion's shock wave.
    void add_spawned(const Tree& properties, const GodotFile& file, const std::string& root) {
        for (std::size_t i = 0; within_.size() == 1 && i < properties.keys.size(); ++i) {
            const GodotObject scene = GodotObject::resolve(properties.items[i], file);
            if (scene.file.extension() != ".tscn") continue;
            const GodotFile* loaded = file.project->load(scene.file).value_or(nullptr);
            if (loaded == nullptr || loaded == &file) continue;
            const auto first = std::ranges::find(loaded->sections, "node", &GodotSection::tag);
            if (first == loaded->sections.end() ||
                first->attributes["type"].text.find("Particles") == std::string::npos)
                continue;
            const std::string path = node_path_from(root, properties.keys[i]);
            if (places_.contains(path)) continue;
            node_at(path, properties.keys[i], root);
            add_scene(*loaded, path);
            import_.note(path, fmt::format("a script spawns {}; here it plays from the start, at the root",
                                           text_of(scene.file.filename())));
        }
    }

    Import& import_;
    std::map<std::string, std::size_t> places_;
    std::vector<const GodotFile*> within_;
    std::size_t visits_ = 0;
};

Curve curve_of_points(const GodotObject& curve) {
    const Tree& data = curve["_data"];
    std::vector<CurveKey> keys;
    for (std::size_t i = 0; i + 2 < data.items.size(); i += 5)
        keys.push_back(
            {data.at(i).parts().x, glm::dvec4(data.at(i).parts().y), data.at(i + 1).number(), data.at(i + 2).number()});
    return curve_through(std::move(keys), Joining::Tangents);
}

Curve curve_of_gradient(const GodotObject& gradient) {
    const std::vector<double> offsets =
        gradient["offsets"].exists() ? gradient["offsets"].numbers : std::vector{0.0, 1.0};
    const std::vector<double> colors =
        gradient["colors"].exists() ? gradient["colors"].numbers : std::vector{0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0};
    std::vector<CurveKey> keys;
    for (std::size_t i = 0; i < offsets.size() && 4 * i + 3 < colors.size(); ++i)
        keys.push_back({offsets[i], {colors[4 * i], colors[4 * i + 1], colors[4 * i + 2], colors[4 * i + 3]}});
    const int mode = gradient["interpolation_mode"].whole();
    return curve_through(std::move(keys),
                         mode == 1   ? Joining::HoldLast
                         : mode == 2 ? Joining::CatmullRom
                                     : Joining::Straight,
                         1);
}

}  // namespace

bool GodotNode::is_particles() const {
    constexpr auto types =
        std::to_array<std::string_view>({"Particles", "Particles2D", "CPUParticles", "CPUParticles2D", "CPUParticles3D",
                                         "GPUParticles2D", "GPUParticles3D"});
    return std::ranges::count(types, object.type) > 0;
}

std::string node_path_from(const std::string& from, std::string_view path) {
    constexpr std::size_t longest_path = 4096;
    std::string result = from == "." ? "" : from;
    for (path = path.substr(0, std::min(path.find(':'), longest_path)); !path.empty();) {
        const std::string_view step = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (step == "..") {
            result.erase(result.rfind('/') == std::string::npos ? 0 : result.rfind('/'));
        } else if (step != "." && !step.empty()) {
            result += fmt::format("{}{}", result.empty() ? "" : "/", step);
        }
    }
    return result.empty() ? "." : result.substr(0, longest_path);
}

std::vector<GodotNode> read_godot_nodes(const GodotFile& file, Import& import) {
    SceneReader reader(import);
    reader.add_scene(file, ".");
    const GodotNode nothing{"", ""};
    for (GodotNode& node : reader.nodes)
        inherit(node, node.parent < 0 ? nothing : reader.nodes[static_cast<std::size_t>(node.parent)]);
    return std::move(reader.nodes);
}

std::optional<Curve> godot_curve(const GodotObject& resource, double missing) {
    const auto inner = [&](const char* key) {
        const GodotObject curve = resource.object(key);
        return curve.type == "Curve" ? curve_of_points(curve) : Curve(missing);
    };
    if (!resource.file.empty()) return std::nullopt;
    if (resource.type == "Curve") return curve_of_points(resource);
    if (resource.type == "Gradient") return curve_of_gradient(resource);
    if (resource.type == "CurveTexture") return inner("curve");
    if (resource.type == "CurveXYZTexture") return Curve::joined(inner("curve_x"), inner("curve_y"), inner("curve_z"));
    if (!resource.type.starts_with("GradientTexture") || !resource.object("gradient")) return std::nullopt;
    const Curve gradient = curve_of_gradient(resource.object("gradient"));
    if (resource["use_hdr"].flag()) return gradient;
    return gradient.map([](const glm::dvec4& color) { return glm::clamp(color, 0.0, 1.0); });
}

}  // namespace mote
