#include <algorithm>

#include "convert/importers/unity/system.h"
#include "effect/maths.h"

namespace mote {
namespace {

enum class RenderMode { Billboard, Stretched, Horizontal, Vertical, Mesh, None };
enum class Alignment { View, World, Local, Facing, Velocity };

class RendererReader {
public:
    RendererReader(const UnitySystem& from, Emitter& emitter)
        : from_(from),
          renderer_(from.renderer),
          trails_(from.module("Trail")),
          e_(emitter),
          mode_(static_cast<RenderMode>(std::clamp(renderer_["m_RenderMode"].whole(), 0, 5))),
          alignment_(static_cast<Alignment>(renderer_["m_RenderAlignment"].whole())),
          size_(own_size()),
          color_(own_color()) {}

    void read() {
        const Tree& materials = renderer_["m_Materials"];
        const bool is_hidden = mode_ != RenderMode::Mesh && renderer_["m_MaxParticleSize"].number(1) <= 0;
        const bool draws = mode_ != RenderMode::None && !is_hidden && materials.at(0)["fileID"].id() != 0;
        const bool has_trails = trails_.exists() && materials.at(1)["fileID"].id() != 0;
        UnityMaterial material = draws ? read_unity_material(from_, materials.at(0)) : UnityMaterial();
        if (has_trails) {
            const UnityMaterial own = draws && materials.at(1)["guid"].text == materials.at(0)["guid"].text
                                          ? material
                                          : read_unity_material(from_, materials.at(1));
            if (draws && (own.blend != material.blend || own.tint != material.tint))
                from_.note("Trails", "they have the blending and the tint of their particles");
            read_trails(own, draws);
            if (!draws) material = own;
        }
        if (draws) {
            use_texture(material);
            mode_ == RenderMode::Mesh ? read_mesh() : read_billboard();
            read_unity_sheet(from_, e_);
            use_tiling(material);
        } else {
            e_.render.draw = Draw::None;
        }
        e_.size = size_.track(Quantity::Size, non_negative);
        use_color(material);
        read_by_speed();
        read_lights();
        const int sort = renderer_["m_SortMode"].whole();
        if (sort == 2 || sort == 3) e_.render.sort = sort == 2 ? Sort::OldestOnTop : Sort::NewestOnTop;
    }

private:
    [[nodiscard]] static Curve sides_in(const Tree& module) {
        const Curve x = unity_curve(module["curve"], 1);
        return module["separateAxes"].flag()
                   ? Curve::joined(x, unity_curve(module["y"], 1), unity_curve(module["z"], 1))
                   : x;
    }

    [[nodiscard]] Curve own_size() const {
        const Curve x = from_.start_value("startSize", 1);
        const Curve start = from_.initial["size3D"].flag() ? Curve::joined(x, from_.start_value("startSizeY", 1),
                                                                           from_.start_value("startSizeZ", 1))
                                                           : x;
        return start * sides_in(from_.module("Size")) * glm::dvec4(from_.scale, 0);
    }

    [[nodiscard]] Curve working(const Curve& color) const {
        return from_.assets.is_linear() ? color.map(linear_light) : color;
    }

    [[nodiscard]] Curve own_color() const {
        const Curve start = unity_gradient(from_.initial["startColor"]);
        if (start.changes())
            from_.note("startColor", "it follows the system's time; here each particle picks from all of its gradient");
        return start.picked() * unity_gradient(from_.module("Color")["gradient"]);
    }

    /// In degrees, and clockwise as Unity has them. Some particles may go the other way.
    [[nodiscard]] Curve turning(const Curve& radians) const {
        Curve degrees = radians * glm::degrees(1.0);
        const double reversed = from_.initial["randomizeRotationDirection"].number();
        if (reversed >= 1) return degrees * -1;
        if (reversed <= 0 || degrees.is(0)) return degrees;
        const auto either = [own = degrees.at, reversed](double t, double share) {
            return share < reversed ? -own(t, share / reversed) : own(t, (share - reversed) / (1 - reversed));
        };
        return {either, degrees.breaks, 8};
    }

    void read_rotation(double sign) {
        const Tree& rotation = from_.module("Rotation");
        const Curve angle = turning(from_.start_value("startRotation"));
        const Curve spin = turning(unity_curve(rotation["curve"]) * from_.pace);
        const auto start = [&](const char* key) {
            return from_.initial["rotation3D"].flag() ? turning(from_.start_value(key)) : 0;
        };
        const auto rate = [&](const char* key) {
            return rotation["separateAxes"].flag() ? turning(unity_curve(rotation[key]) * from_.pace) : 0;
        };
        tilt_ = Curve::joined(start("startRotationX") * -1, start("startRotationY") * -1,
                              mode_ == RenderMode::Mesh ? angle : 0);
        tumble_ = Curve::joined(rate("x") * -1, rate("y") * -1, mode_ == RenderMode::Mesh ? spin : 0);
        if (tumble_.changes())
            from_.note("Rotation over Lifetime", "particles that tumble keep the pace at which they start");
        if (mode_ == RenderMode::Mesh) return;
        e_.angle = (angle * sign).track();
        e_.spin = (spin * sign).track();
    }

