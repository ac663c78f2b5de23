// A Godot 3 or 4 scene: an emitter for each particle node, and for each further mesh that it draws.
#include <algorithm>

#include "convert/importers/godot/surroundings.h"

namespace mote {
namespace {

class GodotImporter {
public:
    GodotImporter(std::vector<GodotNode> nodes, GodotProject& project, Import& import)
        : nodes_(std::move(nodes)), project_(project), import_(import), effect_(import.result.effect) {}

    void run() {
        for (const GodotNode& node : nodes_) {
            if (!node.is_particles()) continue;
            ++uses_of_name_[node.name];
            if (!sub_emitter_of(node).empty()) sub_emitters_.insert(sub_emitter_of(node));
        }
        if (uses_of_name_.empty())
            throw ImportError(Diagnostic{.message = "this scene has no particle nodes"}, ImportFailure::Kind::Useless);
        effect_.integrator = Integrator::Euler;
        for (const GodotNode& node : nodes_) {
            if (node.is_particles()) add_node(node);
        }
        for (const auto& [parent, child, rule, keeps_velocity] : links_) link(parent, child, rule, keeps_velocity);
        show_something(cycles_, import_);
        schedule_emitters(cycles_, import_);
        add_godot_colliders(nodes_, import_);
        note_births_on_colliders(cycles_, import_);
        note_godot_animations(nodes_, import_);
    }

private:
    struct Link {
        std::size_t parent;
        std::string child;
        EventRule rule;
        bool keeps_velocity;
    };

    static std::string sub_emitter_of(const GodotNode& node) {
        const std::string& path = node.object["sub_emitter"].at(0).text;
        return path.empty() ? "" : node_path_from(node.path, path);
    }

    /// Nodes that were never renamed go by their parents.
    [[nodiscard]] std::string name_of(const GodotNode& node) const {
        const GodotNode* named = &node;
        const auto says_little = [](const GodotNode& own) { return own.name.starts_with(own.object.type); };
        if (uses_of_name_.at(node.name) == 1 || node.parent < 0) return node.name;
        do {
            named = &nodes_[static_cast<std::size_t>(named->parent)];
        } while (named->parent >= 0 && says_little(*named));
        return says_little(node) ? named->name : fmt::format("{} {}", named->name, node.name);
    }

    static std::vector<GodotObject> meshes_of(const GodotParticles& from) {
        std::vector<GodotObject> meshes{
            from.is_2d ? GodotObject() : from.resource(from.node.object, from.is_cpu ? "mesh" : "draw_pass_1")};
        for (int pass = 2; pass <= std::min(from.node.object["draw_passes"].whole(1), 4); ++pass) {
            if (GodotObject mesh = from.resource(from.node.object, fmt::format("draw_pass_{}", pass)))
                meshes.push_back(std::move(mesh));
        }
        return meshes;
    }

    /// Godot starts its particles one after another, over the part of each lifetime that is not explosive.
    static Cycle read_emission(const GodotParticles& from, bool is_sub_emitter, Emitter& emitter) {
        const GodotObject& node = from.node.object;
        const double slots = std::clamp(node["amount"].number(8), 1.0, 1e6);
        const double count = std::ceil(slots * std::clamp(node["amount_ratio"].number(1), 0.0, 1.0) /
                                       std::max(from.rules["trail_divisor"].number(1), 1.0));
        Cycle cycle{from.node.place(), std::max(from.lifetime / from.pace, 1e-3), !node["one_shot"].flag(),
                    -std::max(node["preprocess"].number(), 0.0) / from.pace};
        const double window = cycle.length * (1 - std::clamp(node["explosiveness"].number(), 0.0, 1.0));
        if (is_sub_emitter) {
            emitter.max_particles = static_cast<Integer>(slots);
        } else if (window < 1e-3 || count == 1) {
            emitter.emission.bursts = {{.count = static_cast<Integer>(count)}};
        } else {
            cycle.rate = count / window;
            if (window < cycle.length) emitter.emission.duration = window;
        }
        if (2 * count > static_cast<double>(Emitter().max_particles) && !is_sub_emitter)
            emitter.max_particles = static_cast<Integer>(2 * count);
        return cycle;
    }

