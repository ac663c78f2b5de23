#include "draw/layer_code.h"

#include <fmt/core.h>

#include <numbers>

#include "graph/expression/expression.h"

namespace mote {
namespace {

constexpr auto particle_names = std::to_array<std::string_view>({"t", "age", "life", "time", "id"});

Typed typed_of(const Nums& parts) {
    Typed value{.width = parts.size()};
    std::ranges::copy(parts, value.parts.begin());
    return value;
}

std::size_t lookups_in(const Graph& graph) {
    return static_cast<std::size_t>(std::ranges::count_if(graph.nodes, [&](const Node& node) {
        return node.op == Op::Noise ||
               (node.op == Op::Source && graph.sources[node.which].name.starts_with("mote_read"));
    }));
}

class PixelNames : public Names {
public:
    PixelNames(DrawRecorder& draw, const ExpressionLayer& layer, const LayerInputs& inputs, const Vec2& uv,
               const Rgba& color)
        : draw_(draw),
          textures_(layer.textures.entries),
          sprite_(inputs.sprite),
          given_{{"uv", typed_of(nums_of(uv))},
                 {"position", typed_of(nums_of(inputs.spot.position))},
                 {"normal", typed_of(nums_of(inputs.normal))},
                 {"view", typed_of(nums_of(inputs.spot.view))},
                 {"pi", {{std::numbers::pi}}}},
          assigned_{{"color", typed_of(nums_of(color))}} {}

    Typed read(const Token& name, bool assigning) override {
        if (const auto found = assigned_.find(name.text); found != assigned_.end()) return found->second;
        const std::size_t width = width_of_particles(name.text);
        if (assigning && (width > 0 || given_.contains(name.text)))
            throw ExpressionError(name, fmt::format("\"{}\" can be read, but not assigned", name.text));
        if (const auto found = given_.find(name.text); found != given_.end()) return found->second;
        if (assigning) return {};
        if (width == 0) throw ExpressionError(name, not_known(name.text));
        Typed value{.width = width};
        for (std::uint32_t i = 0; i < width; ++i)
            value.parts[i] = at(name, [&] { return draw_.value({DrawValue::Kind::Name, std::string(name.text), i}); });
        return value;
    }

    void write(const Token& name, std::vector<std::size_t> parts, const Typed& value) override {
        Typed& target = assigned_.try_emplace(name.text, Typed{.width = value.width}).first->second;
        parts = assigned_parts(name, std::move(parts), target.width, value);
        for (std::size_t i = 0; i < parts.size(); ++i) target.parts[parts[i]] = value[i];
        check_size(name);
    }

    /// The same for all of a particle's pixels, and for all its life.
    Num random(const Token& call, std::string_view target) override {
        const DrawValue value{DrawValue::Kind::Random, draw_.own_name(target), random_calls_[target]++};
        return at(call, [&] { return draw_.value(value); });
    }

    Typed sample(const Token& texture, const Typed& where) override {
        check_size(texture);
        Place place = place_at(draw_, vec2_of(where.parts));
        const auto named = std::ranges::find(textures_, texture.text, &NamedFiles::Entry::name);
        if (named != textures_.end())
            return typed_of(nums_of(at(texture, [&] { return read_image(draw_, named->path, true, place); })));
        if (texture.text != "sprite") {
            std::vector<std::string_view> names = {"sprite"};
            for (const NamedFiles::Entry& entry : textures_) names.push_back(entry.name);
            throw ExpressionError(
                texture, fmt::format("no texture is named \"{}\"{}", texture.text, suggestion(texture.text, names)));
        }
        place.at = {fract(place.at.x), 1 - fract(place.at.y)};
        return typed_of(nums_of(straightened(sprite_.read(place))));
    }

    [[nodiscard]] Rgba color() const { return rgba_of(assigned_.at("color").parts); }

private:
    /// Gives a limit that `get` runs into its place in the code.
    template <class Get>
    static std::invoke_result_t<Get> at(const Token& token, const Get& get) {
        try {
            return get();
        } catch (const BadLayer& limit) {
            throw ExpressionError(token, limit.what());
        }
    }

    void check_size(const Token& token) const {
        if (draw_.graph.graph().nodes.size() > most_draw_nodes)
            throw ExpressionError(token,
                                  fmt::format("more than the limit of {} operations in a material", most_draw_nodes));
        if (lookups_in(draw_.graph.graph()) > most_lookups)
            throw ExpressionError(
                token, fmt::format("more than the limit of {} samples and noises in a material", most_lookups));
    }

    /// 0 if the simulation has nothing of that name.
    [[nodiscard]] std::size_t width_of_particles(std::string_view name) const {
        if (std::ranges::count(particle_names, name) > 0) return 1;
        const Parameters& parameters = draw_.effect.parameters;
        if (const int index = find_parameter(parameters, name); index >= 0)
            return static_cast<std::size_t>(components(parameters[static_cast<std::size_t>(index)].quantity));
        const auto attribute = draw_.attributes.find(name);
        return attribute != draw_.attributes.end() ? attribute->second : 0;
    }

    [[nodiscard]] std::string not_known(std::string_view name) const {
        if (name == "sprite" || std::ranges::count(textures_, name, &NamedFiles::Entry::name) > 0)
            return fmt::format("\"{0}\" is a texture; read it with sample({0}, uv)", name);
        std::vector<std::string_view> names(particle_names.begin(), particle_names.end());
        for (const auto* known : {&given_, &assigned_}) {
            for (const auto& entry : *known) names.push_back(entry.first);
        }
        for (const Parameter& parameter : draw_.effect.parameters) names.push_back(parameter.name);
        for (const auto& attribute : draw_.attributes) names.push_back(attribute.first);
        return fmt::format("nothing is named \"{}\"{}", name, suggestion(name, names));
    }

    DrawRecorder& draw_;
    const std::vector<NamedFiles::Entry>& textures_;
    SpriteReader& sprite_;
    std::map<std::string_view, Typed> given_, assigned_;
    std::map<std::string_view, std::uint32_t> random_calls_;
};

}  // namespace

Rgba run_layer_code(DrawRecorder& draw, const ExpressionLayer& layer, const LayerInputs& inputs, const Vec2& uv,
                    const Rgba& color) {
    PixelNames names(draw, layer, inputs, uv, color);
    if (const Result<void> applied = apply_expression(layer.code, names); !applied) throw BadLayer(applied.error());
    // One pixel that is not a number would spread over the screen through bloom.
    const auto held = [](Num part, double most) { return clamp(Recorder::apply(Op::Finite, part), 0, most); };
    constexpr double brightest_light = 1000;
    const auto [rgb, alpha] = names.color();
    return {{held(rgb.x, brightest_light), held(rgb.y, brightest_light), held(rgb.z, brightest_light)}, held(alpha, 1)};
}

}  // namespace mote
