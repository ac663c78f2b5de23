#include <algorithm>
#include <numbers>

#include "asset/builtin.h"
#include "convert/importers/godot/particles.h"
#include "effect/maths.h"

namespace mote {
namespace {

/// Godot's own, which is not quite a turn about grey.
glm::dvec4 hue_turned(const glm::dvec4& color, double turns) {
    const glm::dmat3 grey(0.299, 0.587, 0.114, 0.299, 0.587, 0.114, 0.299, 0.587, 0.114);
    const glm::dmat3 by_cosine(0.701, -0.587, -0.114, -0.299, 0.413, -0.114, -0.300, -0.588, 0.886);
    const glm::dmat3 by_sine(0.168, 0.330, -0.497, -0.328, 0.035, 0.292, 1.250, -1.050, -0.203);
    const double angle = 2 * std::numbers::pi * turns;
    return {(grey + by_cosine * std::cos(angle) + by_sine * std::sin(angle)) * glm::dvec3(color), color.a};
}

class LookReader {
public:
    LookReader(const GodotParticles& from, Emitter& emitter)
        : from_(from), node_(from.node.object), e_(emitter), color_(own_color()), scale_(own_scale()) {
        // Godot multiplies the age by the present rate, and does not add the rates up.
        const Curve t([](double share_of_life, double /*share*/) { return glm::dvec4(share_of_life); }, {});
        const Curve turning = from.setting("angular_velocity", -1) * from.pace;
        spin_ = turning.changes() ? (turning * t).slope() : turning;
        angle_ = from.setting("angle");
        const bool adds = !from.is_old && !from.is_cpu;
        progress_ = (adds ? from.amount("anim_offset") + from.curve("anim_offset_curve").value_or(0)
                          : from.setting("anim_offset")) +
                    from.setting("anim_speed") * t;
    }

    void read_canvas() {
        const GodotObject& material = from_.node.canvas_material;
        if (material.type == "ShaderMaterial" || !material.fault.empty())
            from_.note("material", material.fault.empty() ? "its custom shader is lost" : material.fault);
        read_blend(material["blend_mode"].whole());
        const GodotObject texture = from_.resource(node_, "texture");
        glm::dvec2 size = use_texture("texture", texture).value_or(glm::dvec2(32)) * pixel;
        const int filter = from_.node.texture_filter;
        if (from_.is_old  ? !from_.project.import_settings(texture.file)["flags/filter"].flag(true)
            : filter != 0 ? filter % 2 == 1
                          : from_.project.setting("textures/canvas_textures/default_texture_filter").whole(1) % 3 == 0)
            e_.texture.filter = Filter::Nearest;
        if (material["particles_animation"].flag()) size /= read_flipbook(material);
        if (node_.object("normal_map")) from_.note("normal_map", "2D lights are left out");

        const glm::dvec3 scale = from_.is_local ? from_.stance.scale : glm::dvec3(1);
        set_size(size * glm::abs(glm::dvec2(scale)));
        if (scale.x < 0) e_.render.flip.x = 1;
        if (from_.flag("align_y")) {
            e_.render.facing = Facing::Velocity;
            e_.render.flip = 1.0 - e_.render.flip;  // The image's foot leads.
        } else {
            set_angles(1, from_.is_local ? tidy_angles(from_.stance.turn).z : 0);
        }
        const Curve color = color_ * (from_.node.modulate * node_["self_modulate"].parts(glm::dvec4(1)));
        paint(e_, from_.project.setting("viewport/hdr_2d").flag() ? color : as_clipped(color, texture),
              ColorSpace::Srgb);
        e_.render.sort = node_["draw_order"].whole() == 2 ? Sort::OldestOnTop : Sort::NewestOnTop;
        e_.render.order = from_.node.z_index;
        if (node_["trail_enabled"].flag()) {
            use_trail(node_["trail_lifetime"].number(0.3));
            from_.note("trail_enabled", "a trail's image lies along it, where Godot's lies across");
        }
        read_old_trail();
    }

