#include "convert/exporters/godot_emitter.h"
#include <algorithm>

#include <fmt/core.h>

#include <set>

#include "asset/frame_grid.h"
#include "convert/exporters/godot_shader.h"
#include "effect/text.h"

namespace mote {
namespace {

void turn_cells_half_round(FrameGrid& grid) {
    const Image upright = grid.image;
    for (int y = 0; y < upright.height; ++y) {
        for (int x = 0; x < upright.width; ++x) {
            const glm::ivec2 within = glm::ivec2(x, y) % grid.cell_size;
            const glm::ivec2 opposite = glm::ivec2(x, y) + grid.cell_size - 1 - 2 * within;
            grid.image.at(x, y) = upright.at(opposite.x, opposite.y);
        }
    }
}

class GodotEmitter {
public:
    GodotEmitter(const Plan& plan, std::size_t index, bool flat, GodotScene& scene)
        : effect_(*plan.effect),
          plan_(plan.emitters[index]),
          e_(*plan_.emitter),
          flat_(flat),
          scene_(scene),
          unit_(flat ? effect_.pixels_per_meter : 1),
          life_(godot_lifetime(e_)),
          births_(sample_births(plan, index, 512)) {
        set("editor_description", GodotScene::quoted(e_.name));
        set(flat_ || scene_.four ? "position" : "translation", vector(e_.position));
        set("lifetime", life_);
        set("local_coords", e_.space == Space::Local ? "true" : "false");
        set("draw_order", !flat_ && e_.render.blend != Blend::Additive && e_.render.sort == Sort::Distance ? "2" : "1");
    }

    /// Godot's shapes and spread are not Mote's, but it can pick among given births, and does not normalise their
    /// directions. So those carry any shape and any velocity.
    void describe_motion() {
        std::vector<double> points;
        std::vector<double> velocities;
        for (const BirthSample& birth : births_) {
            for (int axis = 0; axis < (flat_ ? 2 : 3); ++axis) {
                points.push_back(converted(birth.position)[axis]);
                velocities.push_back(converted(birth.velocity)[axis]);
            }
        }
        set("emission_shape", scene_.either("4", "5"));
        set("emission_points", scene_.array(flat_ ? "Vector2Array" : "Vector3Array", points));
        set("emission_normals", scene_.array(flat_ ? "Vector2Array" : "Vector3Array", velocities));
        set("direction", flat_ ? "Vector2(1, 0)" : "Vector3(0, 0, 1)");
        set("spread", 0);
        set_range("initial_velocity", 1, 1);

        const glm::dvec3 pull = effect_.world.gravity * e_.gravity + glm::dvec3(e_.acceleration.middle());
        set("gravity", vector(pull));
        if (e_.drag > 0) describe_drag(pull);
        for (const Stage& stage : e_.updaters) {
            const auto* radial = std::get_if<Radial>(&stage);
            if (radial == nullptr || !flat_) continue;
            set_range("radial_accel", radial->radial.at(0.5, 0).x * unit_, radial->radial.at(0.5, 1).x * unit_);
            set_range("tangential_accel", -radial->tangential.at(0.5, 1).x * unit_,
                      -radial->tangential.at(0.5, 0).x * unit_);
        }
    }

    void describe_look(ExportFiles& files, const std::string& stem) {
        const std::vector<Sprite> frames = frames_shown(plan_);
        const std::vector<double> times = sample_times();
        const double widest = *std::ranges::max_element(times, {}, [this](double t) { return e_.size.at(t).x; });
        glm::dvec2 size = glm::max(glm::dvec2(e_.size.at(widest)), 1e-6);
        if (e_.size_mode != SizeMode::Stretch) size.y *= frames[0].aspect;
        if (e_.render.facing == Facing::Velocity) size.y += e_.render.stretch * mean_speed(glm::dvec3(0), 0);

        FrameGrid grid = make_frame_grid(
            frames,
            {.ramp = e_.material.ramp, .aspect = flat_ ? std::optional(size.y / size.x) : std::nullopt, .full = true});
        // Godot points a sprite's +y along its motion, and in 2D that is its bottom.
        if (flat_ && e_.render.facing == Facing::Velocity) turn_cells_half_round(grid);
        unpremultiply(grid.image);
        const std::string texture = scene_.texture(files.add_texture(stem + "_" + safe_name(e_.name), grid.image));
        flat_ ? describe_canvas_material(texture, grid.cells) : describe_quad(texture, grid.cells, size.y / size.x);

        // Godot 3 picks a scale between 1 and the amount, so the curve holds the least size.
        const double spread = e_.size.at(widest, 1).x / std::max(e_.size.at(widest, 0).x, size.x / 100);
        const double per_scale = (flat_ ? unit_ / grid.cell_size.x : 1) * 2 / (1 + spread);
        std::vector<glm::dvec2> sizes;
        std::vector<double> colors;
        for (const double t : times) {
            sizes.emplace_back(t, std::max(e_.size.at(t).x, 0.0) * per_scale);
            const glm::dvec4 color = faded_color(e_, t);
            colors.insert(colors.end(), {color.r, color.g, color.b, color.a});
        }
        set(scene_.either("scale_amount_random", "scale_amount_min"), 1);
        set(scene_.either("scale_amount", "scale_amount_max"), std::max(spread, 1.0));
        set("scale_amount_curve", scene_.curve(sizes));
        set("color_ramp",
            scene_.resource("Gradient", {{"offsets", scene_.array(scene_.either("RealArray", "Float32Array"), times)},
                                         {"colors", scene_.array("ColorArray", colors)}}));
        describe_turning();
        if (frames.size() > 1) describe_animation(static_cast<double>(frames.size()));
    }

