#include "convert/importers/godot/surroundings.h"

#include <fmt/ranges.h>
#include <algorithm>

#include "effect/maths.h"

namespace mote {
namespace {

/// An outline in 2D, as walls that stand out of the plane.
Mesh walls_of(const GodotNode& node) {
    const GodotObject outline = node.object.object("occluder");
    const std::vector<double>& numbers = outline["polygon"].numbers;
    const std::size_t count = std::min<std::size_t>(numbers.size() / 2, 4096);
    const auto corner = [&](std::size_t i, double z) {
        const glm::dvec2 flat =
            node.transform * glm::dvec4(numbers[i % count * 2] * pixel, -numbers[i % count * 2 + 1] * pixel, 0, 1);
        return MeshVertex{glm::dvec3(flat, z)};
    };
    Mesh mesh;
    for (std::size_t i = 0; i + (outline["closed"].flag(true) ? 0 : 1) < count; ++i) {
        for (const MeshVertex& vertex :
             {corner(i, -1), corner(i + 1, -1), corner(i + 1, 1), corner(i, -1), corner(i + 1, 1), corner(i, 1)})
            mesh.vertices.push_back(vertex);
    }
    return check_vertices(mesh) ? mesh : Mesh();
}

bool touches(const Collider& collider, const glm::dvec3& point, double radius) {
    if (const auto* ball = std::get_if<SphereCollider>(&collider))
        return glm::distance(point, ball->center) <= ball->radius + radius;
    const auto* box = std::get_if<BoxCollider>(&collider);
    if (box == nullptr) return false;
    const glm::dvec3 outside = glm::abs((point - box->center) * rotation_matrix(box->rotation)) - box->size / 2.0;
    return glm::length(glm::max(outside, 0.0)) <= radius;
}

std::vector<GodotObject> animations_of(const GodotObject& player) {
    std::vector<GodotObject> animations;
    const auto add_library = [&](const GodotObject& library) {
        for (const Tree& animation : library["_data"].items) animations.push_back(library.object_at(animation));
    };
    for (const auto& [key, value] : player.properties()) {
        if (key.starts_with("anims/")) animations.push_back(player.object_at(*value));
        if (key.starts_with("libraries/")) add_library(player.object_at(*value));
    }
    for (const Tree& library : player["libraries"].items) add_library(player.object_at(library));
    return animations;
}

}  // namespace

void add_godot_attractors(std::span<const GodotNode> nodes, const GodotParticles& from, Emitter& emitter) {
    if (from.is_2d || from.is_cpu || !from.rules["attractor_interaction_enabled"].flag(true)) return;
    std::vector<double> bounds = from.node.object["visibility_aabb"].numbers;
    if (bounds.size() != 6) bounds = {-4, -4, -4, 8, 8, 8};
    const glm::dvec3 low(bounds[0], bounds[1], bounds[2]);
    for (const GodotNode& node : nodes) {
        const GodotObject& field = node.object;
        if (!field.type.starts_with("GPUParticlesAttractor") || !node.visible) continue;
        if (field["cull_mask"].exists() && (field["cull_mask"].id() & from.node.object["layers"].whole(1)) == 0)
            continue;
        const Stance stance(node.transform);
        const bool is_ball = field.type.ends_with("Sphere3D");
        const double radius =
            (is_ball ? std::abs(field["radius"].number(1)) : glm::length(field["size"].vector(glm::dvec3(2))) / 3) *
            stance.mean_scale();
        const glm::dvec3 center = glm::transpose(from.stance.turn) * (stance.position - emitter.position);
        // Godot lets it act only on nodes whose bounds it touches.
        if (glm::distance(
                center, glm::clamp(center, low, low + glm::abs(glm::dvec3(bounds[3], bounds[4], bounds[5])))) >= radius)
            continue;
        if (emitter.updaters.size() > 32)
            return from.note(node.name, "too many attractors act on it, and the rest are left out");
        emitter.updaters.emplace_back(
            Attractor{Anchor::at(center), Curve(field["strength"].number(1) * from.pace * from.pace).track(), radius});
        if (!is_ball || field["attenuation"].number(1) != 1 || field["directionality"].number() != 0)
            from.note(node.name, "this attractor becomes a ball whose pull fades evenly");
    }
}

void add_godot_colliders(std::span<const GodotNode> nodes, Import& import) {
    Effect& effect = import.result.effect;
    if (std::ranges::none_of(effect.emitters, [](const Emitter& emitter) { return emitter.collision.has_value(); }))
        return;
    std::vector<Collider>& colliders = effect.world.colliders;
    Mesh walls;
    for (const GodotNode& node : nodes) {
        const GodotObject& own = node.object;
        const Stance stance(node.transform);
        if (!node.visible || colliders.size() + 1 >= longest_list) continue;
        if (own.type == "GPUParticlesCollisionBox3D") {
            colliders.emplace_back(BoxCollider{stance.position,
                                               glm::abs(own["size"].vector(glm::dvec3(2)) * stance.scale),
                                               tidy_angles(stance.turn), ColliderSpace::Effect});
        } else if (own.type == "GPUParticlesCollisionSphere3D") {
            colliders.emplace_back(SphereCollider{
                stance.position, std::abs(own["radius"].number(1)) * stance.mean_scale(), ColliderSpace::Effect});
        } else if (own.type.starts_with("GPUParticlesCollision")) {
            import.note(node.place(),
                        "a collider that is baked from the scene is left out; add a mesh collider in its place");
        } else if (own.type == "LightOccluder2D" && own["sdf_collision"].flag(true) &&
                   walls.triangles() < most_triangles / 2) {
            std::ranges::copy(walls_of(node).vertices, std::back_inserter(walls.vertices));
        }
    }
    if (!walls.vertices.empty())
        colliders.emplace_back(MeshCollider{.path = import.add_file(std::move(walls)), .space = ColliderSpace::Effect});
}

void note_births_on_colliders(std::span<const Cycle> cycles, Import& import) {
    const Effect& effect = import.result.effect;
    std::map<std::string, EventKind> born_of;
    for (const Emitter& emitter : effect.emitters) {
        for (const EventRule& rule : emitter.events) born_of[rule.emit] = rule.on;
    }
    for (std::size_t i = 0; i < cycles.size(); ++i) {
        const Emitter& emitter = effect.emitters[i];
        if (!emitter.launch || !emitter.collision || emitter.collision->response != Response::Bounce) continue;
        const auto is_near = [&, radius = emitter.collision->radius + 1e-3](const Collider& collider) {
            return touches(collider, emitter.position, radius);
        };
        const auto cause = born_of.find(emitter.name);
        if (cause == born_of.end() ? std::ranges::any_of(effect.world.colliders, is_near)
                                   : cause->second == EventKind::Collision)
            import.note(cycles[i].place,
                        "its particles are born touching a collider; Godot holds them to it, and Mote lets them leave");
    }
}

void note_godot_animations(std::span<const GodotNode> nodes, Import& import) {
    constexpr int most_players = 64;
    std::set<std::string> animated;
    for (int players = 0; const GodotNode& node : nodes) {
        if (node.object.type != "AnimationPlayer" || ++players > most_players) continue;
        const Tree& root = node.object["root_node"];
        const std::string base = node_path_from(node.path, root.exists() ? root.at(0).text : "..");
        std::vector<GodotObject> animations = animations_of(node.object);
        animations.resize(std::min<std::size_t>(animations.size(), longest_list));
        for (const GodotObject& animation : animations) {
            for (const auto& [key, value] : animation.properties()) {
                // A track with no property calls methods.
                if (key.ends_with("/path") && value->at(0).text.find(':') != std::string::npos)
                    animated.insert(node_path_from(base, value->at(0).text));
            }
        }
    }
    std::vector<std::string_view> changed;
    for (const GodotNode& node : nodes) {
        for (const GodotNode* owner = &node; node.is_particles();
             owner = &nodes[static_cast<std::size_t>(owner->parent)]) {
            if (animated.contains(owner->path)) changed.push_back(node.place());
            if (animated.contains(owner->path) || owner->parent < 0) break;
        }
    }
    if (!changed.empty())
        import.note(fmt::format("{}", fmt::join(changed, ", ")),
                    "an animation changes or moves these; they are imported as they were saved");
}

}  // namespace mote