    void fix(const glm::dmat3& turn) {
        e_.render.facing = Facing::Fixed;
        const glm::dvec3 own = tilt_.mean();
        const glm::dvec3 middle = tidy_angles(turn * rotation_matrix(own));
        e_.render.tilt = (tilt_ + glm::dvec4(middle - own, 0)).value(Quantity::Vector);
        e_.render.tumble = tumble_.value(Quantity::Vector);
    }

    void read_billboard() {
        Render& render = e_.render;
        render.pivot = glm::clamp(-glm::dvec2(renderer_["m_Pivot"].parts()), -100.0, 100.0) + 0.0;
        render.flip = glm::clamp(glm::dvec2(renderer_["m_Flip"].parts()), 0.0, 1.0);
        if (mode_ == RenderMode::Stretched) return read_stretch();
        read_rotation(-1);
        if (mode_ == RenderMode::Horizontal) {
            tilt_ = tumble_ = 0;
            fix(rotation_matrix({-90, 0, 0}));
        } else if (mode_ == RenderMode::Vertical) {
            render.facing = Facing::Axis;
        } else if (alignment_ == Alignment::World || alignment_ == Alignment::Local ||
                   alignment_ == Alignment::Velocity) {
            fix(alignment_ == Alignment::World ? glm::dmat3(1) : from_.stance.turn);
            if (alignment_ == Alignment::Velocity)
                from_.note("Render Alignment", "particles face along the system, and not along their own motion");
        } else if (tilt_.is_random() || !tumble_.is(0)) {
            fix(glm::dmat3(1));
            from_.note("Rotation", "particles tumble in the world, and not before the camera");
        } else if (!renderer_["m_AllowRoll"].flag(true)) {
            render.facing = Facing::Upright;
        }
    }

    /// It streams out behind the particle, with the image's left edge at the head.
    void read_stretch() {
        e_.render.facing = Facing::Velocity;
        e_.render.stretch = std::min(std::abs(renderer_["m_VelocityScale"].number()) / from_.pace, 100.0);
        const double length = renderer_["m_LengthScale"].number(2);
        const bool is_reversed = (length != 0 ? length : renderer_["m_VelocityScale"].number()) < 0;
        e_.render.pivot = {0, renderer_["m_FreeformStretching"].flag() ? 0 : is_reversed ? -0.5 : 0.5};
        size_ = size_ * glm::dvec4(1, std::abs(length), 1, 1);
        if (!e_.texture.path.empty() && e_.texture.path != "builtin:square")
            e_.material.mapping.emplace().turn = Curve(is_reversed ? 90 : -90).track();
    }

    /// Names Unity's own, and returns its size.
    glm::dvec2 use_built_in_mesh(std::int64_t number) {
        enum { cube = 10202, cylinder = 10206, sphere, capsule, plane, quad };
        Render& render = e_.render;
        if (number == plane || number == quad) {
            render.draw = Draw::Sprite;
            return glm::dvec2(number == plane ? 10 : 1);
        }
        render.mesh = number == cube ? "builtin:cube" : number == cylinder ? "builtin:cylinder" : "builtin:sphere";
        if (number == cylinder) render.pivot.y = 0.5;
        if (number == capsule) from_.note("Mesh", "a long sphere stands in for the capsule");
        return {1, number == cylinder || number == capsule ? 2 : 1};
    }

