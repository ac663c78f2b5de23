#pragma once

#include <algorithm>
#include "draw/draw_plan.h"
#include "draw/limits.h"
#include "draw/vectors.h"

namespace mote {

struct Eye {
    Basis axes;  ///< Right, up and backward.
    Vec position;
    Num is_perspective;

    /// Of unit length.
    [[nodiscard]] Vec seen_from(const Vec& point) const {
        return select(is_perspective, normalize(position - point), axes.z);
    }
    /// Along the line of sight.
    [[nodiscard]] Num distance_to(const Vec& point) const { return dot(axes.z, position - point); }
    /// How many times smaller things look at that distance.
    [[nodiscard]] Num shrinking(Num distance) const { return select(is_perspective, distance, 1); }
};

/// A flipbook, as shaders read it.
struct Sheet {
    Num pixels, table;
    bool mipmaps = false;
    bool nearest = false;
};

/// Godot takes a local for the uniform of the same name, so uniforms have names that no local has.
inline std::string uniform_name(std::string_view key) {
    return "u_" + std::string(key);
}

/// Records one draw's graph, and lists the uniforms and textures that it reads in its plan.
class DrawRecorder {
public:
    DrawRecorder(const DrawRequest& request, DrawPlan& into);

    /// A name stands for one value. Where it is asked for again, the first value stays.
    Nums uniform(std::string_view key, const glm::vec4& value, std::size_t width);
    Num uniform(std::string_view name, double value) { return uniform(name, glm::dvec4(value), 1)[0]; }
    Vec2 uniform(std::string_view name, const glm::dvec2& value) { return vec2_of(uniform(name, {value, 0, 0}, 2)); }
    Vec uniform(std::string_view name, const glm::dvec3& value) { return vec_of(uniform(name, {value, 0}, 3)); }
    Num texture(std::string_view key, std::shared_ptr<const Resource> resource);
    Num has(std::uint32_t option) { return graph.input(option_source, Rate::Step, option, Type::Truth); }
    void output(std::string_view name, const Nums& values);

    /// Calls the shader library's mote_NAME.
    Nums call(std::string_view name, std::size_t width, const std::vector<Nums>& arguments = {}, Rate rate = Rate::Step,
              Type type = Type::Float);
    /// Where an item lies in a stream of the draw's data. `before` is its texels in the earlier streams.
    Num stream(Num item, std::size_t before, std::size_t texels);
    /// One of the texels from `first` on, in the draw's data.
    Nums floats(Num first, Num texel) { return call("floats", 4, {{data()}, {first}, {texel}}); }
    Nums halves(Num first, Num texel) { return call("halves", 4, {{data()}, {first}, {texel}}); }
    /// One texel of a row of a table. It is never left for each pixel to read.
    Nums table_texel(Num table, Num row, int texels_in_a_row, Num texel);

    Sheet sheet(const std::string& name, const std::shared_ptr<const Flipbook>& flipbook, bool nearest = false);
    /// The frames that the draw animates.
    Sheet own_sheet() { return sheet("sheet", plan.flipbook, plan.nearest); }
    Nums frame_texel(const Sheet& of, Num frame, int texel);
    /// From sRGB to the space in which the target blends.
    Vec to_working(const Vec& srgb);

    /// The layers that are on and have no error, by their places in the material.
    [[nodiscard]] std::vector<std::size_t> layers() const;
    /// Names from here on are that layer's, or with none the material's own.
    void enter(std::optional<std::size_t> layer);
    [[nodiscard]] std::size_t latest_layer() const { return latest_layer_; }
    [[nodiscard]] std::string own_name(std::string_view key) const { return prefix_ + std::string(key); }
    /// A layer's image or gradient. Throws BadLayer past the limit.
    Num layer_texture(const std::shared_ptr<const Resource>& resource);

    /// Says where the values are: `item` in the stream after `before` texels.
    void place_values(Num item, std::size_t before);
    /// Throws BadLayer past the limit.
    Num value(DrawValue value);
    /// A uniform, but for the parts that differ among particles or over their lives.
    Parts follow(const Track& track, std::string_view key);
    Num number(const Track& track, std::string_view key) { return follow(track, key)[0]; }
    /// How far something has gone at that speed.
    Parts travel(const Track& speed, std::string_view key);

    /// Moves the graph into the plan.
    void finish();

    const Effect& effect;
    const Emitter& emitter;
    const EmitterAssets& assets;
    const std::map<std::string, std::size_t, std::less<>>& attributes;
    DrawPlan& plan;
    Recorder graph{Recorder::Purpose::Printing};
    Eye eye;
    bool at_pixels = false;  ///< Values are being read for pixels, and not for vertices.

private:
    Num data() { return call("data", 1, {}, Rate::Step, Type::Texture)[0]; }
    Nums value_texel(Num item, std::size_t texel);

    std::string prefix_;
    std::size_t latest_layer_ = 0;
    std::vector<std::shared_ptr<const Resource>> layer_textures_;
    Num item_;
    std::size_t texels_before_values_ = 0;
    std::vector<Nums> value_texels_;
};

inline bool is_zero(const Track& track) {
    return std::ranges::all_of(track.keys, [](const TrackKey& key) {
        return key.value.lowest() == glm::dvec4(0) && key.value.highest() == glm::dvec4(0);
    });
}

}  // namespace mote