    void read_spatial(const GodotObject& mesh) {
        material_ = from_.resource(node_, "material_override");
        if (!material_)
            material_ = mesh.type == "ArrayMesh" ? mesh.object_at(first_godot_surface(mesh)["material"])
                                                 : from_.resource(mesh, "material");
        if (material_.type == "ShaderMaterial" || !material_.fault.empty()) {
            from_.note("material", material_.fault.empty()
                                       ? "its custom shader is lost; the particles' own colour is drawn, unlit"
                                       : material_.fault);
            material_ = {};
            is_custom_ = true;
        }
        read_surface();
        const int billboard = is_custom_ ? 3 : option("billboard_mode", "params_billboard_mode").whole();
        // A billboard forgets its scale unless it is told to keep it.
        const bool keeps_scale = option("billboard_keep_scale", "params_billboard_keep_scale").flag() ||
                                 billboard == 0 || is_custom_ || (from_.is_old && billboard == 3);
        scale_ =
            keeps_scale ? scale_ * glm::dvec4(from_.is_local ? glm::abs(from_.stance.scale) : glm::dvec3(1), 0) : 1;
        if (billboard == 3) read_flipbook(material_);
        if (mesh.type.ends_with("TrailMesh")) {
            read_trail_mesh(mesh);
        } else if (mesh.type == "QuadMesh" || mesh.type == "PlaneMesh" || mesh.type == "PointMesh" || !mesh) {
            read_quad(mesh, billboard);
        } else {
            read_solid(mesh);
        }
        const int order = node_["draw_order"].whole();
        if (order == 1 || (order == 2 && !from_.is_old && !from_.is_cpu))
            e_.render.sort = order == 1 ? Sort::NewestOnTop : Sort::OldestOnTop;
        e_.render.order = std::clamp(material_["render_priority"].whole(), -1000, 1000);
        read_old_trail();
        constexpr auto harmless = std::to_array<std::string_view>({"albedo_",
                                                                   "emission",
                                                                   "particles_anim",
                                                                   "cull_mode",
                                                                   "params_cull",
                                                                   "depth_draw",
                                                                   "params_depth",
                                                                   "proximity_fade",
                                                                   "uv1_",
                                                                   "texture_",
                                                                   "vertex_color",
                                                                   "roughness",
                                                                   "metallic",
                                                                   "specular",
                                                                   "diffuse_mode",
                                                                   "disable_",
                                                                   "flags_do_not",
                                                                   "flags_disable",
                                                                   "use_particle_trails",
                                                                   "alpha_",
                                                                   "params_alpha",
                                                                   "shadow_",
                                                                   "stencil_",
                                                                   "rim",
                                                                   "normal_scale"});
        from_.note_unread(material_, harmless);
    }

private:
    [[nodiscard]] const Tree& option(const char* name, const char* old_name) const {
        return material_[from_.is_old ? old_name : name];
    }

    [[nodiscard]] Curve own_color() const {
        const bool is_new_gpu = !from_.is_old && !from_.is_cpu;
        const glm::dvec4 given = from_.rules["color"].parts(glm::dvec4(1));
        Curve color = from_.curve("color_ramp").value_or(1) * (is_new_gpu ? linear_light(given) : given) *
                      from_.curve("color_initial_ramp").value_or(1).picked();
        if (const std::optional<Curve> alpha = from_.curve("alpha_curve"))
            color = color * Curve::joined(1, 1, 1, *alpha);
        const bool needs_curve = !from_.is_old && from_.is_cpu && !from_.curve("hue_variation_curve");
        if (const Curve hue = from_.setting("hue_variation", -1); !hue.is(0) && !needs_curve) {
            const double width = hue.highest().x - hue.lowest().x;
            Curve turned = color + hue;
            turned.at = [color, hue](double t, double share) {
                return glm::max(hue_turned(color.at(t, share), hue.at(t, share).x), 0.0);
            };
            if (hue.is_random() && width > 0.11) turned.choices = std::max(turned.choices, width > 1 ? 11 : 7);
            color = turned;
        }
        const Curve glow = from_.curve("emission_curve").value_or(0) + 1;
        return color * Curve::joined(glow, glow, glow, 1);
    }

    [[nodiscard]] Curve own_scale() const {
        const std::string name = from_.is_cpu ? "scale_amount" : "scale";
        const double plain = from_.rules[name].number(1);
        Curve scale = from_.is_old ? Curve::range(plain, glm::mix(plain, 1.0, from_.rules[name + "_random"].number()))
                                   : from_.amount(name, 1);
        if (scale.is(0)) {
            from_.note(name, "it is 0, as Godot's upgrade from 3 often leaves it, so nothing would show; 1 is used");
            scale = 1;
        }
        const Curve over_life = from_.curve(name + "_curve").value_or(1);
        if (!from_.rules["split_scale"].flag()) return scale * over_life;
        return scale * Curve::joined(from_.curve("scale_curve_x").value_or(1), from_.curve("scale_curve_y").value_or(1),
                                     from_.curve("scale_curve_z").value_or(1));
    }