    void read_mesh() {
        constexpr std::int64_t plane = 10209;
        Render& render = e_.render;
        render.draw = Draw::Mesh;
        read_rotation(1);
        const Tree& first = renderer_["m_Mesh"];
        std::vector<std::string> files;
        for (const char* key : {"m_Mesh", "m_Mesh1", "m_Mesh2", "m_Mesh3"}) {
            const Path file = is_built_in(renderer_[key]) ? Path() : from_.assets.find(renderer_[key]["guid"].text);
            const std::optional<std::string> path =
                file.empty() ? std::nullopt : from_.import.name_mesh(from_.name + ": Mesh", file);
            if (path && std::ranges::count(files, *path) > 0)
                from_.note("Mesh", "the whole model is drawn, and not one part of it");
            if (path && std::ranges::count(files, *path) == 0) files.push_back(*path);
        }
        if (is_built_in(first)) {
            size_ = size_ *
                    glm::dvec4(use_built_in_mesh(first["fileID"].id()), use_built_in_mesh(first["fileID"].id()).x, 1);
        } else if (files.empty()) {
            // A model may be of any size, so its stand-in is kept small beside the way that it goes.
            const double way = std::max(std::abs(e_.speed.middle().x) * e_.life.middle().x, 0.5);
            size_ = size_ * std::min(1.0, way / 5 / std::max(size_.highest().x, 1e-9));
            render.mesh = "builtin:rock";
            from_.note("Mesh", "it is missing, so small rocks stand in; set the size again with the mesh");
        } else {
            render.mesh = files[0];
            for (const std::string& other : std::span(files).subspan(1)) render.other_meshes.push_back({other});
            // Unity mirrors a model's x as it reads it, and the change of hand mirrors z.
            e_.angle = Curve(180).track();
        }
        const glm::dvec4 sides = size_.mean();
        if (render.draw == Draw::Mesh && sides.x > 0)
            render.scale = Curve(glm::dvec4(1, 1, sides.z / sides.x, 0)).track(Quantity::Vector, {0, 1000});
        if (render.draw == Draw::Mesh && e_.texture.path == "builtin:square") e_.texture.path.clear();
        const glm::dmat3 lying = rotation_matrix({is_built_in(first) && first["fileID"].id() == plane ? -90 : 0, 0, 0});
        fix((alignment_ == Alignment::Local ? from_.stance.turn : glm::dmat3(1)) * lying);
        if (alignment_ == Alignment::Velocity) {
            render.facing = Facing::Velocity;
            from_.note("Render Alignment", "the mesh's y leads, and not its z");
        } else if (alignment_ != Alignment::World && alignment_ != Alignment::Local) {
            from_.note("Render Alignment", "meshes are turned in the world, and not with the camera");
        }
    }

    void use_texture(const UnityMaterial& material) {
        Texture& texture = e_.texture;
        texture.path = material.texture;
        texture.alpha_from_brightness = material.alpha_from_brightness;
        if (material.image.empty()) return;
        texture.hdr = material.image.extension() == ".exr" || material.image.extension() == ".hdr";
        const Tree& settings = from_.assets.texture_settings(material.image);
        if (settings["textureSettings"]["filterMode"].whole(1) == 0) texture.filter = Filter::Nearest;
        // An array or a volume is a flipbook, which a shader plays.
        if (settings["textureShape"].whole() < 4 || from_.module("UV").exists()) return;
        texture.columns = std::clamp(settings["flipbookColumns"].whole(1), 1, 256);
        texture.rows = std::clamp(settings["flipbookRows"].whole(1), 1, 256);
        e_.animation.mode = AnimationMode::Once;
    }

    void use_tiling(const UnityMaterial& material) {
        if (material.tiling == glm::dvec2(1) && material.offset == glm::dvec2(0)) return;
        if (from_.module("UV").exists()) return from_.note("material", "its sheet's frames are not tiled or shifted");
        Mapping& mapping = e_.material.mapping ? *e_.material.mapping : e_.material.mapping.emplace();
        mapping.tiling = Curve(glm::dvec4(material.tiling, 0, 0)).track(Quantity::Size, {-1000, 1000});
        mapping.offset = Curve(glm::dvec4(0.0 - material.offset, 0, 0)).track(Quantity::Size, {-1000, 1000});
    }

    void use_color(const UnityMaterial& material) {
        Curve color = working(material.takes_color ? color_ : 1) * material.tint;
        // Unity's shaders multiply by alpha themselves, so the image is an ordinary one.
        e_.render.blend = material.blend == Blend::Premultiplied ? Blend::Alpha : material.blend;
        if (material.emission != glm::dvec3(0)) {
            if (material.blend == Blend::Premultiplied) {
                color = color.map([](const glm::dvec4& own) { return glm::dvec4(glm::dvec3(own) * own.a, 1); });
                e_.render.blend = Blend::Additive;
            }
            color = color + glm::dvec4(material.emission, 0);
            from_.note("material", "its emission is added to the colour");
        }
        if (!material.takes_alpha) color = Curve::joined(color, color, color, 1);
        const bool is_solid_mesh = e_.render.draw == Draw::Mesh && material.blend == Blend::Opaque;
        if ((material.is_lit || is_solid_mesh) && material.emission == glm::dvec3(0)) e_.material.lighting.emplace();
        e_.material.soft = material.soft;
        paint(e_, color, from_.import.result.effect.color_space);
    }

