#include "render/programs.h"

#include <algorithm>
#include <span>

#include "render/link.h"

namespace mote {
namespace {

LinkedProgram compile_program(const mote_draw_description& description) {
    LinkedProgram linked;
    linked.refusal = link_program(linked.program, description.vertex_shader, description.fragment_shader);
    if (!linked.refusal.empty()) return linked;
    const auto place = [&](const char* name) { return glGetUniformLocation(linked.program, name); };
    linked.view = place("mote_view");
    linked.projection = place("mote_projection");
    linked.viewport = place("mote_viewport");
    linked.depth_convention = place("mote_depth_convention");
    linked.range = place("mote_range");
    for (const mote_uniform& uniform : std::span(description.uniforms, description.uniform_count))
        linked.uniforms.push_back(place(uniform.name));

    glUseProgram(linked.program);
    glUniform1i(place("mote_data"), unit::data);
    glUniform1i(place("mote_scene_depth"), unit::scene_depth);
    glUniform1i(place("mote_scene_color"), unit::scene_color);
    for (std::size_t i = 0; i < description.sampler_count; ++i)
        glUniform1i(place(description.samplers[i].name), static_cast<GLint>(unit::first_sampler + i));
    return linked;
}

}  // namespace

const LinkedProgram& Programs::find(const mote_draw_description& description) {
    auto found = programs_.find(description.shader);
    if (found == programs_.end()) {
        // Typing an expression makes a new one with each key.
        constexpr std::size_t most_kept = 1024;
        if (programs_.size() == most_kept)
            programs_.erase(
                std::ranges::min_element(programs_, {}, [](const auto& kept) { return kept.second.last_use; }));
        found = programs_.emplace(description.shader, compile_program(description)).first;
        ++compiled_;
    }
    found->second.last_use = ++uses_;
    return found->second;
}

}  // namespace mote