    /// A canvas clips each pixel at white before it blends. This colour gives the same light in all, unclipped.
    [[nodiscard]] Curve as_clipped(const Curve& color, const GodotObject& texture) const {
        const glm::dvec4 most = color.highest();
        if (std::max({most.r, most.g, most.b}) <= 1) return color;
        const Image image = from_.import.files().read(texture.file).and_then(decode_image).value_or(plain_white());
        std::array<glm::dvec3, 256> cover{};  // Of each shade, in each channel.
        for (const Pixel pixel : image.pixels) {
            for (int channel = 0; channel < 3; ++channel) cover[pixel[channel]][channel] += pixel.a;
        }
        return color.map([cover](const glm::dvec4& own) {
            glm::dvec3 clipped(0);
            glm::dvec3 plain(1e-9);
            for (std::size_t shade = 1; shade < cover.size(); ++shade) {
                clipped += cover[shade] * glm::min(glm::dvec3(own) * static_cast<double>(shade), 255.0);
                plain += cover[shade] * static_cast<double>(shade);
            }
            return glm::dvec4(clipped / plain, own.a);
        });
    }

    void set_size(const glm::dvec2& size) {
        const auto absolute = [](const glm::dvec4& value) { return glm::abs(value); };
        e_.size = (scale_ * glm::dvec4(size, 0, 0)).map(absolute).track(Quantity::Size);
        const Curve speeds = from_.amount("scale_over_velocity") * (from_.metres() * from_.pace);
        if (const std::optional<Curve> by_speed = from_.curve("scale_over_velocity_curve"))
            e_.by_speed = BySpeed{.fast = speeds.highest().x - speeds.lowest().x,
                                  .size = by_speed->track(Quantity::Size, non_negative)};
    }

    void set_angles(double sign, double more = 0) {
        e_.angle = (angle_ * sign + more).track();
        e_.spin = (spin_ * sign).track();
    }

    void set_tilt(const Curve& tilt, const Curve& tumble) {
        e_.render.tilt = tilt.value(Quantity::Vector);
        e_.render.tumble = tumble.value(Quantity::Vector);
        if (tilt.changes() || tumble.changes())
            from_.note("angle", "about this axis, particles keep their first angle and pace, and follow no curve");
    }

    void read_blend(int mode) {
        e_.render.blend = mode == 1                ? Blend::Additive
                          : mode == 2 || mode == 3 ? Blend::Multiply
                          : mode == 4              ? Blend::Premultiplied
                                                   : Blend::Alpha;
        if (mode == 2) from_.note("blend_mode", "Mote does not subtract; the nearest is multiply");
    }

    std::optional<glm::dvec2> use_texture(const char* key, const GodotObject& texture) {
        const Import::NamedImage image = godot_texture(from_, key, texture);
        e_.texture.path = image.path;
        e_.texture.hdr = texture.file.extension() == ".exr" || texture.file.extension() == ".hdr";
        image_size_ = image.size.value_or(glm::dvec2(256));
        return image.size;
    }

    glm::dvec2 read_flipbook(const GodotObject& material) {
        const glm::dvec2 cells = glm::floor(glm::clamp(
            glm::dvec2(material["particles_anim_h_frames"].number(1), material["particles_anim_v_frames"].number(1)),
            glm::dvec2(1), glm::clamp(image_size_, 1.0, 256.0)));
        e_.texture.columns = static_cast<Integer>(cells.x);
        e_.texture.rows = static_cast<Integer>(cells.y);
        animate_by(e_, progress_, material["particles_anim_loop"].flag());
        return cells;
    }