    /// The two modules each have a range of speeds, and Mote has one.
    void read_by_speed() {
        const Tree& colors = from_.module("ColorBySpeed");
        const Tree& sizes = from_.module("SizeBySpeed");
        const auto range_of = [&](const Tree& module) {
            return glm::max(glm::dvec2(module["range"].parts({0, 1, 0, 0})), 0.0) * (from_.metres * from_.pace);
        };
        if (const Tree& turns = from_.module("RotationBySpeed"); turns.exists()) {
            const glm::dvec2 range = range_of(turns);
            const std::string share = fmt::format("(length(velocity) - {}) / {}", code_of(range.x),
                                                  code_of(std::max(range.y - range.x, 1e-4)));
            add_code(e_.updaters, fmt::format("pace = {}\nangle -= {} * dt", share,
                                              code_of(unity_curve(turns["curve"]) * glm::degrees(from_.pace), "pace")));
        }
        if (!colors.exists() && !sizes.exists()) return;
        const glm::dvec2 a = range_of(colors.exists() ? colors : sizes);
        const glm::dvec2 b = range_of(sizes.exists() ? sizes : colors);
        const double slow = std::min(a.x, b.x);
        const double span = std::max(std::max(a.y, b.y) - slow, 1e-6);
        e_.by_speed = BySpeed{
            slow, slow + span,
            unity_gradient(colors["gradient"])
                .squeezed((a.x - slow) / span, (a.y - slow) / span)
                .track(Quantity::Color, zero_to_one),
            sides_in(sizes).squeezed((b.x - slow) / span, (b.y - slow) / span).track(Quantity::Size, non_negative)};
    }

    void read_trails(const UnityMaterial& material, bool draws) {
        Trail trail{.mode = trails_["mode"].whole() == 1 ? TrailMode::Ribbon : TrailMode::Behind,
                    .texture = material.texture,
                    .linger = !trails_["dieWithParticles"].flag(true),
                    .per_parent = trails_["splitSubEmitterRibbons"].flag()};
        const double size = std::max(size_.mean().x, 1e-6);
        const double by_size = trails_["sizeAffectsLifetime"].flag() ? size : 1;
        trail.length = rounded(
            std::clamp(unity_curve(trails_["lifetime"], 1).mean().x * e_.life.middle().x * by_size, 1e-3, 1000.0), 3);
        if (trail.length > 0.5) trail.points = 32;
        if (const int mode = trails_["textureMode"].whole(); mode == 1) trail.tile = 1;
        Curve width = unity_curve(trails_["widthOverTrail"], 1);
        if (!trails_["sizeAffectsWidth"].flag(true)) {
            if (!draws) size_ = size;
            width = width * (from_.metres / size);
        }
        const auto middle = [](const Curve& curve) {
            return Curve([own = curve.at](double t, double /*share*/) { return own(t, 0.5); }, curve.breaks);
        };
        Curve along = unity_gradient(trails_["colorOverTrail"]);
        const Curve over_life = unity_gradient(trails_["colorOverLifetime"]);
        const bool inherits = trails_["inheritParticleColor"].flag(true);
        draws ? void(along = along * over_life.mean()) : void(color_ = (inherits ? color_ : 1) * over_life);
        if (draws && (!inherits || over_life.changes()))
            from_.note("Trails", "over life, they have the colour of their particles");
        if (trails_["ratio"].number(1) < 1) from_.note("Trails", "every particle has one");
        if (trails_["ribbonCount"].whole(1) > 1 && trail.mode == TrailMode::Ribbon)
            from_.note("Trails", "there is one ribbon");
        trail.width = middle(width).track(Quantity::Number, non_negative);
        trail.color = middle(along).track(Quantity::Color, zero_to_one);
        e_.trail = trail;
    }

    void read_lights() {
        const Tree& lights = from_.module("Lights");
        if (!lights.exists() || lights["ratio"].number() <= 0) return;
        const Tree& reference = lights["light"];
        if (reference["fileID"].id() == 0) return;
        const Tree& lamp = reference["guid"].exists() ? from_.assets.light(from_.assets.find(reference["guid"].text))
                                                      : from_.prefab.at(reference);
        if (!lamp.exists()) from_.note("Lights", "its Light is missing, so one of range 1 and intensity 1 stands in");
        const Curve radius =
            unity_curve(lights["rangeCurve"], 1) * lamp["m_Range"].number(1) * (lights["range"].flag() ? size_ : 1);
        e_.light = ParticleLight{(unity_curve(lights["intensityCurve"], 1) * lamp["m_Intensity"].number(1))
                                     .track(Quantity::Number, {0, 1000}),
                                 radius.track(Quantity::Number, non_negative),
                                 std::clamp(lights["maxLights"].whole(20), 0, 256)};
    }

    const UnitySystem& from_;
    const Tree& renderer_;
    const Tree& trails_;
    Emitter& e_;
    RenderMode mode_;
    Alignment alignment_;
    Curve size_, color_;
    Curve tilt_ = 0, tumble_ = 0;
};

}  // namespace

void read_unity_look(const UnitySystem& from, Emitter& emitter) {
    RendererReader(from, emitter).read();
}

}  // namespace mote