    GodotScene::Properties properties;

private:
    void set(std::string name, std::string value) { properties.emplace_back(std::move(name), std::move(value)); }
    void set(std::string name, double value) { set(std::move(name), GodotScene::number(value)); }

    /// Godot 3 multiplies the far end by a random factor down to 1 - `reach` × randomness.
    void set_range(const std::string& name, double low, double high, double reach = 1) {
        if (scene_.four) return set(name + "_min", low), set(name + "_max", high);
        if (std::abs(low) > std::abs(high)) std::swap(low, high);
        if (reach == 1 && low * high < 0) low = high = (low + high) / 2;
        set(name, high);
        set(name + "_random", high == 0 ? 0 : (1 - low / high) / reach);
    }

    [[nodiscard]] glm::dvec3 converted(const glm::dvec3& v) const {
        return v * glm::dvec3(unit_, flat_ ? -unit_ : 1, 1);
    }
    [[nodiscard]] std::string vector(const glm::dvec3& metres) const {
        const glm::dvec3 v = converted(metres);
        const std::string two = fmt::format("{}, {}", GodotScene::number(v.x), GodotScene::number(v.y));
        return flat_ ? fmt::format("Vector2({})", two) : fmt::format("Vector3({}, {})", two, GodotScene::number(v.z));
    }

    [[nodiscard]] std::vector<double> sample_times() const {
        std::set<double> times{0, 1};
        bool bends = e_.fade_in + e_.fade_out > 0;
        for (const Track* track : {&e_.color, &e_.alpha, &e_.size}) {
            for (const TrackKey& key : track->keys) {
                times.insert(std::round(key.t * 1000) / 1000);
                bends |= key.ease != Ease::Linear || key.handles.has_value();
            }
        }
        for (int i = 1; bends && i < 20; ++i) times.insert(i * 50 / 1000.0);
        return {times.begin(), times.end()};
    }

    [[nodiscard]] double mean_speed(const glm::dvec3& pull, double age) const {
        const double left = std::exp(-e_.drag * age);
        double sum = 0;
        for (const BirthSample& birth : births_)
            sum += glm::length((birth.velocity * left + (age > 0 ? pull * ((1 - left) / e_.drag) : glm::dvec3(0))) *
                               glm::dvec3(1, 1, flat_ ? 0 : 1));
        return sum / static_cast<double>(births_.size());
    }

    /// Damping takes the same speed off every particle, so it is given what drag takes off an average one.
    void describe_drag(const glm::dvec3& pull) {
        std::vector<glm::dvec2> losses;
        for (int i = 0; i <= 16; ++i)
            losses.emplace_back(i * i / 256.0, e_.drag * mean_speed(pull, life_ * i * i / 256) * unit_);
        // The curve is added to the amount in Godot 3, and multiplies it in Godot 4.
        set_range("damping", scene_.four ? 1 : 0, scene_.four ? 1 : 0);
        set("damping_curve", scene_.curve(losses));
    }

    void describe_turning() {
        if (e_.render.facing == Facing::Velocity) set(scene_.either("flag_align_y", "particle_flag_align_y"), "true");
        const double whole_turns = e_.angle.at(0, 0).x < 0 ? 360 * std::ceil(-e_.angle.at(0, 0).x / 360) : 0;
        const double sign = flat_ ? 1 : -1;  // Godot's billboards turn clockwise.
        const auto [least, most] =
            std::minmax({sign * (e_.angle.at(0, 0).x + whole_turns), sign * (e_.angle.at(0, 1).x + whole_turns)});
        set_range("angle", least, most);
        const auto [slowest, fastest] = std::minmax({sign * e_.spin.at(0.5, 0).x, sign * e_.spin.at(0.5, 1).x});
        set_range("angular_velocity", slowest, fastest, 2);
    }

