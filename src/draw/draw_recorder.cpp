#include "draw/draw_recorder.h"

#include <algorithm>

#include "draw/sheet.h"

namespace mote {

DrawRecorder::DrawRecorder(const DrawRequest& request, DrawPlan& into)
    : effect(request.effect),
      emitter(request.emitter),
      assets(request.assets),
      attributes(request.attributes),
      plan(into) {
    const auto vector = [this](std::string_view name) { return vec_of(call(name, 3)); };
    eye = {{vector("right"), vector("up"), vector("back")},
           vector("eye"),
           call("is_perspective", 1, {}, Rate::Step, Type::Truth)[0]};
}

Nums DrawRecorder::uniform(std::string_view key, const glm::vec4& value, std::size_t width) {
    const std::string name = uniform_name(key);
    if (std::ranges::count(plan.uniforms, name, &DrawUniform::name) == 0) plan.uniforms.push_back({name, width, value});
    return graph.read({name, Rate::Step, width});
}

Num DrawRecorder::texture(std::string_view key, std::shared_ptr<const Resource> resource) {
    const std::string name = uniform_name(key);
    if (std::ranges::count(plan.textures, name, &DrawTexture::name) == 0)
        plan.textures.push_back({name, std::move(resource)});
    return graph.read({name, Rate::Step, 1, Type::Texture})[0];
}

void DrawRecorder::output(std::string_view name, const Nums& values) {
    for (std::uint32_t part = 0; part < values.size(); ++part) graph.output(name, part, values[part]);
}

Nums DrawRecorder::call(std::string_view name, std::size_t width, const std::vector<Nums>& arguments, Rate rate,
                        Type type) {
    return graph.read({"mote_" + std::string(name), rate, width, type}, arguments);
}

Num DrawRecorder::stream(Num item, std::size_t before, std::size_t texels) {
    return call("stream", 1, {{item}, {static_cast<double>(before)}, {static_cast<double>(texels)}}, Rate::Step,
                Type::Integer)[0];
}

Nums DrawRecorder::table_texel(Num table, Num row, int texels_in_a_row, Num texel) {
    const Nums first = call("row", 1, {{row}, {1.0 * texels_in_a_row}}, Rate::Particle, Type::Integer);
    return call("floats", 4, {{table}, first, {texel}});
}

Sheet DrawRecorder::sheet(const std::string& name, const std::shared_ptr<const Flipbook>& flipbook, bool nearest) {
    const bool mipmaps = plan.geometry == Geometry::Strip || (emitter.texture.mipmaps && !plan.nearest);
    return {texture(name, resource_for(SheetRecipe{flipbook, mipmaps, nearest})),
            texture(name + "_frames", resource_for(SheetRecipe{flipbook, mipmaps, false, true})), mipmaps, nearest};
}

Nums DrawRecorder::frame_texel(const Sheet& of, Num frame, int texel) {
    return table_texel(of.table, frame, PackedSheet::texels_in_a_row, texel);
}

Vec DrawRecorder::to_working(const Vec& srgb) {
    return select(has(option::linear), vec_of(call("to_linear", 3, {nums_of(srgb)})), srgb);
}

}  // namespace mote
