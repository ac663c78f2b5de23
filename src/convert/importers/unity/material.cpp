#include <algorithm>

#include "convert/importers/unity/system.h"

namespace mote {
namespace {

/// Unity's older particle shaders, which say by their number alone how they blend.
struct LegacyShader {
    std::int64_t number;
    Blend blend;
    bool doubles_tint = false;  ///< Else it has none.
};

constexpr auto legacy_shaders = std::to_array<LegacyShader>({{200, Blend::Additive, true},
                                                             {201, Blend::Additive, true},
                                                             {202, Blend::Screen},
                                                             {203, Blend::Alpha, true},
                                                             {205, Blend::Multiply},
                                                             {206, Blend::Multiply},
                                                             {207, Blend::Alpha},
                                                             {208, Blend::Alpha},
                                                             {209, Blend::Alpha, true},
                                                             {10720, Blend::Additive},
                                                             {10721, Blend::Alpha},
                                                             {10722, Blend::Alpha},
                                                             {10723, Blend::Multiply},
                                                             {10753, Blend::Alpha}});

/// The Universal Render Pipeline's particle shaders: unlit, lit and simply lit.
constexpr auto universal_shaders = std::to_array<std::string_view>(
    {"0406db5a14f94604a8c57ccfbc9f3b46", "b7839dad95683814aa64166edc107ae2", "8516d7a69675844a7a0b7095af7c46af"});

/// A material keeps the slots of every shader that it has had, so only those of its present one count.
class MaterialReader {
public:
    MaterialReader(const UnitySystem& from, const Tree& material)
        : from_(from),
          material_(material),
          shader_(material["m_Shader"]),
          place_("material " + material["m_Name"].text.substr(0, 100)) {}

    UnityMaterial read() {
        constexpr std::int64_t standard = 46;
        constexpr std::int64_t standard_surface = 210;
        const std::int64_t number = is_built_in(shader_) ? shader_["fileID"].id() : 0;
        const auto universal = std::ranges::find(universal_shaders, shader_["guid"].text);
        const bool is_universal = universal != universal_shaders.end();
        if (number == 0 && !is_universal)
            from_.note(place_, "its custom shader is lost; its image, colour and blending are kept");
        read_texture(number != 0    ? std::vector{"_MainTex"}
                     : is_universal ? std::vector{"_BaseMap"}
                                    : std::vector{"_MainTex", "_BaseMap", "_BaseColorMap", "_UnlitColorMap",
                                                  "_MainTexture", "baseColorTexture"});

        if (const auto legacy = std::ranges::find(legacy_shaders, number, &LegacyShader::number);
            legacy != legacy_shaders.end()) {
            result_.blend = legacy->blend;
            if (legacy->doubles_tint)
                result_.tint = 2.0 * working(slot("m_Colors", "_TintColor").parts(glm::dvec4(0.5)));
            return result_;
        }
        read_blend(number == 0 && !is_universal);
        for (const char* name : {"_TintColor", "_Color", "_BaseColor"}) {
            const bool counts = number == 0 || std::string_view(name) == "_Color";
            if (counts && slot("m_Colors", name).exists())
                result_.tint = working(slot("m_Colors", name).parts(glm::dvec4(1)));
        }
        if (has_keyword("_EMISSION")) result_.emission = working(slot("m_Colors", "_EmissionColor").parts());
        result_.takes_color = number != standard;
        result_.is_lit = number == standard || number == standard_surface ||
                         (is_universal && universal != universal_shaders.begin());
        result_.alpha_from_brightness |= has_keyword("_TRANSPARENCY_BY_LUMINANCE");
        if (slot("m_Floats", "_SoftParticlesEnabled").flag())
            result_.soft = std::abs(slot("m_Floats", "_SoftParticlesFarFadeDistance").number(1));
        if (slot("m_Floats", "_ColorMode").flag()) from_.note(place_, "its colour mode becomes multiply");
        if (slot("m_Floats", "_DistortionEnabled").flag()) from_.note(place_, "its distortion is left out");
        return result_;
    }

private:
    /// Three layouts have been used: `name: value`, a list of those, and `first` and `second` pairs.
    [[nodiscard]] const Tree& slot(const char* list, std::string_view name) const {
        const Tree& slots = material_["m_SavedProperties"][list];
        for (const Tree& entry : slots.items) {
            if (entry["first"]["name"].text == name) return entry["second"];
            if (entry[name].exists()) return entry[name];
        }
        return slots[name];
    }

    [[nodiscard]] bool has_keyword(const std::string& word) const {
        return (" " + material_["m_ShaderKeywords"].text + " ").find(" " + word + " ") != std::string::npos ||
               std::ranges::count(material_["m_ValidKeywords"].items, word, &Tree::text) > 0;
    }

    /// A colour above white is light already.
    [[nodiscard]] glm::dvec4 working(const glm::dvec4& color) const {
        return from_.assets.is_linear() && std::max({color.r, color.g, color.b}) <= 1 ? linear_light(color) : color;
    }