    void read_link(const GodotParticles& from) {
        enum { constant = 1, at_end, at_collision, at_start };
        const GodotObject& rules = from.rules;
        const int mode = rules["sub_emitter_mode"].whole();
        if (mode < constant || mode > at_start || sub_emitter_of(from.node).empty()) return;
        EventRule rule{.on = mode == constant       ? EventKind::Interval
                             : mode == at_end       ? EventKind::Death
                             : mode == at_collision ? EventKind::Collision
                                                    : EventKind::Birth};
        if (mode == constant) {
            rule.interval = std::max(1 / (std::max(rules["sub_emitter_frequency"].number(4), 0.01) * from.pace), 1e-3);
        } else {
            rule.count = std::clamp(rules[fmt::format("sub_emitter_amount_at_{}", mode == at_end         ? "end"
                                                                                  : mode == at_collision ? "collision"
                                                                                                         : "start")]
                                        .whole(1),
                                    0, 1000);
        }
        // Godot finds a life ending in both of its last two frames.
        if (mode == at_end) rule.count *= 2;
        links_.push_back(
            {effect_.emitters.size(), sub_emitter_of(from.node), rule, rules["sub_emitter_keep_velocity"].flag()});
    }

    void link(std::size_t parent, const std::string& child, EventRule rule, bool keeps_velocity) {
        if (!emitters_of_.contains(child))
            return import_.note(cycles_[parent].place + ": sub_emitter", "no particle node is there");
        for (const std::size_t index : emitters_of_.at(child)) {
            Emitter& emitter = effect_.emitters[index];
            rule.emit = emitter.name;
            rule.inherit_velocity = keeps_velocity ? 1 : 0;
            if (keeps_velocity) {
                emitter.speed = Emitter().speed;
                emitter.launch.reset();
            }
            effect_.emitters[parent].events.push_back(rule);
        }
    }

    void add_node(const GodotNode& node) {
        const GodotParticles from(node, project_, import_);
        const bool is_sub_emitter = sub_emitters_.contains(node.path);
        if (!from.is_2d) {
            effect_.tags.clear();
            effect_.color_space = ColorSpace::Linear;
        }
        Emitter moving{.enabled = node.visible};
        read_godot_birth(from, is_sub_emitter, moving);
        read_godot_forces(from, moving);
        add_godot_attractors(nodes_, from, moving);
        const Cycle cycle = read_emission(from, is_sub_emitter, moving);
        read_link(from);
        for (const GodotObject& mesh : meshes_of(from)) {
            emitters_of_[node.path].push_back(effect_.emitters.size());
            Emitter& emitter = import_.add_emitter(name_of(node));
            moving.name = emitter.name;
            emitter = moving;
            moving.seed = seed_of(emitter);  // Further meshes ride on the same particles.
            read_godot_look(from, mesh, emitter);
            cycles_.push_back(cycle);
        }
        // Each of these is unused while another setting is off.
        constexpr auto dependent =
            std::to_array<std::string_view>({"emission_", "turbulence_", "collision_", "sub_emitter_", "flatness",
                                             "attractor_", "particle_flag_", "flag_", "scale_curve_"});
        if (!from.is_cpu) from.note_unread(from.rules, dependent);
        for (const char* key : {"interp_to_end", "transparency", "material_overlay"}) {
            if (node.object[key].exists()) from.note(key, "Mote has no match for this, and leaves it out");
        }
    }

    std::vector<GodotNode> nodes_;
    GodotProject& project_;
    Import& import_;
    Effect& effect_;
    std::map<std::string, int> uses_of_name_;
    std::set<std::string> sub_emitters_;
    std::map<std::string, std::vector<std::size_t>> emitters_of_;
    std::vector<Cycle> cycles_;
    std::vector<Link> links_;
};

}  // namespace

void import_godot(const Path& file, Import& import) {
    GodotProject project(file, import.files());
    const auto loaded = project.load(file);
    const bool is_scene = file.extension() != ".tres";
    if (!loaded)
        throw ImportError(loaded.error(), is_scene ? ImportFailure::Kind::Faulty : ImportFailure::Kind::Foreign);
    if ((*loaded)->sections[0].tag != "gd_scene") {
        const std::string type = valid_utf8(GodotObject::of(**loaded).type);
        throw ImportError(Diagnostic{.message = fmt::format("this is a Godot {}; import a scene that uses it", type)},
                          type == "SpriteFrames" ? ImportFailure::Kind::Foreign : ImportFailure::Kind::Useless);
    }
    GodotImporter(read_godot_nodes(**loaded, import), project, import).run();
}

}  // namespace mote
