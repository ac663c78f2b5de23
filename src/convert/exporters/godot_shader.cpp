#include "convert/exporters/godot_shader.h"

#include <fmt/format.h>

namespace mote {

std::string godot_streak_shader(const Emitter& emitter, glm::ivec2 cells, const GodotScene& scene) {
    constexpr std::string_view form = R"(shader_type spatial;
render_mode unshaded, cull_disabled, skip_vertex_transform, {blend};

uniform sampler2D sheet : {hints};

void vertex() {{
	vec3 center = MODELVIEW_MATRIX[3].xyz;
	vec3 up = MODELVIEW_MATRIX[1].xyz;
	vec3 front = PROJECTION_MATRIX[3][3] == 0.0 ? -normalize(center) : vec3(0.0, 0.0, 1.0);
	vec3 right = normalize(cross(up, front) + vec3(1e-9, 0.0, 0.0)) * length(up);
	float angle = -INSTANCE_CUSTOM.x;
	vec2 corner = mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle))) * VERTEX.xy;
	VERTEX = center + right * corner.x + up * corner.y;

	vec2 cells = vec2({columns}.0, {rows}.0);
	float frame = floor(INSTANCE_CUSTOM.z * cells.x * cells.y);
	frame = {frame};
	float row = floor((frame + 0.5) / cells.x);
	UV = (UV + vec2(frame - row * cells.x, row)) / cells;

	if (!OUTPUT_IS_SRGB) {{
		COLOR.rgb = mix(COLOR.rgb / 12.92, pow((COLOR.rgb + 0.055) / 1.055, vec3(2.4)), step(vec3(0.04045), COLOR.rgb));
	}}
}}

void fragment() {{
	vec4 shade = texture(sheet, UV) * COLOR;
	ALBEDO = shade.rgb;
	ALPHA = shade.a;
}}
)";
    const Blend blend = emitter.render.blend;
    const bool nearest = emitter.texture.filter == Filter::Nearest;
    return fmt::format(
        form,
        fmt::arg("blend", blend == Blend::Multiply ? "blend_mul"
                          : adds_light(blend)      ? "blend_add"
                                                   : "blend_mix"),
        fmt::arg("hints", scene.either("hint_albedo", nearest ? "source_color, repeat_disable, filter_nearest"
                                                              : "source_color, repeat_disable")),
        fmt::arg("columns", cells.x), fmt::arg("rows", cells.y),
        fmt::arg("frame", emitter.animation.mode == AnimationMode::Once ? "clamp(frame, 0.0, cells.x * cells.y - 1.0)"
                                                                        : "mod(frame, cells.x * cells.y)"));
}

}  // namespace mote