    void read_surface() {
        if (const GodotObject texture = from_.resource(material_, "albedo_texture"); !is_custom_)
            use_texture("albedo_texture", texture);
        if (!from_.is_old && material_["texture_filter"].whole(3) % 2 == 0) e_.texture.filter = Filter::Nearest;
        const int blend = option("blend_mode", "params_blend_mode").whole();
        read_blend(blend);
        const int transparency = option("transparency", "flags_transparent").whole();
        const bool is_cut = transparency == 2 || transparency == 3 || material_["params_use_alpha_scissor"].flag();
        const bool fades = option("proximity_fade_enabled", "proximity_fade_enable").flag();
        if (fades) e_.material.soft = std::abs(material_["proximity_fade_distance"].number(1));
        const bool is_solid = transparency == 0 && blend == 0 && !fades && !is_custom_;
        if (is_solid || is_cut) e_.render.blend = Blend::Opaque;

        Curve color = material_["vertex_color_use_as_albedo"].flag(is_custom_) ? color_ : 1;
        if (material_["vertex_color_is_srgb"].flag()) color = color.map(linear_light);
        color = color * linear_light(material_["albedo_color"].parts(glm::dvec4(1)));
        if (transparency == 0 && !is_cut && !fades && !is_custom_) color = Curve::joined(color, color, color, 1);
        bool is_lit = !is_custom_ &&
                      (from_.is_old ? !material_["flags_unshaded"].flag() : material_["shading_mode"].whole(1) != 0);
        const glm::dvec3 glow = glm::dvec3(linear_light(material_["emission"].parts())) *
                                option("emission_energy_multiplier", "emission_energy").number(1);
        if (is_lit && material_["emission_enabled"].flag() && glow != glm::dvec3(0)) {
            color = color * glm::dvec4(0.5, 0.5, 0.5, 1) + glm::dvec4(glow, 0);
            is_lit = false;
            from_.note("emission", "the glow is added to half of its colour, and it takes no light");
        }
        if (is_lit && (material_["metallic"].number() > 0.2 || material_["rim_enabled"].flag()))
            from_.note("material", "Mote's light is diffuse, with no metal or rim");
        if (is_lit) e_.material.lighting.emplace();
        paint(e_, color, ColorSpace::Linear);
        const glm::dvec4 tiling = material_["uv1_scale"].parts(glm::dvec4(1));
        if (tiling.x != 1 || tiling.y != 1)
            e_.material.mapping.emplace().tiling = Curve(tiling).track(Quantity::Size, {-1000, 1000});
    }

    void read_quad(const GodotObject& mesh, int billboard) {
        if (!mesh) from_.note("mesh", "there is none, so a square stands in");
        if (mesh.type == "PointMesh") from_.note("mesh", "points have no size in metres, so small squares stand in");
        const bool is_plane = mesh.type == "PlaneMesh";
        const int normal = mesh["orientation"].whole(is_plane ? 1 : 2);
        const glm::dvec2 size = mesh["size"].parts(glm::dvec4(is_plane ? 2 : mesh.type == "PointMesh" ? 0.02 : 1));
        set_size(size);
        if (normal == 2)
            e_.render.pivot =
                glm::clamp(-glm::dvec2(mesh["center_offset"].parts()) / glm::max(glm::abs(size), 1e-6), -100.0, 100.0) +
                0.0;
        const int align = node_["transform_align"].whole();
        const bool follows = from_.flag("align_y") || align >= 2;
        const bool turns_about_y = from_.flag("rotate_y");
        if (billboard == 2) e_.render.facing = Facing::Axis;
        if (billboard == 3) set_angles(-1);
        if (billboard != 0 || align == 1 || !mesh) return;
        if (follows) {
            e_.render.facing = Facing::Velocity;
            if (align != 3) from_.note("align_y", "the quads also turn about their motion to face the camera");
            return;
        }
        e_.render.facing = Facing::Fixed;
        const glm::dmat3 own = rotation_matrix({normal == 1 ? -90 : 0, normal == 0 ? 90 : 0, 0});
        const Curve tilt(
            glm::dvec4(tidy_angles((turns_about_y && !from_.is_local ? glm::dmat3(1) : from_.stance.turn) * own), 0));
        e_.render.tilt = tilt.value(Quantity::Vector);
        if (from_.is_flat || (turns_about_y && normal == 1)) {
            set_angles(from_.is_flat ? -1 : 1);
        } else if (turns_about_y) {
            set_tilt(tilt + Curve::joined(0, angle_, 0), Curve::joined(0, spin_, 0));
        }
    }

    /// Names the built-in mesh, and returns its size.
    glm::dvec3 use_primitive(const GodotObject& mesh) {
        const double usual = from_.is_old ? 1 : 0.5;
        Render& render = e_.render;
        if (mesh.type == "BoxMesh" || mesh.type == "CubeMesh" || mesh.type == "PrismMesh") {
            if (mesh.type == "PrismMesh") from_.note("mesh", "a box stands in for the prism");
            render.mesh = "builtin:cube";
            return mesh["size"].vector(glm::dvec3(2 * usual));
        }
        render.mesh_settings.segments = std::clamp(mesh["radial_segments"].whole(32), 4, 32);
        if (mesh.type == "CylinderMesh") {
            const double foot = std::max(mesh["bottom_radius"].number(usual), 1e-4);
            render.mesh = "builtin:cylinder";
            render.mesh_settings.taper = std::clamp(mesh["top_radius"].number(usual) / foot, 0.0, 10.0);
            render.pivot.y = 0.5;
            render.cull_back = false;
            from_.note("mesh", "the cylinder has no caps");
            return {2 * foot, mesh["height"].number(2), 2 * foot};
        }
        if (mesh.type == "TorusMesh") {
            const double outer = std::max(mesh["outer_radius"].number(1), 1e-4);
            render.mesh = "builtin:torus";
            render.mesh_settings.thickness = std::clamp(1 - mesh["inner_radius"].number(0.5) / outer, 0.001, 0.5);
            return glm::dvec3(2 * outer);
        }
        if (mesh.type != "SphereMesh") from_.note("mesh", fmt::format("a sphere stands in for this {}", mesh.type));
        render.mesh = "builtin:sphere";
        const double width = 2 * mesh["radius"].number(usual);
        return {width, mesh["height"].number(mesh.type == "CapsuleMesh" ? 2 : 2 * usual), width};
    }