    void read_texture(const std::vector<const char*>& slots) {
        result_.texture = "builtin:square";
        std::string missing;
        for (const char* name : slots) {
            const Tree& reference = slot("m_TexEnvs", name)["m_Texture"];
            if (reference["fileID"].id() == 0) continue;
            result_.texture.clear();
            if (is_built_in(reference)) return;  // The default particle is a soft disc.
            result_.image = from_.assets.find(reference["guid"].text);
            if (missing.empty()) missing = reference["guid"].text.substr(0, 32);
            if (result_.image.empty()) continue;
            const Import::NamedImage image =
                from_.import.name_image(fmt::format("{}: {}", from_.name, place_), result_.image);
            result_.texture = image.path;
            has_opaque_image_ = image.is_opaque;
            result_.alpha_from_brightness = from_.assets.texture_settings(result_.image)["alphaUsage"].whole() == 2;
            result_.tiling = slot("m_TexEnvs", name)["m_Scale"].parts(glm::dvec4(1));
            result_.offset = slot("m_TexEnvs", name)["m_Offset"].parts();
            return;
        }
        if (!missing.empty())
            from_.note(place_,
                       fmt::format("its image is missing, so a soft disc stands in: no file has the guid {}", missing));
    }

    /// By Unity's number. `word` is what the shader itself says.
    [[nodiscard]] std::optional<int> factor_for(const std::string& word) const {
        constexpr auto factors = std::to_array<std::string_view>(
            {"Zero", "One", "DstColor", "SrcColor", "OneMinusDstColor", "SrcAlpha", "OneMinusSrcColor", "DstAlpha",
             "OneMinusDstAlpha", "SrcAlphaSaturate", "OneMinusSrcAlpha"});
        if (const auto named = std::ranges::find(factors, word); named != factors.end())
            return static_cast<int>(named - factors.begin());
        const Tree& property = slot("m_Floats", word);
        return !word.empty() && property.exists() ? std::optional(property.whole()) : std::nullopt;
    }

    void read_blend(bool is_custom) {
        enum { zero, one, frame_color, own_color, less_frame_color, own_alpha, less_own_color, less_own_alpha = 10 };
        constexpr int first_transparent_queue = 2501;
        const auto& words = from_.assets.blend_of_shader(is_custom ? from_.assets.find(shader_["guid"].text) : Path());
        const int source = factor_for(words[0]).value_or(
            slot("m_Floats", "_BlendSrc").whole(slot("m_Floats", "_SrcBlend").whole(own_alpha)));
        const int frame = factor_for(words[1]).value_or(
            slot("m_Floats", "_BlendDst").whole(slot("m_Floats", "_DstBlend").whole(less_own_alpha)));
        const int queue = material_["m_CustomRenderQueue"].whole(-1);
        // Every new material starts with the opaque pair, which a custom shader may never read.
        const bool is_stale =
            is_custom && !factor_for(words[1]) &&
            (queue < 0 ? !material_["stringTagMap"]["RenderType"].exists() : queue >= first_transparent_queue);
        if (source == frame_color || frame == own_color) {
            result_.blend = Blend::Multiply;
        } else if (frame == less_own_color || source == less_frame_color) {
            result_.blend = Blend::Screen;
        } else if (frame == one) {
            result_.blend = Blend::Additive;
        } else if (frame == zero && !is_stale) {
            result_.blend = Blend::Opaque;
            result_.takes_alpha = has_keyword("_ALPHATEST_ON");
        } else if (source == one && frame == less_own_alpha) {
            result_.blend = Blend::Premultiplied;
        }
        // The lost shader found its alpha elsewhere, and the image alone would be a black square.
        result_.alpha_from_brightness |= is_custom && has_opaque_image_ && result_.blend == Blend::Alpha;
        if (slot("m_Floats", "_BlendOp").whole() == 0) return;
        result_.blend = Blend::Multiply;
        from_.note(place_, "Mote does not subtract; the nearest is multiply");
    }

    const UnitySystem& from_;
    const Tree& material_;
    const Tree& shader_;
    std::string place_;
    UnityMaterial result_;
    bool has_opaque_image_ = false;
};

}  // namespace

UnityMaterial read_unity_material(const UnitySystem& from, const Tree& reference) {
    if (is_built_in(reference)) {
        enum { default_particle = 10301, default_diffuse, default_material, default_system = 10308 };
        const std::int64_t number = reference["fileID"].id();
        if (number == default_particle || number == default_system) return {};
        const bool is_solid = number == default_diffuse || number == default_material;
        return {.texture = "builtin:square",
                .blend = is_solid ? Blend::Opaque : Blend::Alpha,
                .takes_color = !is_solid,
                .is_lit = is_solid};
    }
    const std::string guid = reference["guid"].text.substr(0, 32);
    const Path file = from.assets.find(guid);
    if (!file.empty() && from.assets.material(file).exists())
        return MaterialReader(from, from.assets.material(file)).read();
    from.note("material", file.empty()
                              ? fmt::format("it is missing, so a soft disc stands in: no file has the guid {}", guid)
                              : fmt::format("{} is not a material saved as text, so a soft disc stands in",
                                            text_of(file.filename())));
    return {};
}

}  // namespace mote