    void describe_animation(double count) {
        const Animation& animation = e_.animation;
        const bool random = animation.mode == AnimationMode::Random;
        const double spanned = animation.mode == AnimationMode::PingPong ? count / 2 + 1 : count;
        const double cycles = random ? 0 : animation.speed * (animation.fps ? *animation.fps * life_ : spanned) / count;
        set_range("anim_speed", cycles, cycles);
        set_range("anim_offset", 0, random || animation.random_start ? 1 : 0);
    }

    [[nodiscard]] const char* blend_mode() const {
        return e_.render.blend == Blend::Multiply ? "3" : adds_light(e_.render.blend) ? "1" : "0";
    }

    [[nodiscard]] GodotScene::Properties with_cells(GodotScene::Properties material, glm::ivec2 cells) const {
        material.insert(material.end(),
                        {{"particles_anim_h_frames", std::to_string(cells.x)},
                         {"particles_anim_v_frames", std::to_string(cells.y)},
                         {"particles_anim_loop", e_.animation.mode == AnimationMode::Once ? "false" : "true"}});
        return material;
    }

    void describe_canvas_material(const std::string& texture, glm::ivec2 cells) {
        set("texture", texture);
        if (scene_.four && e_.texture.filter == Filter::Nearest) set("texture_filter", "1");
        set("material",
            scene_.resource("CanvasItemMaterial",
                            with_cells({{"blend_mode", blend_mode()}, {"particles_animation", "true"}}, cells)));
    }

    GodotScene::Properties streak_material(const std::string& texture, glm::ivec2 cells) {
        const std::string code = GodotScene::quoted(godot_streak_shader(e_, cells, scene_));
        return {{"shader", scene_.resource("Shader", {{"code", code}})},
                {scene_.either("shader_param/sheet", "shader_parameter/sheet"), texture}};
    }

    [[nodiscard]] GodotScene::Properties billboard_material(const std::string& texture, glm::ivec2 cells) const {
        GodotScene::Properties material =
            with_cells({{scene_.either("flags_transparent", "transparency"), scene_.either("true", "1")},
                        {scene_.either("flags_unshaded", "shading_mode"), scene_.either("true", "0")},
                        {scene_.either("params_blend_mode", "blend_mode"), blend_mode()},
                        {scene_.either("params_cull_mode", "cull_mode"), "2"},
                        {scene_.either("params_billboard_mode", "billboard_mode"), "3"},
                        {scene_.either("params_billboard_keep_scale", "billboard_keep_scale"), "true"},
                        {"vertex_color_use_as_albedo", "true"},
                        {"vertex_color_is_srgb", "true"},
                        {"albedo_texture", texture}},
                       cells);
        if (scene_.four) material.emplace_back("texture_repeat", "false");
        if (scene_.four && e_.texture.filter == Filter::Nearest) material.emplace_back("texture_filter", "0");
        return material;
    }

    void describe_quad(const std::string& texture, glm::ivec2 cells, double aspect) {
        const bool streaks = e_.render.facing == Facing::Velocity;
        GodotScene::Properties properties_of_material =
            streaks ? streak_material(texture, cells) : billboard_material(texture, cells);
        properties_of_material.emplace_back("render_priority",
                                            std::to_string(std::clamp<Integer>(e_.render.order, -128, 127)));
        const std::string material =
            scene_.resource(streaks ? "ShaderMaterial" : scene_.either("SpatialMaterial", "StandardMaterial3D"),
                            properties_of_material);
        // A billboard takes one scale for both sides, so the quad holds the proportions.
        set("mesh", scene_.resource("QuadMesh", {{"material", material},
                                                 {"size", fmt::format("Vector2(1, {})", GodotScene::number(aspect))}}));
        set("cast_shadow", "0");
    }

    const Effect& effect_;
    const EmitterPlan& plan_;
    const Emitter& e_;
    bool flat_;
    GodotScene& scene_;
    double unit_;  ///< Godot's units in a metre.
    double life_;
    std::vector<BirthSample> births_;
};

}  // namespace

GodotScene::Properties describe_godot_emitter(const Plan& plan, std::size_t emitter, bool flat, GodotScene& scene,
                                              ExportFiles& files, const std::string& stem) {
    GodotEmitter described(plan, emitter, flat, scene);
    described.describe_motion();
    described.describe_look(files, stem);
    return described.properties;
}

}  // namespace mote