    void read_solid(const GodotObject& mesh) {
        Render& render = e_.render;
        render.draw = Draw::Mesh;
        render.cull_back = option("cull_mode", "params_cull_mode").whole() == 0;
        if (e_.texture.path == "builtin:square") e_.texture.path.clear();
        std::optional<std::string> file;
        if (!mesh.file.empty()) file = from_.import.name_mesh(from_.node.place() + ": mesh", mesh.file);
        if (Mesh own = godot_array_mesh(mesh); !own.vertices.empty()) file = from_.import.add_file(std::move(own));
        const glm::dvec3 size = file ? glm::dvec3(1) : glm::abs(use_primitive(mesh));
        render.mesh = file.value_or(render.mesh);
        set_size(size);
        if (size.z != size.x && size.x > 0)
            render.scale = Track::single(Value::vector({1, 1, std::min(size.z / size.x, 1000.0)}));
        render.facing =
            from_.flag("align_y") || node_["transform_align"].whole() >= 2 ? Facing::Velocity : Facing::Fixed;
        if (render.facing == Facing::Fixed) render.tilt = Value::vector(tidy_angles(from_.stance.turn));
        if (from_.flag("rotate_y")) {
            set_angles(1);
        } else if (from_.is_flat) {
            set_tilt(Curve::joined(0, 0, angle_ * -1), Curve::joined(0, 0, spin_ * -1));
        }
    }

    /// In place of the particle itself.
    void use_trail(double seconds) {
        e_.trail = Trail{.length = std::clamp(seconds / from_.pace, 1e-3, 1000.0), .texture = e_.texture.path};
        e_.render.draw = Draw::None;
        e_.texture = {};
        e_.animation = {};
    }

    void read_trail_mesh(const GodotObject& mesh) {
        const bool is_tube = mesh.type == "TubeTrailMesh";
        // A tube of few sides is narrower than its circle.
        const double sides = std::max(mesh["radial_steps"].number(8), 3.0);
        const double girth = 2 * sides * std::sin(std::numbers::pi / sides) / std::numbers::pi;
        set_size(glm::dvec2(is_tube ? girth * mesh["radius"].number(0.5) : mesh["size"].number(1)));
        use_trail(node_["trail_lifetime"].number(0.3));
        if (const std::optional<Curve> width = godot_curve(mesh.object("curve")); width && e_.trail)
            e_.trail->width = width->track(Quantity::Number, non_negative);
        if (!is_tube) from_.note("mesh", "the ribbon faces the camera");
    }

    /// Godot 3 has a trail's particles follow one another, with the same random numbers.
    void read_old_trail() {
        const double length = from_.rules["trail_divisor"].number(1);
        const std::optional<Curve> width = from_.curve("trail_size_modifier");
        const std::optional<Curve> color = from_.curve("trail_color_modifier");
        if (length <= 1) return;
        e_.trail =
            Trail{.length = std::clamp(
                      from_.lifetime / from_.pace * length / std::max(node_["amount"].number(8), length), 1e-3, 1000.0),
                  .points = 32,
                  .width = width.value_or(1).track(Quantity::Number, non_negative),
                  .color = color.value_or(1).track(Quantity::Color, zero_to_one),
                  .linger = true};
        from_.note("trail_divisor", "each row of particles becomes one particle with a trail");
    }

    const GodotParticles& from_;
    const GodotObject& node_;
    Emitter& e_;
    Curve color_, scale_;
    Curve angle_ = 0, spin_ = 0, progress_ = 0;
    glm::dvec2 image_size_{256};
    GodotObject material_;
    bool is_custom_ = false;
};

}  // namespace

void read_godot_look(const GodotParticles& from, const GodotObject& mesh, Emitter& emitter) {
    LookReader reader(from, emitter);
    from.is_2d ? reader.read_canvas() : reader.read_spatial(mesh);
}

}  // namespace mote
